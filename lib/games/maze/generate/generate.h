/* Generates a maze from a recipe and a seed. The same pair always gives the same maze. */
#pragma once

#include "games/maze/generate/carving.h"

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
enum maze_ends { ENDS_CORNERS, ENDS_RANDOM, ENDS_FAR, ENDS_PACMAN, ENDS_MICROMOUSE };
enum { MAZE_GOALS_MAX = 16, MAZE_CORRIDOR_MAX = 100 };

/* Each list is in the order of its enum, and ends with NULL. */
extern const char *const maze_algorithm_names[];
extern const char *const maze_ends_names[], *const maze_texture_names[];

/* Every field but the size has a default of zero. */
struct maze_recipe {
    struct size size;           /* in cells */
    int algorithm;              /* enum maze_algorithm */
    int shape;                  /* enum grid_shape */
    int ends;                   /* enum maze_ends */
    int texture;                /* enum texture */
    double braid;               /* the fraction of dead ends to open */
    double costly;              /* the fraction of tiles whose step cost is more than 1 */
    double newest;              /* see struct carver */
    const uint8_t *mask;        /* an enum cell_kind for each cell, or NULL; see mask.h */
    uint32_t shortest, longest; /* bounds on the solution's length; `longest` is 0 for none */
    uint64_t corridor; /* the width of a square maze's passages, in tiles, if more than 1 */

    /* Nodes as users write them, which replace those that `ends` chooses. */
    const char *start, *goals[MAZE_GOALS_MAX];
    size_t goal_count;

    /* If not NULL, replaces the algorithm. */
    bool (*carve)(struct carver *carver, struct error *error);
};

/* Refuses a size over the limits, and options that cannot be combined. `direct` means that the maze
 * is for maze_generate_block, whose limits are higher. */
bool maze_recipe_check(const struct maze_recipe *recipe, bool direct, struct error *error);

/* `passages`, if not NULL, receives each passage as a pair of nodes, in the order carved. */
bool maze_generate(const struct maze_recipe *recipe, uint64_t seed, struct maze *maze,
                   struct nodes *passages, struct error *error);

/* Whether the maze can be written without being solved, and so without storing its tiles. */
bool maze_recipe_is_direct(const struct maze_recipe *recipe);

/* Writes such a maze in block format, using palette[tile] for each tile. Streams if possible. */
bool maze_generate_block(const struct maze_recipe *recipe, uint64_t seed,
                         const uint8_t palette[static TILE_KINDS], FILE *out, struct error *error);

/* finish.c: the last steps of maze_generate. The ends are placed before the maze is widened. */
bool maze_place_ends(const struct maze_recipe *recipe, struct maze *maze, struct error *error);
bool maze_widen(const struct maze_recipe *recipe, struct maze *maze, struct error *error);
void maze_add_costs(struct maze *maze, double share, struct rng *rng);
struct size maze_widened_size(struct size cells, uint32_t width);
