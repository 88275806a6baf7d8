/* --animate in the maze tools: a replay of the work, ending on the finished maze. */
#pragma once

#include "cli/animate.h"
#include "games/maze/solve.h"

/* Check this before animating. The size is in nodes, as in struct maze. */
bool maze_can_animate(enum grid_shape shape, struct size size, struct error *error);

/* The passages are pairs of nodes, in the order that they were carved. */
void maze_animate_carving(struct animation *animation, const struct maze *maze,
                          const struct nodes *passages);
void maze_animate_search(struct animation *animation, struct maze *maze,
                         const struct maze_solution *solution);
