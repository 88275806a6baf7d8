/* The vector half of the SIMD searches: constraint propagation in 16 grids, one in each lane.
 *
 * A chute is three boxes in a line. Chutes 0 to 2 are the bands, which run across the grid, and 3
 * to 5 are the stacks. Each line of a chute crosses each of its boxes in a triad of cells. A digit
 * occupies one triad in each line and each box, so it has at most six configurations in a chute.
 * Propagating on triads and branching on configurations come from Tom Dillon's tdoku, described in
 * "Nerd Sniped: A Sudoku Story". */
#pragma once

#include <stdalign.h>

#include "games/sudoku/solve/solve.h"

enum {
    SIMD_LANES = 16,
    ALL_LANES = (1 << SIMD_LANES) - 1,
    SUDOKU_CHUTES = 6,
    ALL_NINE_DIGITS = 0777
};

/* A structure of arrays: the last index is the lane. A set of digits has bit 0 for 1. */
struct simd_grids {
    alignas(64) int16_t cells[81][SIMD_LANES];       /* the candidates of each cell, row by row */
    int16_t triads[SUDOKU_CHUTES][3][3][SIMD_LANES]; /* by chute, box and line */
    int16_t unplaced[SIMD_LANES];                  /* falls with each digit placed; 0 when solved */
    int16_t chute[SIMD_LANES], digits[SIMD_LANES]; /* where to branch */
    int16_t first_chute;                           /* no earlier chute is chosen */
    bool is_eager; /* count every open grid as stuck, even if the pass placed a digit */
};

/* The result of one pass, as bit masks of lanes. */
struct simd_status {
    uint32_t failed, solved;
    uint32_t stuck; /* nothing was placed, so `chute` and `digits` are set */
};

/* One pass over the nine boxes of every lane. The two versions give identical results. */
struct simd_status simd_propagate_avx2(struct simd_grids *grids);
struct simd_status simd_propagate_portable(struct simd_grids *grids);
