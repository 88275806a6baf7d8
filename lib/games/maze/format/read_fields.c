/* Tiles as CSV, or parted by spaces, or as lists in brackets. */
#include <csv.h>
#include <ctype.h>
#include <string.h>

#include "games/maze/format/text_grid.h"

struct joining {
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
    struct joining *joining = context;
    const char tile = length ? tile_in(field) : ' ';
    text_add_char(&joining->tiles, tile);
    if (!tile && !joining->bad_column)
        joining->bad_column = joining->tiles.length;
}

/* Spaces part the tiles if every row then has equally many, and the floor is something else. */
static bool is_spaced(const struct page *page) {
    size_t fields = 0;
    bool has_floor = false;
    for (size_t row = 0; row < page->count; row++) {
        const char *text = page_text(page, row);
        size_t count = 0;
        for (char word[32]; scan_word(&text, "[]", word, sizeof word); count++) {
            if (!tile_in(word))
                return false;
            has_floor |= strchr(".0O_-", tile_in(word)) != NULL;
        }
        if (strcmp(page_text(page, row), "=") != 0 && fields && count != fields)
            return false;
        fields = fields ? fields : count;
    }
    return fields > 1 && has_floor;
}

static char separator_of(const struct page *page) {
    for (const char *separator = "\t;,"; *separator; separator++) {
        const char *found = strchr(skip_space(page_text(page, 0)), *separator);
        if (found && (*separator != '\t' || *skip_space(found) || page->count == 1))
            return *separator;
    }
    return is_spaced(page) ? ' ' : '\0';
}

static void join_row(char *text, struct csv_parser *parser, struct joining *joining) {
    text += strspn(text, " [");
    text[strcspn(text, "]")] = '\0';
    if (csv_get_delim(parser) == ' ') {
        const char *at = text;
        for (char word[32]; scan_word(&at, "", word, sizeof word);)
            add_field(word, strlen(word), joining);
    } else {
        csv_parse(parser, text, strlen(text), add_field, NULL, joining);
        csv_fini(parser, add_field, NULL, joining);
    }
}

bool page_join_fields(struct page *page, struct error *error) {
    const char separator = separator_of(page);
    struct csv_parser parser;
    struct joining joining = {0};
    csv_init(&parser, CSV_APPEND_NULL);
    csv_set_delim(&parser, separator);
    size_t row = 0;
    for (; row < page->count && !joining.bad_column; row++) {
        char *text = page_text(page, row);
        size_t length = page->rows[row].length;
        if (separator) {
            text_cut(&joining.tiles, 0);
            join_row(text, &parser, &joining);
            length = joining.tiles.length < length ? joining.tiles.length : length;
            memcpy(text, text_string(&joining.tiles), length);
        }
        while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\t'))
            length--;
        text[page->rows[row].length = length] = '\0';
    }
    csv_free(&parser);
    text_free(&joining.tiles);
    return !joining.bad_column ||
           page_fail(page, row - 1, error,
                     "column %zu: each field of a row must be one tile, such as 1 or 0",
                     joining.bad_column);
}
