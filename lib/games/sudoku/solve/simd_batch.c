/* Solves 16 puzzles at once, each by a depth-first search in its own SIMD lane. A branch-free
 * propagation pass (simd_propagate.h) advances every lane. Between passes, scalar code serves the
 * few lanes that must guess, backtrack or load the next puzzle. */
#include "base/machine.h"
#include "games/sudoku/set.h"
#include "games/sudoku/solve/simd_propagate.h"

/* The hardest known puzzles stay within these limits. A grid that exceeds them is sparse or has
 * many solutions. It would keep one lane busy while the rest idle, so sudoku_solve takes it. */
enum { DEPTH_MAX = 32, GUESSES_MAX = 1000 };

enum { CELLS = SUDOKU_CLASSIC_CELLS, CHANGED = -1 /* equals no real value of `unplaced` */ };

#define FOR_EACH_CELL(cell) _Pragma("GCC unroll 81") for (int(cell) = 0; (cell) < CELLS; (cell)++)

struct lane_search {
    size_t puzzle;
    int guesses, depth;
    int16_t untried[DEPTH_MAX][CELLS]; /* a stack: the other branch of each open guess */
};

struct batch {
    const struct sudoku_classic *puzzles;
    size_t puzzle_count, started;
    uint64_t limit;
    struct sudoku_classic *solutions;
    uint64_t *counts;
    uint32_t busy; /* a bit mask of lanes */
    struct simd_grids *grids;
    struct lane_search *searches;
};

static void load_next_puzzle(struct batch *batch, int lane) {
    static const int16_t digits_of_given[] = {ALL_NINE_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256};
    if (batch->started == batch->puzzle_count) {
        batch->busy &= ~(1U << lane);
        return;
    }
    struct lane_search *search = &batch->searches[lane];
    search->puzzle = batch->started++;
    search->guesses = search->depth = 0;
    batch->counts[search->puzzle] = 0;
    const uint8_t *givens = batch->puzzles[search->puzzle].cells;
    struct simd_grids *grids = batch->grids;
    FOR_EACH_CELL(cell) grids->cells[cell][lane] = digits_of_given[givens[cell]];
    grids->unplaced[lane] = CHANGED;
}

static void backtrack(struct batch *batch, int lane) {
    struct lane_search *search = &batch->searches[lane];
    if (search->depth == 0) {
        load_next_puzzle(batch, lane);
        return;
    }
    const int16_t *untried = search->untried[--search->depth];
    struct simd_grids *grids = batch->grids;
    FOR_EACH_CELL(cell) grids->cells[cell][lane] = untried[cell];
    grids->unplaced[lane] = CHANGED;
}

static void count_solution(struct batch *batch, int lane) {
    static const uint8_t digit_of[] = {
        [1] = 1, [2] = 2, [4] = 3, [8] = 4, [16] = 5, [32] = 6, [64] = 7, [128] = 8, [256] = 9};
    struct lane_search *search = &batch->searches[lane];
    const uint64_t count = ++batch->counts[search->puzzle];
    uint8_t *solution = batch->solutions[search->puzzle].cells;
    const struct simd_grids *grids = batch->grids;
    if (count == 1)
        FOR_EACH_CELL(cell) solution[cell] = digit_of[grids->cells[cell][lane]];
    if (count == batch->limit)
        search->depth = 0;
    backtrack(batch, lane);
}

static void solve_scalar(struct batch *batch, int lane) {
    const size_t index = batch->searches[lane].puzzle;
    const struct sudoku puzzle = sudoku_from_classic(&batch->puzzles[index]);
    struct sudoku solution = puzzle;
    batch->counts[index] = sudoku_solve(&puzzle, batch->limit, &solution);
    batch->solutions[index] = sudoku_to_classic(&solution);
    load_next_puzzle(batch, lane);
}

/* The set of the digit's possible configurations in the chute. */
static uint32_t configurations(const struct simd_grids *grids, int lane, int chute, int16_t digit) {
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

/* Guesses that a digit is in one triad of a box, and pushes the grid in which it is not. */
static void guess(struct batch *batch, int lane) {
    struct simd_grids *grids = batch->grids;
    struct lane_search *search = &batch->searches[lane];
    const int chute = grids->chute[lane];
    const int16_t digit = grids->digits[lane] & -grids->digits[lane];
    if (!digit)
        return; /* no digit has two configurations: the next pass will finish the grid */
    if (search->depth == DEPTH_MAX || ++search->guesses > GUESSES_MAX) {
        solve_scalar(batch, lane);
        return;
    }
    /* Two configurations that agree in the first box differ in the second. */
    const uint32_t options = configurations(grids, lane, chute, digit);
    const uint8_t *lines = triad_permutations[__builtin_ctz(options)];
    const int box = lines[0] == triad_permutations[__builtin_ctz(options & (options - 1))][0];

    int16_t *untried = search->untried[search->depth++];
    FOR_EACH_CELL(cell) untried[cell] = grids->cells[cell][lane];
    const int along = chute < 3 ? 1 : 9, across = chute < 3 ? 9 : 1;
    for (int step = 0; step < 3; step++) {
        const int edge = chute % 3 * 3 * across + (3 * box + step) * along;
        untried[edge + lines[box] * across] &= ~digit;
        grids->cells[edge + (lines[box] + 1) % 3 * across][lane] &= ~digit;
        grids->cells[edge + (lines[box] + 2) % 3 * across][lane] &= ~digit;
    }
    grids->unplaced[lane] = CHANGED;
}

void sudoku_solve_batch(const struct sudoku_classic *puzzles, size_t puzzle_count, uint64_t limit,
                        struct sudoku_classic *solutions, uint64_t *counts) {
    struct simd_status (*propagate)(struct simd_grids *) = simd_propagate_portable;
#if HAVE_AVX2
    if (machine_has_avx2())
        propagate = simd_propagate_avx2;
#endif
    struct simd_grids grids = {0};
    struct lane_search searches[SIMD_LANES];
    struct batch batch = {.puzzles = puzzles,
                          .puzzle_count = puzzle_count,
                          .limit = limit,
                          .solutions = solutions,
                          .counts = counts,
                          .busy = (1U << SIMD_LANES) - 1,
                          .grids = &grids,
                          .searches = searches};
    for (int lane = 0; lane < SIMD_LANES; lane++)
        load_next_puzzle(&batch, lane);
    while (batch.busy) {
        const struct simd_status status = propagate(&grids);
        foreach (lane, status.stuck & batch.busy)
            guess(&batch, lane);
        foreach (lane, status.failed & batch.busy)
            backtrack(&batch, lane);
        foreach (lane, status.solved & batch.busy)
            count_solution(&batch, lane);
    }
}
