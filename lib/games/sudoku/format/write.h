/* The text formats of a Sudoku. sudoku_read can read each of them. */
#pragma once

#include "games/sudoku/grid.h"

enum sudoku_format {
    SUDOKU_FORMAT_LINE,
    SUDOKU_FORMAT_GRID,
    SUDOKU_FORMAT_UNICODE,
    SUDOKU_FORMAT_CSV,
    SUDOKU_FORMAT_JSON,
    SUDOKU_FORMAT_MARKS, /* a line, of 729 characters if the puzzle has pencil marks */
    SUDOKU_FORMATS
};
#define SUDOKU_FORMAT_NAMES "line", "grid", "unicode", "csv", "json", "marks"

/* Appends the grid, ending with a newline. */
void sudoku_write(const struct sudoku *grid, enum sudoku_format format, struct text *out);
void sudoku_write_classic(const struct sudoku_classic *solution, struct text *out); /* bulk.c */

/* SUDOKU_FORMAT_MARKS without the newline, as the first column of a tool's line. */
void sudoku_write_column(const struct sudoku *grid, struct text *out);

/* The separator between two grids: a blank line for a multi-line format, else nothing. */
const char *sudoku_format_gap(enum sudoku_format format);
