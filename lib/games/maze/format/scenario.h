/* MovingAI's scenarios: pairs of tiles in a map, which count from 0, and the distance of each. */
#pragma once

#include <stdio.h>

#include "games/maze/maze.h"

/* Moves the start and the end to those of one row. */
bool scenario_apply_row(const char *row, struct maze *maze, struct error *error);

/* Writes a row for the maze's own start and nearest end, then `count` - 1 between random tiles. The
 * maze is flat and square, and has a start and an end. Fails if there is no path. */
bool scenario_write(const struct maze *maze, const char *map_name, uint64_t count, struct rng *rng,
                    FILE *out, struct error *error);

/* The length of a shortest path in which a step may be diagonal, if it cuts no corner, at a cost of
 * the square root of 2. It is infinite if there is no path. */
double scenario_distance(const struct maze *maze, uint32_t from, uint32_t to);
