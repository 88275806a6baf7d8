/* The writers that maze_write chooses among. */
#pragma once

#include "games/maze/format/format.h"

void maze_write_lines(const struct maze *maze, FILE *out);
void maze_write_micromouse(const struct maze *maze, FILE *out);
void maze_write_underscore(const struct maze *maze, FILE *out);

void maze_write_edges(const struct maze *maze, FILE *out);
void maze_write_edges_json(const struct maze *maze, FILE *out);
void maze_write_dot(const struct maze *maze, FILE *out);
