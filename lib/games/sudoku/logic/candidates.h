/* The candidates of a grid: the digits that each blank cell may still hold. They are indexed both
 * by cell and by unit, so "what fits this cell?" and "where does this digit fit?" are one lookup
 * each. */
#pragma once

#include "games/sudoku/grid.h"
#include "games/sudoku/set.h"

/* A set of digits has bit d for digit d. A set of positions has bit i for cell i of a unit. */
struct sudoku_candidates {
    struct sudoku grid;
    const struct sudoku_geometry *geometry;
    int blanks;
    uint32_t digits[SUDOKU_CELLS_MAX]; /* by cell; empty once it is filled */
    uint32_t positions[SUDOKU_UNITS_MAX][SUDOKU_SIDE_MAX + 1]; /* by unit, digit */
    uint8_t position_of[SUDOKU_CELLS_MAX][SUDOKU_UNIT_KINDS];
};

/* Gives each blank cell every digit that none of its peers holds. */
void sudoku_candidates_init(struct sudoku_candidates *candidates, const struct sudoku *grid);

void sudoku_candidates_remove(struct sudoku_candidates *candidates, int cell, int digit);

/* Fills a blank cell, and eliminates the digit from its peers. */
void sudoku_candidates_place(struct sudoku_candidates *candidates, int cell, int digit);
