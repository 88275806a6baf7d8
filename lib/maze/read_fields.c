/* Tiles as CSV, or parted by spaces, or as lists in brackets. */
#include <csv.h>
#include <string.h>

#include "maze/page.h"

struct joining {
    struct text tiles;
    bool too_long;
};

static void add_field(void *bytes, size_t length, void *context) {
    struct joining *joining = context;
    const char *field = bytes;
    if (length == 3 && field[0] == '\'' && field[2] == '\'')
        field++, length = 1;
    /* A spreadsheet or NumPy writes 1 as 1.0 or 1.000e+00. */
    for (size_t i = 1; i < length; i++)
        joining->too_long |= i == 1 ? !strchr(".,", field[i]) : !strchr("0e+", field[i]);
    text_add_char(&joining->tiles, length ? *field : ' ');
}

/* Spaces part the tiles if they never stand for one. */
static bool is_spaced(const struct page *page) {
    size_t fields = 0;
    for (size_t row = 0; row < page->count; row++) {
        const char *text = skip_space(page_text(page, row));
        size_t count = 0;
        for (char word[32]; scan_word(&text, "[]", word, sizeof word); count++)
            if (word[1] && !(strchr("01", word[0]) && word[1] == '.'))
                return false;
        if (strcmp(page_text(page, row), "=") != 0 && fields && count != fields)
            return false;
        fields = fields ? fields : count;
    }
    /* Thin walls that stand in a row, with no floor but spaces, only look like it. */
    return fields > 1 && strpbrk(page_text(page, 0), "01.O") != NULL
               ? true
               : fields > 1 && page->count > 2 && strpbrk(page_text(page, 1), "01.O");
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
    csv_init(&parser, 0);
    csv_set_delim(&parser, separator);
    size_t row = 0;
    for (; row < page->count && !joining.too_long; row++) {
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
    return !joining.too_long ||
           page_fail(page, row - 1, error, "each field of a row must be one tile, such as 1 or 0");
}
