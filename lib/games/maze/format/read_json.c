/* JSON is written out again as rows of tiles or as an edge list, for their readers to judge. */
#include <jansson.h>
#include <string.h>

#include "base/memory.h"
#include "games/maze/format/text_grid.h"

static void add_line(struct page *page, struct text *line) {
    page_add_row(page, text_string(line), line->length);
    text_cut(line, 0);
}

/* Adds a number, a truth value or a string; or each of a list of them, with `after` after it. */
static bool add_values(const json_t *value, const char *after, struct text *line) {
    for (size_t i = 0; i < (json_is_array(value) ? json_array_size(value) : 1); i++) {
        const json_t *item = json_is_array(value) ? json_array_get(value, i) : value;
        if (json_is_string(item))
            text_add(line, json_string_value(item));
        else if (json_is_number(item))
            text_printf(line, "%.15g", json_number_value(item));
        else if (json_is_boolean(item))
            text_add_char(line, json_is_true(item) ? '1' : '0');
        else
            return false;
        text_add(line, after);
    }
    return true;
}

/* A level is a list of rows; a row is a string of tiles, or a list of single ones. */
static bool is_level(const json_t *value) {
    const json_t *first = json_array_get(value, 0);
    return json_is_array(first) || json_string_length(first) > 2;
}

static bool list_rows(const json_t *rows, struct page *page, struct text *line) {
    const bool has_levels = is_level(json_array_get(rows, 0));
    for (size_t level = 0; level < (has_levels ? json_array_size(rows) : 1); level++) {
        const json_t *these = has_levels ? json_array_get(rows, level) : rows;
        if (level > 0)
            page_add_row(page, "=", 1);
        for (size_t row = 0; row < json_array_size(these); row++, add_line(page, line))
            if (!add_values(json_array_get(these, row), "", line))
                return false;
    }
    return page->count > 0;
}

static bool list_edges(const json_t *root, struct page *page, struct text *line) {
    static const char *const keys[] = {"shape", "size", "outside", "start", "end", "way"};
    for (size_t i = 0; i < COUNT_OF(keys); i++, add_line(page, line)) {
        const json_t *value = json_object_get(root, keys[i]);
        text_printf(line, "# %s: ", value ? keys[i] : "none");
        if (value && !add_values(value, " ", line))
            return false;
    }
    const json_t *edges = json_object_get(root, "edges");
    for (size_t i = 0; i < json_array_size(edges); i++, add_line(page, line))
        if (!add_values(json_array_get(edges, i), " ", line))
            return false;
    return json_is_array(edges);
}

static bool read_value(const json_t *root, struct maze_spelling spelling, struct maze *maze,
                       struct error *error) {
    static const char *const row_keys[] = {"tiles", "grid", "maze"};
    const json_t *rows = json_is_array(root) ? root : NULL;
    for (size_t i = 0; i < COUNT_OF(row_keys) && !rows; i++)
        rows = json_object_get(root, row_keys[i]);
    struct page page = {0};
    struct text line = {0};
    bool good = (rows ? list_rows(rows, &page, &line) : list_edges(root, &page, &line)) ||
                fail(error, "a maze in JSON is a list of rows, or an object that has such a list "
                            "as \"tiles\", or pairs of cells as \"edges\"");
    if (good && rows) {
        page_narrow(&page);
        spelling.form = MAZE_BLOCK;
        good = page_read_tiles(&page, spelling, maze, error);
    } else if (good) {
        good = page_read_edges(&page, maze, error);
    }
    text_free(&line);
    page_free(&page);
    return good;
}

/* Python and NumPy print a row to a line, in what is not quite JSON. */
static bool read_printed_lists(struct page *page, struct maze_spelling spelling, struct maze *maze,
                               struct error *error) {
    if (strcmp(skip_space(page_text(page, page->count - 1)), "]") == 0)
        page->count--;
    if (strcmp(skip_space(page_text(page, 0)), "[") == 0)
        page_drop_first_row(page);
    page_narrow(page);
    return page_read_tiles(page, spelling, maze, error);
}

bool page_read_json(struct page *page, struct maze_spelling spelling, struct maze *maze,
                    struct error *error) {
    enum { JSON_BYTES_MAX = 100000000 };
    if (page->bytes.length > JSON_BYTES_MAX)
        return fail(error, "the JSON is larger than the limit of %d bytes", JSON_BYTES_MAX);
    struct text whole = {0};
    for (size_t row = 0; row < page->count; row++)
        text_printf(&whole, "%s\n", page_text(page, row));
    json_error_t trouble;
    json_t *root = json_loads(text_string(&whole), 0, &trouble);
    text_free(&whole);
    if (!root && spelling.form != MAZE_JSON && *skip_space(page_text(page, 0)) == '[' &&
        page->count > 2)
        return read_printed_lists(page, spelling, maze, error);
    if (!root)
        return page_fail(page, MIN((size_t)MAX(trouble.line, 1), page->count) - 1, error,
                         "this is not JSON: %s", trouble.text);
    const bool good = read_value(root, spelling, maze, error);
    json_decref(root);
    return good;
}
