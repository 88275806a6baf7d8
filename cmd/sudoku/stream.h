/* The body of sudoku-solve: reads puzzles in batches, solves them on threads, writes in order. */
#pragma once

#include "cmd/sudoku/answer.h"

/* Returns whether any count reached the limit. */
bool sudoku_solve_files(const struct sudoku_solving *solving, struct cli_operands files);
