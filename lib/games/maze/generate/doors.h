/* Where a new maze's start and end go. Both stand in the outer wall, except that a circle's corners
 * are its rim and its centre. */
#pragma once

#include "games/maze/generate/carving.h"

void doors_at_corners(const struct grid *grid, struct maze_door doors[static 2]);
void doors_at_random(const struct grid *grid, struct rng *rng, struct maze_door doors[static 2]);

/* The two with the longest way between them, in the maze made from that grid. */
void doors_far_apart(const struct grid *grid, const struct maze *maze, bool has_loops,
                     struct maze_door doors[static 2]);
