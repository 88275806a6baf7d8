/* From the symbols of a whole grid to its digits. */
#pragma once

#include "games/sudoku/grid.h"

/* In upper case. The space stands for a field that was left empty. */
#define SUDOKU_BLANK_SYMBOLS "._*-X "

/* What a symbol stands for: SUDOKU_BLANK (as '0' does), 1 to 25, or -1 for nothing. */
int sudoku_symbol_value(char symbol);

/* The side of the grid that has so many cells, or 0. */
int sudoku_side_of(size_t cell_count);

/* The side whose `power`, 1 for a row or 2 for a grid, is nearest to so many cells. */
int sudoku_nearest_side(size_t cell_count, int power);

void sudoku_clear(struct sudoku *grid, int side);

/* `numbered` says that the letters were written as numbers, so that 0 cannot be a digit. On failure
 * *bad_cell is the cell at fault. */
bool sudoku_decode(const char *symbols, int side, bool numbered, struct sudoku *grid, int *bad_cell,
                   struct error *error);
