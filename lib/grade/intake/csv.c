#include "grade/intake/csv.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/reader.h"
#include "grade/intake/paths.h"

enum { SHEET_BYTES_MAX = 16 << 20 };

struct parsing {
    struct sheet *sheet;
    struct sheet_row row;
    bool filled;
};

static void free_row(struct sheet_row *row) {
    while (row->count)
        free(row->cells[--row->count]);
    free(row->cells);
}

static void add_cell(void *bytes, size_t length, void *context) {
    struct parsing *parsing = context;
    struct sheet_row *row = &parsing->row;
    char *raw = duplicate(length ? bytes : "", length), *cell = trim(raw);
    /* ="007" is how a spreadsheet is made to keep leading zeros. */
    if (starts_with(cell, "=\"") && strlen(cell) > 2 && ends_with(cell, "\"")) {
        cell[strlen(cell) - 1] = '\0';
        cell += 2;
    }
    row->cells = reserve(row->cells, &row->capacity, row->count + 1, sizeof *row->cells);
    row->cells[row->count++] = name_in_unicode(cell, "WINDOWS-1252");
    parsing->filled |= *cell != '\0';
    free(raw);
}

static void add_row(int ending, void *context) {
    struct parsing *parsing = context;
    struct sheet *sheet = parsing->sheet;
    (void)ending;
    if (parsing->filled) {
        sheet->rows = reserve(sheet->rows, &sheet->capacity, sheet->count + 1, sizeof *sheet->rows);
        sheet->rows[sheet->count++] = parsing->row;
    } else {
        free_row(&parsing->row);
    }
    *parsing = (struct parsing){sheet};
}

/* The one that most lines hold outside quotes. Names hold commas, so a comma loses a tie. */
static char find_separator(const char *text) {
    static const char separators[] = "\t;|,";
    size_t lines[sizeof separators] = {0}, best = sizeof separators - 2;
    unsigned seen = 0;
    for (bool quoted = false; *text; text++) {
        const char *separator = strchr(separators, *text);
        quoted ^= *text == '"';
        if (!quoted && separator && !(seen >> (separator - separators) & 1)) {
            seen |= 1u << (separator - separators);
            lines[separator - separators]++;
        }
        seen = *text == '\n' && !quoted ? 0 : seen;
    }
    for (size_t i = best; i-- > 0;)
        if (lines[i] && lines[i] >= lines[best])
            best = i;
    return separators[best];
}

static int is_space(unsigned char character) {
    return character == ' ';
}

static bool parse(struct sheet *sheet, const char *text) {
    struct parsing parsing = {sheet};
    struct csv_parser parser;
    if (starts_with(text, "sep=") && text[4] && text[5] == '\n') {
        sheet->separator = text[4];
        text += strlen("sep=,\n");
    } else {
        sheet->separator = find_separator(text);
    }
    csv_init(&parser, 0);
    csv_set_delim(&parser, sheet->separator);
    csv_set_space_func(&parser, is_space);
    csv_parse(&parser, text, strlen(text), add_cell, add_row, &parsing);
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    const bool closed = csv_fini(&parser, add_cell, add_row, &parsing) == 0;
    free_row(&parsing.row);
    csv_free(&parser);
    return closed;
}

bool sheet_read(struct sheet *sheet, const char *path, struct error *error) {
    struct text text = {0};
    if (ends_with(path, ".xlsx") || ends_with(path, ".ods"))
        return fail(error, "%s: this is a spreadsheet's own file: save it as CSV", path);
    if (!read_text_file(path, SHEET_BYTES_MAX, &text, error))
        return false;
    const bool good =
        parse(sheet, text_string(&text)) ||
        fail(error, "%s: a quotation mark in row %zu is never closed", path, sheet->count + 1);
    text_free(&text);
    if (!good)
        sheet_free(sheet);
    return good;
}

const char *sheet_cell(const struct sheet *sheet, size_t row, int column) {
    return column >= 0 && (size_t)column < sheet->rows[row].count ? sheet->rows[row].cells[column]
                                                                  : "";
}

void sheet_free(struct sheet *sheet) {
    while (sheet->count)
        free_row(&sheet->rows[--sheet->count]);
    free(sheet->rows);
    *sheet = (struct sheet){0};
}
