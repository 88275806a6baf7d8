/* A small CSV file that a teacher types, whose columns are known by their headings. */
#pragma once

#include "base/csv.h"
#include "grade/status.h"

enum { HEADED_CSV_COLUMNS_MAX = 8 };

struct headed_csv {
    /* The first `required` headings are alternatives, of which the file must have one. */
    const char *const *headings; /* NULL-terminated, in lower case */
    int required;

    /* Called with the column's presence, and then with each row's cells, both in the order of the
     * headings. An absent column's cells are "". The reader adds the file and line to an error. */
    bool (*check_columns)(const bool *is_present, struct error *error);
    bool (*read_row)(void *context, const char *const *cells, struct error *error);
    void *context;

    grade_warning_handler *warn; /* is told of other columns; may be NULL */
};

/* Skips titles above the headings, repeated headings, and lines that are only a # comment. */
bool headed_csv_read(const struct headed_csv *format, const char *path, struct error *error);
