/* Each lane makes a depth-first search of its own. A sweep (sweep.h) moves all of them on without a
 * branch; between sweeps, the few that need it guess, back up, or take the next puzzle. */
#include "games/sudoku/solve/simd_batch.h"

#include "base/machine.h"
#include "games/sudoku/solve/simd_propagate.h"
#include "games/sudoku/solve/solve.h"

/* The hardest known puzzles stay within these. A grid that does not is sparse or has a great many
 * solutions, and would keep one lane busy while the others idle: sudoku_solve takes it over. */
enum { DEPTH_MAX = 32, GUESSES_MAX = 1000 };

enum { CELLS = SUDOKU_CLASSIC_CELLS, NOT_SWEPT = -1 };

#define FOR_EACH_CELL(cell) _Pragma("GCC unroll 81") for (int(cell) = 0; (cell) < CELLS; (cell)++)

struct walk {
    size_t puzzle;
    int guesses, depth;
    int16_t untried[DEPTH_MAX][CELLS]; /* the other side of each guess that stands */
};

struct batch {
    const struct sudoku_classic *puzzles;
    size_t puzzle_count, started;
    uint64_t limit;
    struct sudoku_classic *solutions;
    uint64_t *counts;
    uint32_t busy; /* lanes, as bits */
    struct lanes *lanes;
    struct walk *walks;
};

static void take_next_puzzle(struct batch *batch, int lane) {
    static const int16_t digits_of_given[] = {ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256};
    if (batch->started == batch->puzzle_count) {
        batch->busy &= ~(1U << lane);
        return;
    }
    struct walk *walk = &batch->walks[lane];
    walk->puzzle = batch->started++;
    walk->guesses = walk->depth = 0;
    batch->counts[walk->puzzle] = 0;
    const uint8_t *givens = batch->puzzles[walk->puzzle].cells;
    struct lanes *lanes = batch->lanes;
    FOR_EACH_CELL(cell) lanes->cells[cell][lane] = digits_of_given[givens[cell]];
    lanes->unplaced[lane] = NOT_SWEPT;
}

static void back_up(struct batch *batch, int lane) {
    struct walk *walk = &batch->walks[lane];
    if (walk->depth == 0) {
        take_next_puzzle(batch, lane);
        return;
    }
    const int16_t *untried = walk->untried[--walk->depth];
    struct lanes *lanes = batch->lanes;
    FOR_EACH_CELL(cell) lanes->cells[cell][lane] = untried[cell];
    lanes->unplaced[lane] = NOT_SWEPT;
}

static void count_solution(struct batch *batch, int lane) {
    static const uint8_t digit_of[] = {
        [1] = 1, [2] = 2, [4] = 3, [8] = 4, [16] = 5, [32] = 6, [64] = 7, [128] = 8, [256] = 9};
    struct walk *walk = &batch->walks[lane];
    const uint64_t count = ++batch->counts[walk->puzzle];
    uint8_t *solution = batch->solutions[walk->puzzle].cells;
    const struct lanes *lanes = batch->lanes;
    if (count == 1)
        FOR_EACH_CELL(cell) solution[cell] = digit_of[lanes->cells[cell][lane]];
    if (count == batch->limit)
        walk->depth = 0;
    back_up(batch, lane);
}

static void hand_over(struct batch *batch, int lane) {
    const size_t index = batch->walks[lane].puzzle;
    struct sudoku grid = sudoku_from_classic(&batch->puzzles[index]);
    batch->counts[index] = sudoku_solve(&grid, batch->limit, &grid);
    batch->solutions[index] = sudoku_to_classic(&grid);
    take_next_puzzle(batch, lane);
}

/* The digit's ways through the strip, as bits. */
static uint32_t find_ways(const struct lanes *lanes, int lane, int strip, int16_t digit) {
    uint32_t ways = 0;
#pragma GCC unroll 6
    for (int way = 0; way < STRIP_WAYS; way++) {
        int16_t open = digit;
#pragma GCC unroll 3
        for (int box = 0; box < 3; box++)
            open &= lanes->triads[strip][box][strip_ways[way][box]][lane];
        ways |= (uint32_t)(open != 0) << way;
    }
    return ways;
}

/* Guesses that a digit takes a certain triad of a box, and saves the grid in which it does not. */
static void guess(struct batch *batch, int lane) {
    struct lanes *lanes = batch->lanes;
    struct walk *walk = &batch->walks[lane];
    const int strip = lanes->strip[lane];
    const int16_t digit = lanes->digits[lane] & -lanes->digits[lane];
    if (!digit)
        return; /* no digit has two ways left: the next sweep will settle it */
    if (walk->depth == DEPTH_MAX || ++walk->guesses > GUESSES_MAX) {
        hand_over(batch, lane);
        return;
    }
    /* Two ways that agree in the first box differ in the second. */
    const uint32_t ways = find_ways(lanes, lane, strip, digit);
    const uint8_t *way = strip_ways[__builtin_ctz(ways)];
    const int box = way[0] == strip_ways[__builtin_ctz(ways & (ways - 1))][0];

    int16_t *untried = walk->untried[walk->depth++];
    FOR_EACH_CELL(cell) untried[cell] = lanes->cells[cell][lane];
    const int along = strip < 3 ? 1 : 9, across = strip < 3 ? 9 : 1;
    for (int step = 0; step < 3; step++) {
        const int edge = strip % 3 * 3 * across + (3 * box + step) * along;
        untried[edge + way[box] * across] &= ~digit;
        lanes->cells[edge + (way[box] + 1) % 3 * across][lane] &= ~digit;
        lanes->cells[edge + (way[box] + 2) % 3 * across][lane] &= ~digit;
    }
    lanes->unplaced[lane] = NOT_SWEPT;
}

void sudoku_solve_many(const struct sudoku_classic *puzzles, size_t puzzle_count, uint64_t limit,
                       struct sudoku_classic *solutions, uint64_t *counts) {
    struct outcome (*sweep)(struct lanes *) = sudoku_sweep_portable;
#if HAVE_AVX2
    if (machine_has_avx2())
        sweep = sudoku_sweep_avx2;
#endif
    struct lanes lanes = {0};
    struct walk walks[LANES];
    struct batch batch = {puzzles, puzzle_count,      0,      limit, solutions,
                          counts,  (1U << LANES) - 1, &lanes, walks};
    for (int lane = 0; lane < LANES; lane++)
        take_next_puzzle(&batch, lane);
    while (batch.busy) {
        const struct outcome outcome = sweep(&lanes);
        for (uint32_t set = outcome.stuck & batch.busy; set; set &= set - 1)
            guess(&batch, __builtin_ctz(set));
        for (uint32_t set = outcome.failed & batch.busy; set; set &= set - 1)
            back_up(&batch, __builtin_ctz(set));
        for (uint32_t set = outcome.solved & batch.busy; set; set &= set - 1)
            count_solution(&batch, __builtin_ctz(set));
    }
}
