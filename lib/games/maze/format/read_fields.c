/* Tiles as CSV, or parted by spaces, or as lists in brackets. */
#include <csv.h>
#include <ctype.h>
#include <string.h>

#include "games/maze/format/text_grid.h"

struct field_row {
    struct text tiles;
    size_t bad_column; /* of the first field that is no tile, from 1; else 0 */
};

/* The one tile that a field stands for, or 0. A spreadsheet or NumPy writes 1 as 1.0 or 1.000e+00.
 */
static char tile_in(const char *field) {
    if (!field[0] || !field[1])
        return field[0] ? field[0] : ' ';
    if (field[0] == '\'' && field[2] == '\'' && !field[3])
        return field[1];
    const bool is_digit = isdigit((unsigned char)field[0]) && strchr(".,eE", field[1]) &&
                          !field[2 + strspn(field + 2, "0eE+")];
    return is_digit ? field[0] : '\0';
}

static void add_field(void *field, size_t length, void *context) {
    struct field_row *fields_out = context;
    const char tile = length ? tile_in(field) : ' ';
    text_add_char(&fields_out->tiles, tile);
    if (!tile && !fields_out->bad_column)
        fields_out->bad_column = fields_out->tiles.length;
}

/* Spaces part the tiles if every row then has equally many, and the floor is something else. */
static bool is_spaced(const struct text_grid *grid) {
    size_t fields = 0;
    bool has_floor = false;
    for (size_t row = 0; row < grid->count; row++) {
        const char *text = text_grid_row(grid, row);
        size_t count = 0;
        for (char word[32]; scan_word(&text, "[]", word, sizeof word); count++) {
            if (!tile_in(word))
                return false;
            has_floor |= strchr(".0O_-", tile_in(word)) != NULL;
        }
        if (strcmp(text_grid_row(grid, row), "=") != 0 && fields && count != fields)
            return false;
        fields = fields ? fields : count;
    }
    return fields > 1 && has_floor;
}

static char separator_of(const struct text_grid *grid) {
    for (const char *separator = "\t;,"; *separator; separator++) {
        const char *found = strchr(skip_space(text_grid_row(grid, 0)), *separator);
        if (found && (*separator != '\t' || *skip_space(found) || grid->count == 1))
            return *separator;
    }
    return is_spaced(grid) ? ' ' : '\0';
}

static void join_row(char *text, struct csv_parser *parser, struct field_row *fields_out) {
    text += strspn(text, " [");
    text[strcspn(text, "]")] = '\0';
    if (csv_get_delim(parser) == ' ') {
        const char *at = text;
        for (char word[32]; scan_word(&at, "", word, sizeof word);)
            add_field(word, strlen(word), fields_out);
    } else {
        csv_parse(parser, text, strlen(text), add_field, NULL, fields_out);
        csv_fini(parser, add_field, NULL, fields_out);
    }
}

bool text_grid_join_fields(struct text_grid *grid, struct error *error) {
    const char separator = separator_of(grid);
    struct csv_parser parser;
    struct field_row fields_out = {0};
    csv_init(&parser, CSV_APPEND_NULL);
    csv_set_delim(&parser, separator);
    size_t row = 0;
    for (; row < grid->count && !fields_out.bad_column; row++) {
        char *text = text_grid_row(grid, row);
        size_t length = grid->rows[row].length;
        if (separator) {
            text_cut(&fields_out.tiles, 0);
            join_row(text, &parser, &fields_out);
            length = fields_out.tiles.length < length ? fields_out.tiles.length : length;
            memcpy(text, text_string(&fields_out.tiles), length);
        }
        while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\t'))
            length--;
        text[grid->rows[row].length = length] = '\0';
    }
    csv_free(&parser);
    text_free(&fields_out.tiles);
    return !fields_out.bad_column ||
           text_grid_fail(grid, row - 1, error,
                          "column %zu: each field of a row must be one tile, such as 1 or 0",
                          fields_out.bad_column);
}
