/* The writers that maze_write chooses among. */
#pragma once

#include "games/maze/format/format.h"

void write_lines(const struct maze *maze, FILE *out);
void write_micromouse(const struct maze *maze, FILE *out);
void write_underscore(const struct maze *maze, FILE *out);

void write_edges(const struct maze *maze, FILE *out);
void write_edges_as_json(const struct maze *maze, FILE *out);
void write_dot(const struct maze *maze, FILE *out);
