#include "games/sudoku/solve/solve.h"

#include <string.h>

#include "games/sudoku/solve/search.h"

/* Several times what the hardest known puzzles need, and still only a millisecond or two. */
enum { BANDS_EFFORT = 10000 };

static enum sudoku_solvability run(struct sudoku_inquiry *inquiry, uint64_t effort,
                                   struct sudoku *solution) {
    const struct sudoku *puzzle = inquiry->puzzle;
    inquiry->effort = BANDS_EFFORT;
    if (puzzle->side != SUDOKU_CLASSIC_SIDE || !sudoku_search_bands(inquiry)) {
        inquiry->effort = puzzle->side > SUDOKU_CLASSIC_SIDE ? effort : UINT64_MAX;
        if (!sudoku_search_learning(inquiry))
            return SUDOKU_UNKNOWN;
    }
    if (inquiry->count && solution) {
        *solution = *puzzle;
        memcpy(solution->cells, inquiry->first, sudoku_cell_count(puzzle));
    }
    return inquiry->count ? SUDOKU_YES : SUDOKU_NO;
}

uint64_t sudoku_solve(const struct sudoku *puzzle, uint64_t limit, struct sudoku *solution) {
    struct sudoku_inquiry inquiry = {puzzle, .limit = limit};
    run(&inquiry, UINT64_MAX, solution);
    return inquiry.count;
}

void sudoku_explain_count(const struct sudoku *puzzle, uint64_t count, struct error *error) {
    struct error clash;
    if (sudoku_check_clashes(puzzle, &clash))
        error_set(error, count ? "more than one solution" : "no solution");
    else
        error_set(error, "no solution: %s", clash.cause);
}

int sudoku_examine(const struct sudoku *puzzle, struct sudoku *solution, struct error *error) {
    const int count = (int)sudoku_solve(puzzle, 2, solution);
    if (count != 1)
        sudoku_explain_count(puzzle, count, error);
    return count;
}

enum sudoku_solvability sudoku_solve_within(const struct sudoku *puzzle, uint64_t effort,
                                            struct sudoku *solution) {
    return run(&(struct sudoku_inquiry){puzzle, .limit = 1}, effort, solution);
}

enum sudoku_solvability sudoku_solvable_without(const struct sudoku *puzzle, int cell, int digit,
                                                uint64_t effort) {
    return run(&(struct sudoku_inquiry){puzzle, cell, digit, .limit = 1}, effort, NULL);
}
