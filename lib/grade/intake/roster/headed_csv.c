#include "grade/intake/roster/headed_csv.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "grade/intake/roster/name_index.h"

enum { TITLE_ROWS_MAX = 10 };

/* Which of the format's headings the cell is, ignoring case and punctuation, or -1. */
static int find_heading(const struct headed_csv *format, const char *cell) {
    char *key = name_key(cell, NAME_LETTERS);
    const int index = find_word(key, format->headings);
    free(key);
    return index;
}

static bool has_required_heading(const struct headed_csv *format, const struct csv_row *row) {
    for (size_t i = 0; i < row->count; i++) {
        const int index = find_heading(format, csv_field(row, i));
        if (index >= 0 && index < format->required)
            return true;
    }
    return false;
}

/* Sets the column of each of the format's headings, or -1. */
static bool read_headings(const struct headed_csv *format, const struct csv_row *row,
                          const char *path, int *columns, struct error *error) {
    bool is_present[HEADED_CSV_COLUMNS_MAX] = {0};
    for (size_t i = 0; i < row->count; i++) {
        const char *cell = csv_field(row, i);
        const int index = find_heading(format, cell);
        if (index >= 0 && is_present[index])
            return fail(error, "there are two columns '%s'", format->headings[index]);
        if (index >= 0) {
            is_present[index] = true;
            columns[index] = (int)i;
        } else if (*cell && format->warn) {
            format->warn("%s: skipped the column '%.80s'", path, cell);
        }
    }
    return format->check_columns(is_present, error);
}

static bool is_skipped(const struct csv_row *row, const struct csv_row *headings) {
    const char *first = csv_field(row, 0);
    if (starts_comment(first) && row->bytes.length == strlen(first) + row->count)
        return true;
    return row->bytes.length == headings->bytes.length &&
           memcmp(row->bytes.bytes, headings->bytes.bytes, row->bytes.length) == 0;
}

/* A cell with no heading is usually the rest of an unquoted "2,5", which must not be read as 2. */
static bool read_row(const struct headed_csv *format, const struct csv_row *row,
                     const struct csv_row *headings, const int *columns, struct error *error) {
    for (size_t i = 0; i < row->count; i++)
        if (*csv_field(row, i) && !*csv_field(headings, i))
            return fail(error, "'%.40s' is under no heading: quote any cell that has a comma",
                        csv_field(row, i));
    const char *cells[HEADED_CSV_COLUMNS_MAX];
    for (int i = 0; i < HEADED_CSV_COLUMNS_MAX; i++)
        cells[i] = columns[i] < 0 ? "" : csv_field(row, columns[i]);
    return format->read_row(format->context, cells, error);
}

/* On an error, *at is the row that has it. */
static bool read_rows(const struct headed_csv *format, const struct csv_table *table,
                      const char *path, size_t *at, struct error *error) {
    const size_t limit = MIN(table->count, TITLE_ROWS_MAX);
    while (*at < limit && !has_required_heading(format, &table->rows[*at]))
        ++*at;
    if (*at == limit) {
        *at = 0;
        error_set(error, "the first line must name the columns, and has no '%s'",
                  format->headings[0]);
        for (int i = 1; i < format->required; i++)
            error_set(error, "%s or '%s'", error->cause, format->headings[i]);
        return false;
    }
    const struct csv_row *headings = &table->rows[*at];
    int columns[HEADED_CSV_COLUMNS_MAX];
    for (int i = 0; i < HEADED_CSV_COLUMNS_MAX; i++)
        columns[i] = -1;
    if (!read_headings(format, headings, path, columns, error))
        return false;
    while (++*at < table->count) {
        const struct csv_row *row = &table->rows[*at];
        if (!is_skipped(row, headings) && !read_row(format, row, headings, columns, error))
            return false;
    }
    return true;
}

bool headed_csv_read(const struct headed_csv *format, const char *path, struct error *error) {
    struct csv_table table;
    if (!csv_table_read(&table, path, error))
        return false;
    size_t at = 0;
    const bool ok = read_rows(format, &table, path, &at, error);
    if (!ok)
        error_locate(error, path, table.count ? table.rows[at].line : 0);
    csv_table_free(&table);
    return ok;
}
