/* Splits a line of ASCII into cells, for row.c to classify. */
#pragma once

#include "games/sudoku/format/row.h"

#define ROW_WORD_SEPARATORS " \t,;|!:/\"'[](){}"

enum { ROW_UNKNOWN_SYMBOL = '?' }; /* replaces anything that is not a symbol */

struct row_word {
    const char *text;
    size_t length;
};

/* Steps past the next word. False if none starts before `end`. */
bool row_next_word(const char **cursor, const char *end, struct row_word *word);

/* Whether the text starts with a spreadsheet error, such as #N/A. */
bool row_starts_with_error(const char *text);

void row_clear(struct sudoku_row *row);
void row_add_word(struct sudoku_row *row, struct row_word word); /* a cell for each character */

/* Fills the row with the line's cells. Returns whether they were delimited fields. */
bool row_scan_cells(char *line, struct sudoku_row *row);
