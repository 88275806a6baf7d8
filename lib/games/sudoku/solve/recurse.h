/* The classroom solver: try a digit, solve the rest, and back up if that fails. */
#pragma once

#include "games/sudoku/grid.h"

enum sudoku_action { SUDOKU_TRY, SUDOKU_BACK_UP };

/* Told of each move, with the grid as it stands after it. Returning false ends the search. */
struct sudoku_watcher {
    bool (*moved)(void *context, const struct sudoku *grid, enum sudoku_action move, int cell,
                  int digit);
    void *context;
};

/* As sudoku_solve. The watcher may be NULL. */
uint64_t sudoku_recurse(const struct sudoku *puzzle, uint64_t limit, struct sudoku *solution,
                        const struct sudoku_watcher *watcher);
