/* Solving and counting solutions by search, for every size. All of these are thread-safe. */
#pragma once

#include "games/sudoku/grid.h"

/* Counts the solutions, stopping at `limit` (1 or more). The first is stored in `solution`, which
 * may be NULL or the puzzle itself. A puzzle whose givens clash has none. The first solution is the
 * same on every machine. */
uint64_t sudoku_solve(const struct sudoku *puzzle, uint64_t limit, struct sudoku *solution);

/* Sets the error for a puzzle that has no solution, or several. */
void sudoku_explain_count(const struct sudoku *puzzle, uint64_t count, struct error *error);

/* Returns the number of solutions, or 2 for several. Sets the error unless that is 1. */
int sudoku_solve_unique(const struct sudoku *puzzle, struct sudoku *solution, struct error *error);

enum sudoku_solvability { SUDOKU_NO, SUDOKU_YES, SUDOKU_UNKNOWN };

/* Whether the puzzle has a solution. Above 9x9 a search can take very long, so there it gives up
 * after `max_conflicts` conflicts, at the same point on every machine. */
enum sudoku_solvability sudoku_solve_within(const struct sudoku *puzzle, uint64_t max_conflicts,
                                            struct sudoku *solution);

/* The same, for a solution in which the blank `cell` does not hold `digit`. If a generator has just
 * removed that given, SUDOKU_NO means that the solution is still unique. This test is faster than
 * counting to 2. */
enum sudoku_solvability sudoku_solvable_without(const struct sudoku *puzzle, int cell, int digit,
                                                uint64_t max_conflicts);

/* check.c: whether the answer is a solution of the puzzle. The error names the first wrong cell. */
bool sudoku_check_answer(const struct sudoku *puzzle, const struct sudoku *answer,
                         struct error *error);

/* simd_batch.c: sudoku_solve for many 9x9 puzzles, one in each SIMD lane. A puzzle's result depends
 * neither on the other puzzles nor on the machine. */
void sudoku_solve_batch(const struct sudoku_classic *puzzles, size_t puzzle_count, uint64_t limit,
                        struct sudoku_classic *solutions, uint64_t *counts);

enum sudoku_action { SUDOKU_TRY, SUDOKU_BACKTRACK };

/* Called after each action of sudoku_backtrack. Returning false ends the search. */
struct sudoku_listener {
    bool (*notify)(void *context, const struct sudoku *grid, enum sudoku_action action, int cell,
                   int digit);
    void *context;
};

/* backtrack.c: sudoku_solve by plain recursive backtracking. The listener may be NULL. */
uint64_t sudoku_backtrack(const struct sudoku *puzzle, uint64_t limit, struct sudoku *solution,
                          const struct sudoku_listener *listener);
