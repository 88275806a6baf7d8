/* Indented JSON puts each cell of a list on its own line. This joins them into one line. */
#pragma once

#include "games/sudoku/grid.h"

/* A zeroed list is closed and empty. */
struct sudoku_json_list {
    bool is_open;
    uint64_t closing_line; /* remembered, because that line may be read twice */
    size_t length;
    char cells[sizeof "25" * (SUDOKU_CELLS_MAX + 1)];
};

/* Returns the text to parse in place of a line: NULL for a cell of an open list, all of the cells
 * for the closing bracket, and otherwise the line itself. */
const char *sudoku_json_list_join(struct sudoku_json_list *list, const char *line,
                                  uint64_t line_number);
