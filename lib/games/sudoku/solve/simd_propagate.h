/* The vector half of lanes.c: the same few deductions, made in 16 grids side by side.
 *
 * A strip is three boxes in line: strips 0 to 2 run across the grid, and 3 to 5 down it. Each of a
 * strip's three lines crosses each of its boxes in a triad of cells. A digit takes one triad in
 * each line and each box, so it has at most six ways through a strip. Reasoning on triads, and
 * guessing among those ways, come from Tom Dillon's "Nerd Sniped: A Sudoku Story". */
#pragma once

#include <stdalign.h>
#include <stdint.h>

enum { LANES = 16, STRIPS = 6, STRIP_WAYS = 6, ALL_DIGITS = 0777 };

/* The line that each way takes in each of the strip's boxes. */
static const uint8_t strip_ways[STRIP_WAYS][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                                  {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};

/* The last index is always the lane. A set of digits has bit 0 for 1, up to bit 8 for 9. */
struct lanes {
    alignas(64) int16_t cells[81][LANES]; /* row by row: the digits that each may hold */
    int16_t triads[STRIPS][3][3][LANES];  /* by strip, box and line: the same for three cells */
    int16_t unplaced[LANES];              /* a sum that falls with each digit placed; 0 if solved */
    int16_t strip[LANES], digits[LANES];  /* where a guess would do most good */
};

/* Sets of lanes, as bits. */
struct outcome {
    uint32_t failed, solved;
    uint32_t stuck; /* nothing was placed, so `strip` and `digits` are set */
};

/* Twins: each goes once through the nine boxes of every lane. */
struct outcome sudoku_sweep_avx2(struct lanes *lanes);
struct outcome sudoku_sweep_portable(struct lanes *lanes);
