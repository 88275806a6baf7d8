/* --animate in the maze tools. Each replays what was done, and ends on the finished maze. */
#pragma once

#include "cli/animate.h"
#include "games/maze/solve.h"

/* Ask first. */
bool maze_can_animate(enum grid_shape shape, uint64_t node_count, struct error *error);

/* The passages are pairs of places, in the order they were carved. */
void maze_animate_carving(struct animation *animation, const struct maze *maze,
                          const struct nodes *passages);
void maze_animate_search(struct animation *animation, struct maze *maze,
                         const struct maze_solution *solution);
