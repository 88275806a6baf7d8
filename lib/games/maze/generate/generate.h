/* Makes a maze from a recipe and a seed. The same two always give the same maze. */
#pragma once

#include <stdio.h>

#include "games/maze/generate/carve.h"

enum maze_algorithm {
    MAZE_RECURSE,
    MAZE_UNION_FIND,
    MAZE_PRIM,
    MAZE_WILSON,
    MAZE_ALDOUS_BRODER,
    MAZE_HUNT_AND_KILL,
    MAZE_GROWING_TREE,
    MAZE_ELLER,
    MAZE_SIDEWINDER,
    MAZE_BINARY_TREE,
    MAZE_DIVISION,
    MAZE_ALGORITHMS,
};
enum maze_ends { ENDS_CORNERS, ENDS_RANDOM, ENDS_FAR };

/* Each list follows its enum, and ends with NULL. */
extern const char *const maze_algorithm_names[], *const maze_ends_names[],
                                                     *const maze_texture_names[];

/* {.size = {20, 10, 1}} is a whole recipe. */
struct maze_recipe {
    struct size size;           /* in cells */
    int algorithm;              /* enum maze_algorithm */
    int shape;                  /* enum grid_shape */
    int ends;                   /* enum maze_ends */
    int texture;                /* enum texture */
    double braid;               /* the share of dead ends to open */
    double newest;              /* see struct carver */
    const uint8_t *mask;        /* an enum cell_kind for each cell, or NULL; see mask.h */
    uint32_t shortest, longest; /* bounds on the solution's length; `longest` is 0 for none */

    /* If not NULL, this carves in place of the algorithm. */
    bool (*carve)(void *context, struct carver *carver, struct error *error);
    void *context;
};

/* Refuses a size past the limits, and a pairing that cannot work. `direct` says that the maze is
 * for maze_generate_block, which takes larger ones. */
bool maze_recipe_check(const struct maze_recipe *recipe, bool direct, struct error *error);

bool maze_generate(const struct maze_recipe *recipe, uint64_t seed, struct maze *maze,
                   struct error *error);

/* The same, and it also lists the passages, as pairs of places, in the order they were carved. */
bool maze_generate_steps(const struct maze_recipe *recipe, uint64_t seed, struct maze *maze,
                         struct nodes *passages, struct error *error);

/* Whether the maze can be written without being solved, and so without holding its tiles. */
bool maze_recipe_is_direct(const struct maze_recipe *recipe);

/* Writes such a maze in block form, with palette[tile] for each tile. It streams if it can. */
bool maze_generate_block(const struct maze_recipe *recipe, uint64_t seed,
                         const uint8_t palette[static TILE_KINDS], FILE *out, struct error *error);
