/* Parts a line of ASCII into cells, for row.c to judge. */
#pragma once

#include "games/sudoku/format/row.h"

#define WORD_SEPARATORS " \t,;|!:/\"'[](){}"

enum { UNKNOWN_SYMBOL = '?' }; /* stands for what is no symbol at all */

struct span {
    const char *text;
    size_t length;
};

/* Steps past the next word. False if none starts before `end`. */
bool row_next_word(const char **cursor, const char *end, struct span *word);

/* With what a spreadsheet saves for a formula that failed, such as #N/A. */
bool row_starts_with_error(const char *text);

void row_clear(struct sudoku_row *row);
void row_add_word(struct sudoku_row *row, struct span word); /* a cell for each character */

/* Fills the row with the line's cells. Returns whether they stand in fields. */
bool row_scan_cells(char *line, struct sudoku_row *row);
