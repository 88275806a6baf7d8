/* A spreadsheet's export: cells between commas, semicolons or tabs. */
#pragma once

#include "base/error.h"

#include <stddef.h>

struct sheet_row {
    char **cells;
    size_t count, capacity;
};

/* Start one as {0}. Rows with nothing in them are left out. */
struct sheet {
    struct sheet_row *rows;
    size_t count, capacity;
    char separator;
};

bool sheet_read(struct sheet *sheet, const char *path, struct error *error);
const char *sheet_cell(const struct sheet *sheet, size_t row, int column); /* "" if there is none */
void sheet_free(struct sheet *sheet);
