/* The two searches behind solve.h. */
#pragma once

#include "games/sudoku/grid.h"

struct sudoku_inquiry {
    const struct sudoku *puzzle;
    int banned_cell, banned_digit; /* a digit that the cell may not hold; SUDOKU_BLANK for none */
    uint64_t limit;                /* on solutions */
    uint64_t effort;               /* how many dead ends in a row it takes to give up */

    uint64_t count;
    uint8_t first[SUDOKU_CELLS_MAX]; /* the cells of the first solution */
};

/* Each returns false if it gave up. */

/* 9x9 alone. Very quick, but a sparse grid can keep it in a hopeless corner for minutes. */
bool sudoku_search_bands(struct sudoku_inquiry *inquiry);

/* Any size. Slower at each step, but it never makes the same mistake twice. */
bool sudoku_search_learning(struct sudoku_inquiry *inquiry);
