/* One representative for all the disguises of a puzzle. */
#pragma once

#include "games/sudoku/grid.h"

/* The lexicographically smallest 9x9 puzzle, with a blank as 0, that this one becomes by
 * renumbering its digits, transposing it, and permuting its bands, its stacks, and the lines within
 * each. The givens may clash. Pencil marks are dropped. Thread-safe. */
struct sudoku sudoku_canonical(const struct sudoku *puzzle);
