/* The fast path for long files of one-line 9x9 puzzles. */
#pragma once

#include "games/sudoku/format/read.h"

/* Reads plain puzzles from lines that follow each other, while they are there without waiting.
 * Returns how many; after 0, call sudoku_read. */
size_t sudoku_read_classics(struct sudoku_input *input, struct sudoku_classic *puzzles,
                            size_t room);

/* Adds a full grid's line, with its newline. */
void sudoku_write_classic(const struct sudoku_classic *solution, struct text *out);
