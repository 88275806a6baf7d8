/* Solving and counting solutions by search, for every size. All of these are thread-safe. */
#pragma once

#include "games/sudoku/grid.h"

/* Counts the solutions, stopping at `limit` (1 or more). The first is stored in `solution`, which
 * may be NULL but not the puzzle itself. A puzzle whose givens clash has none. The first solution
 * is the same on every machine. */
uint64_t sudoku_solve(const struct sudoku *puzzle, uint64_t limit, struct sudoku *solution);

/* Sets the error for a puzzle that has no solution, or several. */
void sudoku_explain_count(const struct sudoku *puzzle, uint64_t count, struct error *error);

/* Returns the number of solutions, or 2 for several. Sets the error unless that is 1. */
int sudoku_solve_unique(const struct sudoku *puzzle, struct sudoku *solution, struct error *error);

/* Removes the pencil marks, for a use that cannot keep them. Fails if that would change the
 * puzzle's solutions. */
bool sudoku_drop_marks(struct sudoku *puzzle, struct error *error);

/* The same, and fails too if the puzzle has no solution. */
bool sudoku_check_solvable(struct sudoku *puzzle, struct error *error);

/* Whether the answer is a solution of the puzzle. The error names the first wrong cell. */
bool sudoku_check_answer(const struct sudoku *puzzle, const struct sudoku *answer,
                         struct error *error);

struct sudoku_search {
    const struct sudoku *puzzle;
    struct sudoku_candidate banned; /* a digit that the cell may not hold; SUDOKU_BLANK for none */
    uint64_t limit;                 /* stop at this many solutions */
    uint64_t max_conflicts;         /* CDCL gives up after this many conflicts without a solution */
    struct sudoku *solution;        /* gets the first solution; may be NULL */
    uint64_t count;                 /* the result */

    /* If set, this is called with every solution. Returning false ends the search. */
    bool (*each_solution)(const struct sudoku *solution);
};

enum sudoku_solvability { SUDOKU_NO, SUDOKU_YES, SUDOKU_UNKNOWN };

/* sudoku_solve with all its options. Only a search above 9x9, which can take very long, gives up,
 * and it does so at the same point on every machine. */
enum sudoku_solvability sudoku_search(struct sudoku_search *search);

/* bands.c: for 9x9 only. Very fast, but on a sparse grid it can spend minutes in a subtree that has
 * no solution. Returns false if it gave up. */
bool sudoku_search_bands(struct sudoku_search *search);

/* cdcl.c: for any size. Slower per node, but it learns from each conflict. False if it gave up. */
bool sudoku_search_cdcl(struct sudoku_search *search);

/* The six ways to match three lines with three boxes, as a digit must within a band or stack. */
enum { TRIAD_PERMUTATIONS = 6 };
static const uint8_t triad_permutations[TRIAD_PERMUTATIONS][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                                                  {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};

/* simd_batch.c: sudoku_solve for many 9x9 puzzles, one in each SIMD lane. A puzzle's result depends
 * neither on the other puzzles nor on the machine. Its solution is valid only if its count is 1. */
void sudoku_solve_batch(const struct sudoku_classic *puzzles, size_t puzzle_count, uint64_t limit,
                        struct sudoku_classic *solutions, uint64_t *counts);

/* simd_lone.c: one 9x9 puzzle in all the lanes. Solving counts up to two solutions, and stores any
 * of them. Both return false if they gave up. */
bool sudoku_solve_lanes(const struct sudoku_classic *puzzle, struct sudoku_classic *solution,
                        uint64_t *count);
bool sudoku_count_lanes(const struct sudoku_classic *puzzle, uint64_t limit, uint64_t *count);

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
