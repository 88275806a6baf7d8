/* Solving a Sudoku, as a task for scripts. Its question is a struct sudoku. */
#pragma once

#include "core/task.h"
#include "games/sudoku/sudoku.h"

extern const struct task sudoku_solve_task;

/* Makes a grid of a script's answer, if that is right. */
bool sudoku_take_answer(const struct sudoku *puzzle, const struct answer *answer,
                        struct sudoku *solution, struct error *error);

/* Shows a struct sudoku to a script, as rows of digits. */
void sudoku_view_rows(const void *grid, struct observer *out);
