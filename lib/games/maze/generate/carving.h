/* A carving is a grid with some of its edges opened, stored as a bitset: half a byte a cell. */
#pragma once

#include <stdio.h>

#include "games/maze/maze.h"

/* A gap in the outer wall. The side matters only in a square maze. */
struct maze_door {
    uint32_t cell;
    enum maze_direction side;
};

struct carving {
    const struct grid *grid;
    uint8_t *bits;
    struct maze_door doors[2]; /* the start and the end; a cell of MAZE_NONE means no door */
    struct nodes *passages;    /* if not NULL, receives pairs of nodes, in the order carved */

    /* For the block format. A streaming carving stores one row, and writes each finished row. */
    FILE *out;
    const uint8_t *palette; /* the character for each tile */
    bool streams;
    uint32_t first_edge;
};

/* Every edge starts closed. The caller frees `bits`. */
void carving_begin(struct carving *carving, const struct grid *grid);
uint32_t carving_cell_node(const struct grid *grid, uint32_t cell); /* its node in the maze */
void carving_list_edge(const struct grid *grid, uint32_t edge, struct nodes *pairs);

static inline bool carving_is_open(const struct carving *carving, uint32_t edge) {
    const uint32_t bit = edge - carving->first_edge;
    return carving->bits[bit / 8] >> bit % 8 & 1;
}

/* Does not branch on `wanted`, which is often random. */
static inline void carving_open_if(struct carving *carving, uint32_t edge, bool wanted) {
    const uint32_t bit = edge - carving->first_edge;
    if (carving->passages && wanted)
        carving_list_edge(carving->grid, edge, carving->passages);
    carving->bits[bit / 8] |= wanted << bit % 8;
}

static inline void carving_open(struct carving *carving, uint32_t edge) {
    carving_open_if(carving, edge, true);
}

/* Algorithms that work a layer at a time call this after each layer, and stop on false. */
bool carving_end_layer(struct carving *carving, struct grid_layer layer);
/* Writes a square grid's rows of cells, which are counted through all levels. */
void carving_write_rows(const struct carving *carving, uint32_t first, uint32_t count);
bool carving_to_maze(const struct carving *carving, struct maze *maze, struct error *error);
void carving_mark_doors(const struct carving *carving, struct maze *maze);

/* doors.c chooses a new maze's start and end. Both are in the outer wall, except that the corners
 * of a circle are its rim and its centre. */
void doors_at_corners(const struct grid *grid, struct maze_door doors[static 2]);
void doors_at_random(const struct grid *grid, struct rng *rng, struct maze_door doors[static 2]);
/* Chooses the two doors with the longest path between them, in the maze made from that grid. */
void doors_far_apart(const struct grid *grid, const struct maze *maze, bool has_loops,
                     struct maze_door doors[static 2]);

/* The generation algorithms. Each opens the edges of a spanning tree of the grid. Users keep seeds,
 * so no algorithm may change which random numbers it draws, or their order. */
enum maze_texture { TEXTURE_EVEN, TEXTURE_STRAIGHT, TEXTURE_TWISTY };

struct carver {
    struct carving *carving;
    struct rng rng;
    enum maze_texture texture;
    double newest; /* the probability that growing-tree picks its newest cell, not a random one */
};

/* carve_grow.c: one tree grows from a random cell. */
void carve_recurse(struct carver *carver);
void carve_growing_tree(struct carver *carver);
void carve_prim(struct carver *carver);
void carve_hunt_and_kill(struct carver *carver);

/* carve_walk.c: random walks, which give a uniform spanning tree. */
void carve_wilson(struct carver *carver);
void carve_aldous_broder(struct carver *carver);

/* carve_merge.c: many small trees merge, tracked by union-find. */
void carve_union_find(struct carver *carver);
void carve_eller(struct carver *carver);

/* carve_order.c: the order of the cells prevents loops, so no visited set is needed. */
void carve_sidewinder(struct carver *carver);
void carve_binary_tree(struct carver *carver);
void carve_division(struct carver *carver);

/* braid.c: opens that fraction of the dead ends, which creates loops. */
void carve_braid(struct carver *carver, double share);
