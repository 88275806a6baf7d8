/* Solves 16 puzzles at once, each by a depth-first search in its own SIMD lane. A branch-free
 * propagation pass (simd_propagate.h) advances every lane. Between passes, scalar code serves the
 * few lanes that must guess, backtrack or load the next puzzle. */
#include "games/sudoku/set.h"
#include "games/sudoku/solve/simd_lane.h"

/* The hardest known puzzles stay within these limits. A grid that exceeds them is sparse or has
 * many solutions. It would keep one lane busy while the rest idle, so solve_long takes it. */
enum { DEPTH_MAX = 32, GUESSES_MAX = 1000 };

/* Counting by bands is faster too, once a grid has shown this many solutions of a long count. */
enum { SOLUTIONS_MAX = 8, LONG_COUNT = 100 };

/* Up to this many puzzles are faster one at a time, each in all the lanes. */
enum { LONE_PUZZLES_MAX = 3 };

struct lane_search {
    size_t puzzle;
    int guesses, depth;
    struct untried stack[DEPTH_MAX];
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
    if (batch->started == batch->puzzle_count) {
        batch->busy &= ~(1U << lane);
        return;
    }
    struct lane_search *search = &batch->searches[lane];
    search->puzzle = batch->started++;
    search->guesses = search->depth = 0;
    batch->counts[search->puzzle] = 0;
    lane_load(batch->grids, lane, &batch->puzzles[search->puzzle]);
}

static void backtrack(struct batch *batch, int lane) {
    struct lane_search *search = &batch->searches[lane];
    if (search->depth == 0)
        load_next_puzzle(batch, lane);
    else
        lane_resume(batch->grids, lane, &search->stack[--search->depth]);
}

/* For a grid that is sparse or has many solutions. */
static uint64_t solve_long(const struct sudoku_classic *classic, uint64_t limit,
                           struct sudoku_classic *first) {
    uint64_t count;
    if (limit > 2 && sudoku_count_lanes(classic, limit, &count) && count != 1)
        return count;
    const struct sudoku puzzle = sudoku_from_classic(classic);
    struct sudoku solution = puzzle;
    count = sudoku_solve(&puzzle, limit, &solution);
    *first = sudoku_to_classic(&solution);
    return count;
}

static void hand_over(struct batch *batch, int lane) {
    const size_t index = batch->searches[lane].puzzle;
    batch->counts[index] =
        solve_long(&batch->puzzles[index], batch->limit, &batch->solutions[index]);
    load_next_puzzle(batch, lane);
}

static void count_solution(struct batch *batch, int lane) {
    struct lane_search *search = &batch->searches[lane];
    const uint64_t count = ++batch->counts[search->puzzle];
    if (count == 1)
        lane_read_solution(batch->grids, lane, &batch->solutions[search->puzzle]);
    if (count == batch->limit)
        search->depth = 0;
    if (count == SOLUTIONS_MAX && batch->limit >= LONG_COUNT)
        hand_over(batch, lane);
    else
        backtrack(batch, lane);
}

static void guess(struct batch *batch, int lane) {
    struct lane_search *search = &batch->searches[lane];
    if (!lane_needs_guess(batch->grids, lane))
        return;
    if (search->depth < DEPTH_MAX && ++search->guesses <= GUESSES_MAX)
        lane_guess(batch->grids, lane, &search->stack[search->depth++]);
    else
        hand_over(batch, lane);
}

static void solve_side_by_side(const struct sudoku_classic *puzzles, size_t puzzle_count,
                               uint64_t limit, struct sudoku_classic *solutions, uint64_t *counts) {
    simd_propagator *propagate = simd_choose_propagator();
    struct simd_grids grids = {0};
    struct lane_search searches[SIMD_LANES];
    struct batch batch = {.puzzles = puzzles,
                          .puzzle_count = puzzle_count,
                          .limit = limit,
                          .solutions = solutions,
                          .counts = counts,
                          .busy = ALL_LANES,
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

/* Shared lanes find the solutions in another order than one lane does. So that a puzzle gets the
 * same answer alone as in a file, theirs is used only if they find no second. */
static void solve_lone(const struct sudoku_classic *puzzle, uint64_t limit,
                       struct sudoku_classic *solution, uint64_t *count) {
    const bool finished = sudoku_solve_lanes(puzzle, solution, count);
    if (finished && (*count < 2 || limit == 2))
        return;
    if (limit == 1)
        solve_side_by_side(puzzle, 1, limit, solution, count);
    else
        *count = solve_long(puzzle, limit, solution);
}

void sudoku_solve_batch(const struct sudoku_classic *puzzles, size_t puzzle_count, uint64_t limit,
                        struct sudoku_classic *solutions, uint64_t *counts) {
    if (puzzle_count > LONE_PUZZLES_MAX)
        solve_side_by_side(puzzles, puzzle_count, limit, solutions, counts);
    else
        for (size_t i = 0; i < puzzle_count; i++)
            solve_lone(&puzzles[i], limit, &solutions[i], &counts[i]);
}
