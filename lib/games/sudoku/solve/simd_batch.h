/* Solves many 9x9 puzzles at once, one in each lane of the processor's vectors. */
#pragma once

#include "games/sudoku/format/bulk.h"

/* As sudoku_solve for each puzzle: sets its count, and puts its first solution in `solutions`.
 * A puzzle's result depends neither on the others nor on the machine. */
void sudoku_solve_many(const struct sudoku_classic *puzzles, size_t puzzle_count, uint64_t limit,
                       struct sudoku_classic *solutions, uint64_t *counts);
