/* Converts a grid's symbols to digits. */
#pragma once

#include "games/sudoku/grid.h"

/* In upper case. The space stands for a field that was left empty. */
#define SUDOKU_BLANK_SYMBOLS "._*-X "

/* The value of a symbol: SUDOKU_BLANK (also for '0'), 1 to 25, or -1 if it is invalid. */
int sudoku_symbol_value(char symbol);

/* The side of a grid with that many cells, or 0. */
int sudoku_side_of(size_t cell_count);

/* The valid side for which side^power is nearest to the count: 1 for a row, 2 for a grid. */
int sudoku_nearest_side(size_t cell_count, int power);

void sudoku_clear(struct sudoku *grid, int side);

/* `numbered` means that letters were written as numbers, so 0 cannot be a digit. On failure
 * *bad_cell is the faulty cell. */
bool sudoku_decode(const char *symbols, int side, bool numbered, struct sudoku *grid, int *bad_cell,
                   struct error *error);
