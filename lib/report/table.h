/* A streaming table writer for text, CSV, JSON and HTML. Every cell is escaped for its format. */
#pragma once

#include "base/text.h"

enum table_format { TABLE_TEXT, TABLE_CSV, TABLE_JSON, TABLE_HTML };
extern const char *const table_formats[]; /* "table", "csv", "json", "html", NULL */

struct table_column {
    const char *name;
    bool is_number; /* right-aligned; unquoted in JSON, where an empty cell is null */
};

/* `columns` ends with {0} and must outlive the table. JSON is an array of objects, and HTML is a
 * table for a page. Text buffers and measures only its first 1000 rows, so memory use is bounded.
 */
struct table *table_open(enum table_format format, const struct table_column *columns, FILE *out);

/* Adds the next cell. A row ends after its last column. */
void table_cell(struct table *table, const char *format, ...) PRINTF_LIKE(2);
void table_close(struct table *table);
