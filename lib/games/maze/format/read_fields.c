/* Tiles as CSV, separated by spaces, or in bracketed lists. */

#include <ctype.h>
#include <string.h>

#include "base/csv.h"
#include "games/maze/format/text_grid.h"

/* The tile that a field stands for, or 0. Spreadsheets and NumPy write 1 as 1.0 or 1.000e+00. */
static char tile_in(const char *field) {
    if (!field[0] || !field[1])
        return field[0] ? field[0] : ' ';
    if (field[0] == '\'' && field[2] == '\'' && !field[3])
        return field[1];
    const bool is_digit = isdigit((unsigned char)field[0]) && strchr(".,eE", field[1]) &&
                          !field[2 + strspn(field + 2, "0eE+")];
    return is_digit ? field[0] : '\0';
}

/* Spaces are separators if every row then has the same number of fields, and some are floor. */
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
    const struct maze_dialect *dialect = &grid->dialect;
    if (dialect->format == MAZE_BLOCK || (dialect->wall && strpbrk(dialect->wall, ",; ")) ||
        (dialect->floor && strpbrk(dialect->floor, ",;")))
        return '\0';
    for (const char *separator = "\t;,"; *separator; separator++) {
        const char *found = strchr(skip_space(text_grid_row(grid, 0)), *separator);
        if (found && (*separator != '\t' || *skip_space(found) || grid->count == 1))
            return *separator;
    }
    return is_spaced(grid) ? ' ' : '\0';
}

/* Appends a character for each field of the row: its tile, or a NUL if it is not a tile. */
static void join_row(char *text, char separator, struct csv_row *fields, struct text *tiles) {
    text += strspn(text, " [");
    text[strcspn(text, "]")] = '\0';
    for (; isalnum((unsigned char)text[0]) && text[1] == separator; text += 2)
        text_add_char(tiles, text[0]); /* the usual field needs no parser */
    if (separator == ' ') {
        const char *at = text;
        for (char word[32]; scan_word(&at, "", word, sizeof word);)
            text_add_char(tiles, tile_in(word));
        return;
    }
    csv_split(fields, text, separator);
    for (size_t i = 0; i < fields->count; i++)
        text_add_char(tiles, tile_in(csv_field(fields, i)));
}

bool text_grid_join_fields(struct text_grid *grid, struct error *error) {
    const char separator = separator_of(grid);
    const bool has_tabs = text_grid_has(grid, '\t');
    struct csv_row fields = {0};
    struct text tiles = {0};
    bool ok = true;
    for (size_t row = 0; ok && row < grid->count; row++) {
        char *text = text_grid_row(grid, row);
        if (separator) {
            text_truncate(&tiles, 0);
            join_row(text, separator, &fields, &tiles);
            const size_t valid = strlen(text_string(&tiles));
            ok = valid == tiles.length ||
                 text_grid_fail(grid, row, error,
                                "column %zu: each field of a row must be one tile, such as 1 or 0",
                                valid + 1);
            grid->rows[row].length = MIN(valid, grid->rows[row].length);
            memcpy(text, text_string(&tiles), grid->rows[row].length);
        }
        if (separator || has_tabs)
            text_grid_trim_row(grid, row, " \t");
    }
    csv_row_free(&fields);
    text_free(&tiles);
    return ok;
}
