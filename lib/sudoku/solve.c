#include "sudoku/solve.h"

#include <string.h>

#include "sudoku/search.h"

/* Some times more than the hardest known puzzles need, and still only a millisecond or two. */
enum { BANDS_EFFORT = 10000 };

static bool run(struct sudoku_search *search, uint64_t effort) {
    if (search->puzzle->side == SUDOKU_CLASSIC_SIDE) {
        search->effort = BANDS_EFFORT;
        if (sudoku_search_bands(search))
            return true;
    }
    search->effort = search->puzzle->side > SUDOKU_CLASSIC_SIDE ? effort : UINT64_MAX;
    return sudoku_search_learning(search);
}

uint64_t sudoku_solve(const struct sudoku *puzzle, uint64_t limit, struct sudoku *solution) {
    uint8_t first[SUDOKU_CELLS_MAX];
    struct sudoku_search search = {puzzle, .limit = limit, .first = first};
    run(&search, UINT64_MAX);
    if (search.count && solution) {
        *solution = *puzzle;
        memcpy(solution->cells, first, sudoku_cell_count(puzzle));
    }
    return search.count;
}

enum sudoku_verdict sudoku_solvable_without(const struct sudoku *puzzle, int cell, int digit,
                                            uint64_t effort) {
    uint8_t first[SUDOKU_CELLS_MAX];
    struct sudoku_search search = {puzzle, cell, digit, .limit = 1, .first = first};
    if (!run(&search, effort))
        return SUDOKU_UNKNOWN;
    return search.count ? SUDOKU_YES : SUDOKU_NO;
}
