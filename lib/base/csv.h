/* Delimited text as spreadsheets export it (RFC 4180), parsed by libcsv. Fields lose their quotes,
 * the white space around them, and the ="007" wrapper that preserves leading zeros. */
#pragma once

#include "base/text.h"

/* A zeroed row is empty. */
struct csv_row {
    struct text bytes; /* the fields, each followed by a NUL */
    size_t *offsets;
    size_t count, capacity;
    uint64_t line; /* in a table, the line of the file on which the row starts */
};

/* Replaces the row's fields with those of one line, reusing the row's memory. A blank line has no
 * fields. Returns false if a quote is never closed; the last field then runs to the line's end. */
bool csv_split(struct csv_row *row, const char *line, char separator);
const char *csv_field(const struct csv_row *row, size_t column); /* "" if there is none */
void csv_row_free(struct csv_row *row);

struct csv_table {
    struct csv_row *rows;
    size_t count, capacity;
    char separator;
};

/* Reads a whole file, in UTF-8, UTF-16 or Windows-1252, and omits its empty rows. The separator is
 * given by a first line such as "sep=;", or else is the commonest of tab, ';', '|' and ','. */
bool csv_table_read(struct csv_table *table, const char *path, struct error *error);
const char *csv_table_cell(const struct csv_table *table, size_t row, int column); /* or "" */
void csv_table_free(struct csv_table *table);
