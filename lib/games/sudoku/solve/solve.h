/* Solving and counting by search, for every size. Any thread may call these. */
#pragma once

#include "games/sudoku/grid.h"

/* Counts the solutions, stopping at `limit` (1 or more). If there is one and `solution` is not
 * NULL, the first goes there; it may be the puzzle itself. Clashing givens count as none.
 * Which solution is first does not depend on the machine. */
uint64_t sudoku_solve(const struct sudoku *puzzle, uint64_t limit, struct sudoku *solution);

/* Says what is wrong with a puzzle that has no solution, or several. */
void sudoku_explain_count(const struct sudoku *puzzle, uint64_t count, struct error *error);

/* How many solutions a puzzle has: 0, 1, or 2 for several. Unless it is 1, the error tells what is
 * wrong. `solution` may be NULL. */
int sudoku_examine(const struct sudoku *puzzle, struct sudoku *solution, struct error *error);

enum sudoku_solvability { SUDOKU_NO, SUDOKU_YES, SUDOKU_UNKNOWN };

/* Whether the puzzle has a solution. Above 9x9 a search can take very long, so there it gives up
 * after `effort` dead ends, at the same point on every machine. */
enum sudoku_solvability sudoku_solve_within(const struct sudoku *puzzle, uint64_t effort,
                                            struct sudoku *solution);

/* The same, for a solution in which the blank `cell` does not hold `digit`. To a generator that has
 * just taken that digit out, SUDOKU_NO means that the puzzle still has one solution; this is
 * quicker than counting to 2. */
enum sudoku_solvability sudoku_solvable_without(const struct sudoku *puzzle, int cell, int digit,
                                                uint64_t effort);
