/* Judges an answer to a puzzle. */
#pragma once

#include "games/sudoku/sudoku.h"

/* Whether the answer is one of the puzzle's solutions. The error names the first wrong cell. */
bool sudoku_check_answer(const struct sudoku *puzzle, const struct sudoku *answer,
                         struct error *error);

/* A 16x16 grid with neither 0 nor G is read as running from 1 to G. This makes it run from 0 to F,
 * with the same symbols, if the other grid does. */
void sudoku_match_symbols(struct sudoku *grid, const struct sudoku *other);
