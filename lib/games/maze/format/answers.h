/* Answers as text: moves (moves.c), and files with one answer for each maze (answers.c). An answer
 * in a file is a list of moves, a marked copy of the maze, or "-" for no path. */
#pragma once

#include "games/maze/check.h"
#include "games/maze/format/format.h"

extern const char *const maze_direction_names[DIRECTIONS];

/* Appends a letter of "nsewud" for each step or, if the maze is not square, the cell numbers. */
void maze_add_moves(const struct maze *maze, const struct nodes *path, struct text *out);
/* Appends an enum maze_direction for each move or, if the maze is not square, each node. */
bool maze_parse_moves(const struct maze *maze, const char *text, struct nodes *steps,
                      struct error *error);
/* The moves in a line, after any label such as "Path:", even if they contain a typo. NULL if the
 * line is a title or a row of tiles. The maze may be zeroed. */
const char *maze_moves_in(const struct maze *maze, const char *line);

/* Reads and judges the next answer. A missing answer gets a verdict too. If the maze is zeroed, or
 * lacks a start or an end, the answer is only skipped. */
enum read_status maze_next_answer(struct reader *answers, const struct maze_dialect *dialect,
                                  const struct maze *maze, struct maze_verdict *verdict,
                                  struct error *error);
