/* The parts of sudoku-solve that show their working: -a rules, --explain and --animate. */
#pragma once

#include "cli/options.h"
#include "games/sudoku/grid.h"

/* The rows of --techniques, --explain, --animate and --speed, for cli_include. */
const struct cli_option *sudoku_steps_options(void);

/* Whether --explain or --animate was given. Then the two solvers below write to stdout as they go,
 * in # comment lines unless they animate on a terminal: so call them from one thread, and write
 * each puzzle's result before starting the next. Otherwise any thread may call them. */
bool sudoku_steps_shown(void);

/* Whether --techniques was given, which only -a rules can honour. */
bool sudoku_steps_limited(void);

/* -a rules. `reached` is the solution, or on failure the grid as far as it got; the error says why
 * it stopped: clashing givens, no solution, several solutions, or no technique that applies. */
bool sudoku_steps_rules(const struct sudoku *puzzle, struct sudoku *reached, struct error *error);

/* -a recurse: sudoku_backtrack, shown if that was asked for. */
uint64_t sudoku_steps_recurse(const struct sudoku *puzzle, uint64_t limit, struct sudoku *solution);
