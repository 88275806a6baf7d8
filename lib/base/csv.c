#include "base/csv.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

#include "base/decode.h"
#include "base/memory.h"
#include "base/parse.h"
#include "base/reader.h"

enum { TABLE_BYTES_MAX = 16 << 20 };

/* The context of libcsv's callbacks. */
struct destination {
    struct csv_row *row;
    struct csv_table *table; /* NULL when splitting one line */
    uint64_t line;
};

static void add_field(void *bytes, size_t length, void *context) {
    struct destination *destination = context;
    struct csv_row *row = destination->row;
    if (!row->count)
        row->line = destination->line;
    for (size_t i = 0; destination->table && i < length; i++)
        destination->line += ((const char *)bytes)[i] == '\n';
    char empty[] = "", *field = length ? trim(bytes) : empty, *decoded = NULL;
    if (field[0] == '=' && field[1] == '"' && ends_with(field + 2, "\"")) {
        field += 2;
        field[strlen(field) - 1] = '\0';
    }
    if (destination->table)
        field = decoded = decode_string(field, ENCODING_WINDOWS_1252);
    row->offsets = reserve(row->offsets, &row->capacity, row->count + 1, sizeof *row->offsets);
    row->offsets[row->count++] = row->bytes.length;
    text_add_bytes(&row->bytes, field, strlen(field) + 1);
    free(decoded);
}

static void end_row(int terminator, void *context) {
    struct destination *destination = context;
    struct csv_table *table = destination->table;
    struct csv_row *row = destination->row;
    destination->line += terminator == '\n';
    if (!table)
        return;
    if (row->bytes.length == row->count) { /* every field is empty */
        csv_row_free(row);
        return;
    }
    table->rows = reserve(table->rows, &table->capacity, table->count + 1, sizeof *table->rows);
    table->rows[table->count++] = *row;
    *row = (struct csv_row){0};
}

/* By default libcsv would also strip tabs, which may be the separator. */
static int is_space(unsigned char character) {
    return character == ' ';
}

/* Returns whether every quote is closed. Stray quotes inside a field are kept as text. */
static bool parse(const char *text, char separator, struct destination destination) {
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_delim(&parser, separator);
    csv_set_space_func(&parser, is_space);
    csv_parse(&parser, text, strlen(text), add_field, end_row, &destination);
    csv_set_opts(&parser, CSV_APPEND_NULL | CSV_STRICT | CSV_STRICT_FINI);
    const bool closed = csv_fini(&parser, add_field, end_row, &destination) == 0;
    if (!closed) {
        csv_set_opts(&parser, CSV_APPEND_NULL);
        csv_fini(&parser, add_field, NULL, &destination);
    }
    csv_free(&parser);
    return closed;
}

bool csv_split(struct csv_row *row, const char *line, char separator) {
    row->count = 0;
    text_truncate(&row->bytes, 0);
    return parse(line, separator, (struct destination){.row = row});
}

const char *csv_field(const struct csv_row *row, size_t column) {
    return column < row->count ? row->bytes.bytes + row->offsets[column] : "";
}

void csv_row_free(struct csv_row *row) {
    text_free(&row->bytes);
    free(row->offsets);
    *row = (struct csv_row){0};
}

static size_t count_rows_with(const char *text, char separator) {
    size_t rows = 0;
    for (bool quoted = false, counted = false; *text; text++) {
        quoted ^= *text == '"';
        if (!quoted && !counted && *text == separator) {
            rows++;
            counted = true;
        }
        if (!quoted && *text == '\n')
            counted = false;
    }
    return rows;
}

/* The separator that most rows contain. Names contain commas, so the comma loses a tie. */
static char find_separator(const char *text) {
    char best = ',';
    size_t most = 1;
    for (const char *separator = ",|;\t"; *separator; separator++) {
        const size_t rows = count_rows_with(text, *separator);
        if (rows >= most) {
            most = rows;
            best = *separator;
        }
    }
    return best;
}

bool csv_table_read(struct csv_table *table, const char *path, struct error *error) {
    struct text file = {0};
    *table = (struct csv_table){0};
    if (ends_with(path, ".xlsx") || ends_with(path, ".ods"))
        return fail(error, "%s: this is a spreadsheet's own file: save it as CSV", path);
    if (!read_text_file(path, TABLE_BYTES_MAX, &file, error))
        return false;
    const char *text = text_string(&file);
    if (starts_with(text, "sep=") && text[4] && text[5] == '\n') {
        table->separator = text[4];
        text += strlen("sep=,\n");
    } else {
        table->separator = find_separator(text);
    }
    struct csv_row row = {0};
    const struct destination destination = {
        .row = &row, .table = table, .line = text == text_string(&file) ? 1 : 2};
    const bool closed = parse(text, table->separator, destination);
    csv_row_free(&row);
    text_free(&file);
    if (!closed) {
        error_set(error, "%s: a quotation mark in row %zu is never closed", path, table->count + 1);
        csv_table_free(table);
    }
    return closed;
}

const char *csv_table_cell(const struct csv_table *table, size_t row, int column) {
    return column < 0 ? "" : csv_field(&table->rows[row], column);
}

void csv_table_free(struct csv_table *table) {
    for (size_t i = 0; i < table->count; i++)
        csv_row_free(&table->rows[i]);
    free(table->rows);
    *table = (struct csv_table){0};
}
