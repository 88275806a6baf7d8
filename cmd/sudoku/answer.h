/* What sudoku-solve was asked to do, and the line that it writes for one puzzle. */
#pragma once

#include "cli/cli.h"
#include "core/player.h"
#include "games/sudoku/grid.h"
#include "players/lua/script.h"

enum sudoku_method { SUDOKU_BY_FAST, SUDOKU_BY_RECURSE, SUDOKU_BY_RULES, SUDOKU_BY_SCRIPT };

struct sudoku_solving {
    int method;
    bool unique, count;
    uint64_t limit; /* of a count */
    int side;
    uint64_t jobs;
    struct script script;
    struct limits limits;
    uint64_t seed;
};

/* What some puzzles in a row came to. */
struct sudoku_answers {
    struct text lines;
    struct text log; /* what a script printed */
    enum cli_status status;
    bool reached_limit;
};

/* How many solutions a search must look for. */
uint64_t sudoku_solutions_wanted(const struct sudoku_solving *solving);

/* Solves a puzzle, and adds its line. Any thread may call these. */
void sudoku_answer(const struct sudoku_solving *solving, const struct sudoku *puzzle,
                   struct sudoku_answers *answers);

/* Adds the line for a search that has been made. */
void sudoku_answer_search(const struct sudoku_solving *solving, const struct sudoku *puzzle,
                          uint64_t count, const struct sudoku *solution,
                          struct sudoku_answers *answers);

/* Adds `grid TAB reason`, or `? TAB reason` if the grid is NULL. */
void sudoku_answer_failure(const struct sudoku *grid, const char *reason, enum cli_status status,
                           struct sudoku_answers *answers);
