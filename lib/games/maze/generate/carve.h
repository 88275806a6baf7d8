/* The algorithms. Each opens edges until exactly one way joins any two cells.
 * Users keep seeds, so none may change what it draws from the rng, or in what order. */
#pragma once

#include "games/maze/generate/carving.h"

enum maze_texture { TEXTURE_EVEN, TEXTURE_STRAIGHT, TEXTURE_TWISTY };

struct carver {
    struct carving *carving;
    struct rng rng;
    enum maze_texture texture;
    double newest; /* how often growing-tree goes on from its newest cell, not a random one */
};

/* carve_grow.c: one tree grows from a random cell. */
void carve_recurse(struct carver *carver);
void carve_growing_tree(struct carver *carver);
void carve_prim(struct carver *carver);
void carve_hunt_and_kill(struct carver *carver);

/* carve_walk.c: random walks, which make every maze equally likely. */
void carve_wilson(struct carver *carver);
void carve_aldous_broder(struct carver *carver);

/* carve_sets.c: many small trees merge. */
void carve_union_find(struct carver *carver);
void carve_eller(struct carver *carver);

/* carve_order.c: the cells' order keeps loops out, so nothing need be remembered. */
void carve_sidewinder(struct carver *carver);
void carve_binary_tree(struct carver *carver);
void carve_division(struct carver *carver);

/* braid.c: opens that share of the dead ends, which makes loops. */
void carve_braid(struct carver *carver, double share);
