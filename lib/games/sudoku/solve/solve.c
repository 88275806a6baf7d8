#include "games/sudoku/solve/solve.h"

#include <string.h>

#include "games/sudoku/solve/search.h"

/* The band solver hands over to CDCL after this many conflicts. That is several times what the
 * hardest known puzzles need, and still only a millisecond or two. */
enum { BANDS_MAX_CONFLICTS = 10000 };

static enum sudoku_solvability run(struct sudoku_search *search, uint64_t max_conflicts,
                                   struct sudoku *solution) {
    const struct sudoku *puzzle = search->puzzle;
    search->max_conflicts = BANDS_MAX_CONFLICTS;
    if (puzzle->side != SUDOKU_CLASSIC_SIDE || !sudoku_search_bands(search)) {
        search->max_conflicts = puzzle->side > SUDOKU_CLASSIC_SIDE ? max_conflicts : UINT64_MAX;
        if (!sudoku_search_cdcl(search))
            return SUDOKU_UNKNOWN;
    }
    if (search->count && solution) {
        *solution = *puzzle;
        memcpy(solution->cells, search->first, sudoku_cell_count(puzzle));
    }
    return search->count ? SUDOKU_YES : SUDOKU_NO;
}

uint64_t sudoku_solve(const struct sudoku *puzzle, uint64_t limit, struct sudoku *solution) {
    struct sudoku_search search = {.puzzle = puzzle, .limit = limit};
    run(&search, UINT64_MAX, solution);
    return search.count;
}

void sudoku_explain_count(const struct sudoku *puzzle, uint64_t count, struct error *error) {
    struct error clash;
    if (sudoku_check_clashes(puzzle, &clash))
        error_set(error, count ? "more than one solution" : "no solution");
    else
        error_set(error, "no solution: %s", clash.cause);
}

int sudoku_solve_unique(const struct sudoku *puzzle, struct sudoku *solution, struct error *error) {
    const int count = (int)sudoku_solve(puzzle, 2, solution);
    if (count != 1)
        sudoku_explain_count(puzzle, count, error);
    return count;
}

enum sudoku_solvability sudoku_solve_within(const struct sudoku *puzzle, uint64_t max_conflicts,
                                            struct sudoku *solution) {
    return run(&(struct sudoku_search){.puzzle = puzzle, .limit = 1}, max_conflicts, solution);
}

enum sudoku_solvability sudoku_solvable_without(const struct sudoku *puzzle, int cell, int digit,
                                                uint64_t max_conflicts) {
    struct sudoku_search search = {
        .puzzle = puzzle, .banned_cell = cell, .banned_digit = digit, .limit = 1};
    return run(&search, max_conflicts, NULL);
}
