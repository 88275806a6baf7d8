/* The written forms of a Sudoku. sudoku_read reads each of them back. */
#pragma once

#include "games/sudoku/sudoku.h"

enum sudoku_form {
    SUDOKU_FORM_LINE,
    SUDOKU_FORM_GRID,
    SUDOKU_FORM_UNICODE,
    SUDOKU_FORM_CSV,
    SUDOKU_FORM_JSON,
    SUDOKU_FORMS
};
#define SUDOKU_FORM_NAMES "line", "grid", "unicode", "csv", "json"

/* Adds the grid, ending with a newline. */
void sudoku_write(const struct sudoku *grid, enum sudoku_form form, struct text *out);

/* What goes between two grids: an empty line if each takes several, else nothing. */
const char *sudoku_form_gap(enum sudoku_form form);
