/* Rows of cells, written as they come, in a form where users' text stays text. */
#pragma once

#include "base/text.h"

enum table_format { TABLE_TEXT, TABLE_CSV, TABLE_JSON, TABLE_HTML };
extern const char *const table_formats[]; /* "table", "csv", "json", "html", NULL */

struct table_column {
    const char *name;
    bool is_number; /* right-aligned, and bare in JSON, where an empty cell is null */
};

/* `columns` ends with {0} and outlives the table. JSON is an array of objects; HTML is one <table>
 * element. Text takes its widths from the first thousand rows, so memory does not grow. */
struct table *table_open(enum table_format format, const struct table_column *columns, FILE *out);
void table_cell(struct table *table, const char *format, ...) PRINTF_LIKE(2); /* rows end alone */
void table_close(struct table *table);
