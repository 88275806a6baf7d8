/* Indented JSON gives each cell of a list a line of its own. This joins them into one line. */
#pragma once

#include "games/sudoku/grid.h"

/* Start one as {0}. */
struct sudoku_list {
    bool is_open;
    uint64_t closing_line; /* kept, since a line may be put back and read again */
    size_t length;
    char cells[sizeof "25" * (SUDOKU_CELLS_MAX + 1)];
};

/* What to read in place of a line: NULL for a cell of an open list, all those cells for the bracket
 * that closes it, and otherwise the line itself. */
const char *sudoku_list_join(struct sudoku_list *list, const char *line, uint64_t line_number);
