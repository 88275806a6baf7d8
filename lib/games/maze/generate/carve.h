/* The generation algorithms. Each opens the edges of a spanning tree of the grid. Users keep seeds,
 * so no algorithm may change which random numbers it draws, or their order. */
#pragma once

#include "games/maze/generate/carving.h"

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
