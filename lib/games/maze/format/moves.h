/* A way written as text: a move for each step, or the cells' numbers if the maze is not square. */
#pragma once

#include "base/text.h"
#include "games/maze/maze.h"

extern const char *const maze_direction_names[DIRECTIONS];

/* Adds a letter of "nsewud" for each step, or the cells' numbers. */
void maze_add_moves(const struct maze *maze, const struct nodes *path, struct text *out);

/* Adds an enum direction for each move in a square maze, and in any other each cell's place. */
bool maze_parse_moves(const struct maze *maze, const char *text, struct nodes *steps,
                      struct error *error);

/* The moves in a line, past any label such as "Path:". NULL if the line is not meant as moves, but
 * as a title or a row of tiles. Moves with a slip in them count. The maze may be {0}. */
const char *maze_moves_in(const struct maze *maze, const char *line);
