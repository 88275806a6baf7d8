/* What the solvers share, and the two searches behind sudoku_solve. */
#pragma once

#include "games/sudoku/grid.h"

/* The six ways to match three lines with three boxes, as a digit must within a band or stack. */
enum { TRIAD_PERMUTATIONS = 6 };
static const uint8_t triad_permutations[TRIAD_PERMUTATIONS][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                                                  {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};

struct sudoku_search {
    const struct sudoku *puzzle;
    int banned_cell, banned_digit; /* a digit that the cell may not hold; SUDOKU_BLANK for none */
    uint64_t limit;                /* stop at this many solutions */
    uint64_t max_conflicts;        /* give up after this many conflicts without a solution */

    /* The results. */
    uint64_t count;
    uint8_t first[SUDOKU_CELLS_MAX]; /* the cells of the first solution */
};

/* For 9x9 only. Very fast, but on a sparse grid it can spend minutes in a subtree that has no
 * solution. Returns false if it gave up. */
bool sudoku_search_bands(struct sudoku_search *search);

/* For any size. Slower per node, but it learns from each conflict. Returns false if it gave up. */
bool sudoku_search_cdcl(struct sudoku_search *search);
