/* The fast path for long files of one-line 9x9 puzzles. */
#pragma once

#include "games/sudoku/format/read.h"

/* The cells of a 9x9 grid alone. */
struct sudoku_classic {
    uint8_t cells[SUDOKU_CLASSIC_CELLS];
};

struct sudoku sudoku_from_classic(const struct sudoku_classic *classic);
struct sudoku_classic sudoku_to_classic(const struct sudoku *grid);

/* Reads plain puzzles from lines that follow each other, while they are there without waiting.
 * Returns how many; after 0, call sudoku_read. */
size_t sudoku_read_classics(struct sudoku_input *input, struct sudoku_classic *puzzles,
                            size_t room);

/* Adds a full grid's line, with its newline. */
void sudoku_write_classic(const struct sudoku_classic *solution, struct text *out);
