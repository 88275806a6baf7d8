/* Checks an answer against its puzzle. */
#pragma once

#include "games/sudoku/grid.h"

/* Whether the answer is one of the puzzle's solutions. The error names the first wrong cell. */
bool sudoku_check_answer(const struct sudoku *puzzle, const struct sudoku *answer,
                         struct error *error);

/* A 16x16 grid with neither 0 nor G is read as using 1 to G. If `other` uses 0 to F, this
 * reinterprets the symbols of `grid` to match. */
void sudoku_match_symbols(struct sudoku *grid, const struct sudoku *other);
