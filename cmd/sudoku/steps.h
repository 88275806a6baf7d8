/* The two solvers of sudoku-solve that can show their steps, with --explain and --animate. */
#pragma once

#include "cli/animate.h"
#include "games/sudoku/logic/logic.h"

struct step_display {
    bool explain;
    struct animation animation;
};

/* Each of these writes its steps to stdout as it goes: as # comment lines, or as an animation on a
 * terminal. Call them from one thread, and write each puzzle's result before the next call. */

/* Takes logical steps until no technique applies. */
void show_logic_steps(struct step_display *display, struct sudoku_candidates *candidates,
                      uint64_t techniques);

/* Runs sudoku_backtrack. `solution` is set to the puzzle if there is no solution. */
uint64_t show_backtracking(struct step_display *display, const struct sudoku *puzzle,
                           uint64_t limit, struct sudoku *solution);
