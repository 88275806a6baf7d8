/* JSON is written out again as rows of tiles or as an edge list, for their readers to judge. */
#include <jansson.h>
#include <string.h>

#include "base/memory.h"
#include "games/maze/format/text_grid.h"

static void add_line(struct text_grid *grid, struct text *line) {
    text_grid_add_row(grid, text_string(line), line->length);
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

static bool list_rows(const json_t *rows, struct text_grid *grid, struct text *line) {
    const bool has_levels = is_level(json_array_get(rows, 0));
    for (size_t level = 0; level < (has_levels ? json_array_size(rows) : 1); level++) {
        const json_t *these = has_levels ? json_array_get(rows, level) : rows;
        if (level > 0)
            text_grid_add_row(grid, "=", 1);
        for (size_t row = 0; row < json_array_size(these); row++, add_line(grid, line))
            if (!add_values(json_array_get(these, row), "", line))
                return false;
    }
    return grid->count > 0;
}

static bool list_edges(const json_t *root, struct text_grid *grid, struct text *line) {
    static const char *const keys[] = {"shape", "size", "outside", "start", "end", "way"};
    for (size_t i = 0; i < COUNT_OF(keys); i++, add_line(grid, line)) {
        const json_t *value = json_object_get(root, keys[i]);
        text_printf(line, "# %s: ", value ? keys[i] : "none");
        if (value && !add_values(value, " ", line))
            return false;
    }
    const json_t *edges = json_object_get(root, "edges");
    for (size_t i = 0; i < json_array_size(edges); i++, add_line(grid, line))
        if (!add_values(json_array_get(edges, i), " ", line))
            return false;
    return json_is_array(edges);
}

static bool read_value(const json_t *root, struct maze_dialect dialect, struct maze *maze,
                       struct error *error) {
    static const char *const row_keys[] = {"tiles", "grid", "maze"};
    const json_t *rows = json_is_array(root) ? root : NULL;
    for (size_t i = 0; i < COUNT_OF(row_keys) && !rows; i++)
        rows = json_object_get(root, row_keys[i]);
    struct text_grid grid = {0};
    struct text line = {0};
    bool ok = (rows ? list_rows(rows, &grid, &line) : list_edges(root, &grid, &line)) ||
              fail(error, "a maze in JSON is a list of rows, or an object that has such a list "
                          "as \"tiles\", or pairs of cells as \"edges\"");
    if (ok && rows) {
        text_grid_intern_glyphs(&grid);
        dialect.format = MAZE_BLOCK;
        ok = maze_read_tiles(&grid, dialect, maze, error);
    } else if (ok) {
        ok = maze_read_edges(&grid, maze, error);
    }
    text_free(&line);
    text_grid_free(&grid);
    return ok;
}

/* Python and NumPy print a row to a line, in what is not quite JSON. */
static bool read_printed_lists(struct text_grid *grid, struct maze_dialect dialect,
                               struct maze *maze, struct error *error) {
    if (strcmp(skip_space(text_grid_row(grid, grid->count - 1)), "]") == 0)
        grid->count--;
    if (strcmp(skip_space(text_grid_row(grid, 0)), "[") == 0)
        text_grid_drop_first_row(grid);
    text_grid_intern_glyphs(grid);
    return maze_read_tiles(grid, dialect, maze, error);
}

bool maze_read_json(struct text_grid *grid, struct maze_dialect dialect, struct maze *maze,
                    struct error *error) {
    enum { JSON_BYTES_MAX = 100000000 };
    if (grid->bytes.length > JSON_BYTES_MAX)
        return fail(error, "the JSON is larger than the limit of %d bytes", JSON_BYTES_MAX);
    struct text whole = {0};
    for (size_t row = 0; row < grid->count; row++)
        text_printf(&whole, "%s\n", text_grid_row(grid, row));
    json_error_t trouble;
    json_t *root = json_loads(text_string(&whole), 0, &trouble);
    text_free(&whole);
    if (!root && dialect.format != MAZE_JSON && *skip_space(text_grid_row(grid, 0)) == '[' &&
        grid->count > 2)
        return read_printed_lists(grid, dialect, maze, error);
    if (!root)
        return text_grid_fail(grid, MIN((size_t)MAX(trouble.line, 1), grid->count) - 1, error,
                              "this is not JSON: %s", trouble.text);
    const bool ok = read_value(root, dialect, maze, error);
    json_decref(root);
    return ok;
}
