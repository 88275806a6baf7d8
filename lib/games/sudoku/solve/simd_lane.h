/* The scalar operations on one lane, which the two SIMD searches share. */
#pragma once

#include "base/machine.h"
#include "games/sudoku/solve/simd_propagate.h"

enum { LANE_CELLS = SUDOKU_CLASSIC_CELLS, CHANGED = -1 /* equals no real value of `unplaced` */ };

#define FOR_EACH_CELL(cell)                                                                        \
    _Pragma("GCC unroll 81") for (int(cell) = 0; (cell) < LANE_CELLS; (cell)++)

/* The other branch of an open guess. */
struct untried {
    int16_t cells[LANE_CELLS];
};

typedef struct simd_status simd_propagator(struct simd_grids *grids);

static inline simd_propagator *simd_choose_propagator(void) {
#if HAVE_AVX2
    if (machine_has_avx2())
        return simd_propagate_avx2;
#endif
    return simd_propagate_portable;
}

static inline void lane_load(struct simd_grids *grids, int lane,
                             const struct sudoku_classic *puzzle) {
    static const int16_t digits_of_given[] = {ALL_NINE_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256};
    FOR_EACH_CELL(cell) grids->cells[cell][lane] = digits_of_given[puzzle->cells[cell]];
    grids->unplaced[lane] = CHANGED;
}

static inline void lane_resume(struct simd_grids *grids, int lane, const struct untried *untried) {
    FOR_EACH_CELL(cell) grids->cells[cell][lane] = untried->cells[cell];
    grids->unplaced[lane] = CHANGED;
}

static inline void lane_read_solution(const struct simd_grids *grids, int lane,
                                      struct sudoku_classic *solution) {
    static const uint8_t digit_of[] = {
        [1] = 1, [2] = 2, [4] = 3, [8] = 4, [16] = 5, [32] = 6, [64] = 7, [128] = 8, [256] = 9};
    FOR_EACH_CELL(cell) solution->cells[cell] = digit_of[grids->cells[cell][lane]];
}

/* The set of the digit's possible configurations in the chute. */
static inline uint32_t lane_configurations(const struct simd_grids *grids, int lane, int chute,
                                           int16_t digit) {
    uint32_t options = 0;
#pragma GCC unroll 6
    for (int i = 0; i < TRIAD_PERMUTATIONS; i++) {
        int16_t open = digit;
#pragma GCC unroll 3
        for (int box = 0; box < 3; box++)
            open &= grids->triads[chute][box][triad_permutations[i][box]][lane];
        options |= (uint32_t)(open != 0) << i;
    }
    return options;
}

/* If no digit has two configurations, the next pass will finish the grid. */
static inline bool lane_needs_guess(const struct simd_grids *grids, int lane) {
    return grids->digits[lane] != 0;
}

/* Guesses that a digit is in one triad of a box. `untried` gets the grid in which it is not. */
static inline void lane_guess(struct simd_grids *grids, int lane, struct untried *untried) {
    const int chute = grids->chute[lane];
    const int16_t digit = grids->digits[lane] & -grids->digits[lane];
    /* Two configurations that agree in the first box differ in the second. */
    const uint32_t options = lane_configurations(grids, lane, chute, digit);
    const uint8_t *lines = triad_permutations[__builtin_ctz(options)];
    const int box = lines[0] == triad_permutations[__builtin_ctz(options & (options - 1))][0];

    FOR_EACH_CELL(cell) untried->cells[cell] = grids->cells[cell][lane];
    const int along = chute < 3 ? 1 : 9, across = chute < 3 ? 9 : 1;
    for (int step = 0; step < 3; step++) {
        const int edge = chute % 3 * 3 * across + (3 * box + step) * along;
        untried->cells[edge + lines[box] * across] &= ~digit;
        grids->cells[edge + (lines[box] + 1) % 3 * across][lane] &= ~digit;
        grids->cells[edge + (lines[box] + 2) % 3 * across][lane] &= ~digit;
    }
    grids->unplaced[lane] = CHANGED;
}
