/* Searches one puzzle in all 16 SIMD lanes, by work sharing: every guess puts its other branch on
 * one stack, from which the idle lanes take their work.
 *
 * Counting need not visit every solution. Once each digit's column in each box is known, no
 * constraint joins two bands, so their counts multiply. Felgenhauer and Jarvis counted all the
 * grids with the same observation. */
#include <stdlib.h>

#include "base/memory.h"
#include "games/sudoku/set.h"
#include "games/sudoku/solve/band_count.h"
#include "games/sudoku/solve/simd_lane.h"

/* A grid that exceeds these is sparse, and needs clause learning. */
enum { STACK_MAX = 512, FRUITLESS_GUESSES_MAX = 10000 };

enum { BANDS = 3 };

/* Whether each digit has one column in each box. */
static bool has_settled_columns(const struct simd_grids *grids, int lane) {
    int16_t in_two = 0;
    for (int stack = BANDS; stack < SUDOKU_CHUTES; stack++)
        for (int box = 0; box < 3; box++) {
            const int16_t(*columns)[SIMD_LANES] = grids->triads[stack][box];
            in_two |= (columns[0][lane] & columns[1][lane]) |
                      ((columns[0][lane] | columns[1][lane]) & columns[2][lane]);
        }
    return in_two == 0;
}

static uint64_t count_bands(const struct simd_grids *grids, int lane, struct band_memo *memo) {
    uint64_t product = 1;
    for (int band = 0; band < BANDS; band++) {
        struct band_triads triads = {0};
#pragma GCC unroll 9
        for (int i = 0; i < 9; i++) {
            const int box = i / 3, line = i % 3;
            const uint64_t row = grids->triads[band][box][line][lane];
            const uint64_t column = grids->triads[BANDS + box][band][line][lane];
            triads.boxes[box] |= (row | column << 27) << 9 * line;
        }
        product *= band_count(memo, triads);
    }
    return product;
}

/* With a memo, it counts by bands and stores no solution. */
static bool search(const struct sudoku_classic *puzzle, uint64_t limit,
                   struct sudoku_classic *solution, struct band_memo *memo, uint64_t *count) {
    simd_propagator *propagate = simd_choose_propagator();
    struct simd_grids grids = {.first_chute = memo ? BANDS : 0};
    struct untried stack[STACK_MAX];
    int depth = 0, fruitless_guesses = 0;
    *count = 0;
    lane_load(&grids, 0, puzzle);
    for (uint32_t busy = 1; busy && *count < limit;) {
        /* Once guessing has begun, idle lanes make an early guess cheaper than another pass. */
        grids.is_eager = fruitless_guesses > 0 && __builtin_popcount(busy) <= SIMD_LANES / 2;
        const struct simd_status status = propagate(&grids);
        uint64_t found = __builtin_popcount(status.solved & busy);
        if (found && solution)
            lane_read_solution(&grids, __builtin_ctz(status.solved & busy), solution);
        busy &= ~(status.solved | status.failed);
        foreach (lane, status.stuck & busy) {
            if (lane_needs_guess(&grids, lane)) {
                if (depth == STACK_MAX || ++fruitless_guesses > FRUITLESS_GUESSES_MAX)
                    return false;
                lane_guess(&grids, lane, &stack[depth++]);
            } else if (memo && has_settled_columns(&grids, lane)) {
                found += count_bands(&grids, lane, memo);
                busy &= ~(1U << lane);
            }
        }
        *count += MIN(found, limit - *count);
        fruitless_guesses = found ? 0 : fruitless_guesses;
        for (; busy != ALL_LANES && depth > 0; busy |= busy + 1)
            lane_resume(&grids, __builtin_ctz(~busy), &stack[--depth]);
    }
    return true;
}

bool sudoku_solve_lanes(const struct sudoku_classic *puzzle, struct sudoku_classic *solution,
                        uint64_t *count) {
    return search(puzzle, 2, solution, NULL, count);
}

bool sudoku_count_lanes(const struct sudoku_classic *puzzle, uint64_t limit, uint64_t *count) {
    struct band_memo *memo = allocate(1, sizeof *memo);
    const bool finished = search(puzzle, limit, NULL, memo, count);
    free(memo);
    return finished;
}
