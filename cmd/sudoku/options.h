/* Values that the Sudoku tools' options take. */
#pragma once

#include "cli/options.h"
#include "games/sudoku/logic/logic.h"

struct cli_option cli_sudoku_size_option(int *side); /* -z, for a tool that reads puzzles */

struct cli_value cli_sudoku_side(int *side);
struct cli_value cli_sudoku_techniques(uint64_t *techniques);

/* "3.2-4.4", "7-", "-2.3" or "5.6". */
struct cli_value cli_sudoku_range(struct sudoku_range *range);
