/* The written forms of a Sudoku. sudoku_read reads each of them back. */
#pragma once

#include "games/sudoku/grid.h"

enum sudoku_format {
    SUDOKU_FORMAT_LINE,
    SUDOKU_FORMAT_GRID,
    SUDOKU_FORMAT_UNICODE,
    SUDOKU_FORMAT_CSV,
    SUDOKU_FORMAT_JSON,
    SUDOKU_FORMATS
};
#define SUDOKU_FORMAT_NAMES "line", "grid", "unicode", "csv", "json"

/* Adds the grid, ending with a newline. */
void sudoku_write(const struct sudoku *grid, enum sudoku_format format, struct text *out);

/* What goes between two grids: an empty line if each takes several, else nothing. */
const char *sudoku_format_gap(enum sudoku_format format);
