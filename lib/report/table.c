#include "report/table.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/unicode.h"
#include "report/escape.h"
#include "report/page.h"

enum { ROWS_MEASURED = 1000, GAP = 2 };

const char *const table_formats[] = {"table", "csv", "json", "html", NULL};

/* The text that surrounds the rows of each format. */
static const struct {
    const char *start, *row_end, *end;
} syntax[] = {
    [TABLE_TEXT] = {.start = "", .row_end = "\n", .end = ""},
    [TABLE_CSV] = {.start = "", .row_end = "\n", .end = ""},
    [TABLE_JSON] = {.start = "[", .row_end = "}", .end = "\n]\n"},
    [TABLE_HTML] = {.start = "<div class=\"table\"><table>\n<thead>",
                    .row_end = "</tr>\n",
                    .end = "</table></div>\n"},
};

struct table {
    enum table_format format;
    const struct table_column *columns;
    size_t column_count, cell_count;
    FILE *out;
    struct text row;
    struct text pending; /* NUL-terminated text cells, buffered while widths are measured */
    size_t *widths;
};

static void end_row(struct table *table) {
    text_add(&table->row, syntax[table->format].row_end);
    text_write(&table->row, table->out);
    text_truncate(&table->row, 0);
}

static void flush_pending(struct table *table) {
    struct text *row = &table->row;
    size_t column = 0;
    for (size_t at = 0; at < table->pending.length; at += strlen(table->pending.bytes + at) + 1) {
        const char *cell = table->pending.bytes + at;
        const size_t padding = table->widths[column] - unicode_width(cell);
        text_repeat(row, ' ', table->columns[column].is_number ? padding : 0);
        text_add(row, cell);
        text_repeat(row, ' ', GAP + (table->columns[column].is_number ? 0 : padding));
        if (++column < table->column_count)
            continue;
        while (row->length && row->bytes[row->length - 1] == ' ')
            text_truncate(row, row->length - 1);
        end_row(table);
        column = 0;
    }
    text_truncate(&table->pending, 0);
}

static void add_text_cell(struct table *table, size_t column, const char *cell) {
    const size_t start = table->pending.length;
    text_add_printable(&table->pending, cell, strlen(cell), "");
    text_add_char(&table->pending, '\0');
    const size_t width = unicode_width(table->pending.bytes + start);
    table->widths[column] = MAX(table->widths[column], width);
    if (column + 1 == table->column_count &&
        table->cell_count / table->column_count >= ROWS_MEASURED)
        flush_pending(table);
}

/* JSON requires digits on both sides of a decimal point, and forbids leading zeros. */
static bool is_json_number(const char *cell) {
    cell += *cell == '-' || *cell == '+';
    const size_t whole = strspn(cell, "0123456789");
    const size_t fraction = cell[whole] == '.' ? strspn(cell + whole + 1, "0123456789") : 0;
    return whole && (*cell != '0' || whole == 1) && !cell[whole + (fraction ? fraction + 1 : 0)];
}

static void add_json_cell(struct table *table, size_t column, const char *cell) {
    struct text *row = &table->row;
    text_add(row, table->cell_count ? "," : "");
    text_add(row, column ? " " : "\n  {");
    escape_json(row, table->columns[column].name);
    text_add(row, ": ");
    if (table->columns[column].is_number && (!*cell || is_json_number(cell)))
        text_add(row, *cell ? cell + (*cell == '+') : "null");
    else
        escape_json(row, cell);
}

static void add_cell(struct table *table, size_t column, const char *cell, const char *tag) {
    struct text *row = &table->row;
    switch (table->format) {
    case TABLE_TEXT:
        add_text_cell(table, column, cell);
        return;
    case TABLE_CSV:
        text_add(row, column ? "," : "");
        escape_csv(row, cell);
        break;
    case TABLE_JSON:
        add_json_cell(table, column, cell);
        break;
    case TABLE_HTML:
        text_printf(row, "%s<%s%s", column ? "" : "<tr>", tag,
                    table->columns[column].is_number ? " class=\"number\"" : "");
        if (strcmp(tag, "td") == 0)
            page_add(row, " data-label=\"%\"", table->columns[column].name);
        page_add(row, ">%</%>", cell, tag);
        break;
    }
    if (column + 1 == table->column_count)
        end_row(table);
}

struct table *table_open(enum table_format format, const struct table_column *columns, FILE *out) {
    struct table *table = allocate(1, sizeof *table);
    *table = (struct table){.format = format, .columns = columns, .out = out};
    while (columns[table->column_count].name)
        table->column_count++;
    table->widths = allocate(table->column_count, sizeof *table->widths);
    fputs(syntax[format].start, out);
    for (size_t i = 0; format != TABLE_JSON && i < table->column_count; i++)
        add_cell(table, i, columns[i].name, "th");
    if (format == TABLE_HTML)
        fputs("<tbody>\n", out);
    return table;
}

void table_cell(struct table *table, const char *format, ...) {
    char *cell;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&cell, format, arguments);
    va_end(arguments);
    if (length < 0)
        memory_exhausted();
    add_cell(table, table->cell_count % table->column_count, cell, "td");
    table->cell_count++;
    free(cell);
}

void table_close(struct table *table) {
    flush_pending(table);
    fputs(syntax[table->format].end, table->out);
    text_free(&table->row);
    text_free(&table->pending);
    free(table->widths);
    free(table);
}
