/* A maze in JSON: rows of tiles, or an edge list. Each is rewritten as text for its own reader. */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "games/maze/format/text_grid.h"

static const char layout_help[] = "a maze in JSON is a list of rows, or an object that has such a "
                                  "list as \"tiles\", or pairs of cells as \"edges\"";

bool maze_starts_json(const char *line) {
    line = skip_space(line);
    return *line == '{' || (*line == '[' && strchr("[{\"", *skip_space(line + 1)));
}

bool maze_fits_json(const struct text_grid *grid) {
    const char *first = text_grid_row(grid, 0);
    return maze_starts_json(first) && !maze_is_given(&grid->dialect, *first);
}

/* A single value counts as a list of one. NULL after the last item. */
static const json_t *item_of(const json_t *list, size_t index) {
    if (json_is_array(list))
        return json_array_get(list, index);
    return index == 0 ? list : NULL;
}

/* Adds a row: the prefix, then a value or each item of a list. An item is a string, a Boolean, or a
 * whole number up to `max`. In a row that has a prefix, spaces separate the items. */
static bool add_row(const char *prefix, const json_t *values, double max, struct text_grid *grid) {
    struct text row = {0};
    const json_t *value;
    text_add(&row, prefix);
    for (size_t i = 0; (value = item_of(values, i)); i++) {
        const double number = json_is_true(value) ? 1 : json_number_value(value);
        const bool is_number = json_is_number(value) || (json_is_boolean(value) && !*prefix);
        text_add(&row, *prefix ? " " : "");
        if (json_is_string(value))
            text_add(&row, json_string_value(value));
        else if (is_number && number >= 0 && number <= max && number == (uint32_t)number)
            text_printf(&row, "%u", (uint32_t)number);
        else
            break;
    }
    text_grid_add_row(grid, text_string(&row), row.length);
    text_free(&row);
    return !value;
}

/* `rows` is a list of rows, or a list of levels, each of which is a list of rows. */
static bool add_rows(const json_t *rows, struct text_grid *grid, struct error *error) {
    const json_t *first = json_array_get(json_array_get(rows, 0), 0);
    const bool has_levels = json_is_array(first) || json_string_length(first) > 2;
    for (size_t i = 0; i < (has_levels ? json_array_size(rows) : 1); i++) {
        const json_t *level = has_levels ? json_array_get(rows, i) : rows;
        if (i > 0)
            text_grid_add_row(grid, "=", 1);
        for (size_t row = 0; row < json_array_size(level); row++)
            if (!add_row("", json_array_get(level, row), 9, grid))
                return fail(error, "a tile in JSON is a character, a digit, true or false");
    }
    text_grid_intern_glyphs(grid);
    return grid->count > 0 || fail(error, "%s", layout_help);
}

static bool add_edge_list(const json_t *root, struct text_grid *grid, struct error *error) {
    static const char *const keys[] = {"shape", "size", "outside", "start", "end", "way"};
    const json_t *edges = json_object_get(root, "edges");
    if (!json_is_array(edges))
        return fail(error, "%s", layout_help);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        char prefix[16];
        const json_t *values = json_object_get(root, keys[i]);
        snprintf(prefix, sizeof prefix, "# %s:", keys[i]);
        if (values && !add_row(prefix, values, UINT32_MAX, grid))
            return fail(error, "\"%s\" must hold whole numbers or strings", keys[i]);
    }
    for (size_t i = 0; i < json_array_size(edges); i++)
        if (!add_row(" ", json_array_get(edges, i), UINT32_MAX, grid) ||
            !maze_is_edge(text_grid_row(grid, grid->count - 1)))
            return fail(error, "edge %zu is not two cell numbers, such as [1, 2]", i + 1);
    return true;
}

static bool read_costs(const json_t *rows, struct maze *maze, struct error *error) {
    struct text_grid layer = {0};
    const bool ok = add_rows(rows, &layer, error) && maze_read_costs(&layer, maze, error);
    text_grid_free(&layer);
    return ok || fail(error, "\"step_costs\": %s", error->cause);
}

static bool read_value(const json_t *root, struct maze_dialect dialect, struct maze *maze,
                       struct error *error) {
    static const char *const row_keys[] = {"tiles", "grid", "maze"};
    const json_t *rows = json_is_array(root) ? root : NULL;
    for (size_t i = 0; i < COUNT_OF(row_keys) && !rows; i++)
        rows = json_object_get(root, row_keys[i]);
    struct text_grid grid = {.dialect = dialect};
    grid.dialect.format = MAZE_BLOCK;
    const bool ok = rows ? add_rows(rows, &grid, error) && maze_read_tiles(&grid, maze, error)
                         : add_edge_list(root, &grid, error) && maze_read_edges(&grid, maze, error);
    text_grid_free(&grid);
    const json_t *costs = json_object_get(root, "step_costs");
    return ok && (!costs || read_costs(costs, maze, error));
}

/* A list of objects holds several mazes. The others go back to the reader, one to a line. */
static const json_t *take_first_maze(const json_t *root, struct reader *source) {
    if (!source || !json_is_object(json_array_get(root, 0)))
        return root;
    struct text rest = {0};
    for (size_t i = 1; i < json_array_size(root); i++) {
        char *item = json_dumps(json_array_get(root, i), JSON_COMPACT | JSON_ENCODE_ANY);
        text_printf(&rest, json_is_object(json_array_get(root, i)) ? "%s\n" : "{\"maze\":%s}\n",
                    (char *)check_allocation(item));
        free(item);
    }
    reader_push_back(source, &rest, false);
    text_free(&rest);
    return json_array_get(root, 0);
}

/* Python and NumPy print a row to a line, in what is not quite JSON. */
static bool read_printed_lists(struct text_grid *grid, struct maze *maze, struct error *error) {
    if (strcmp(skip_space(text_grid_row(grid, grid->count - 1)), "]") == 0)
        grid->count--;
    if (strcmp(skip_space(text_grid_row(grid, 0)), "[") == 0)
        text_grid_drop_first_row(grid);
    text_grid_intern_glyphs(grid);
    return maze_read_tiles(grid, maze, error);
}

bool maze_read_json(struct text_grid *grid, struct maze *maze, struct error *error) {
    enum { JSON_BYTES_MAX = 100000000 };
    if (grid->bytes.length > JSON_BYTES_MAX)
        return fail(error, "the JSON is larger than the limit of %d bytes", JSON_BYTES_MAX);
    struct text whole = {0};
    for (size_t row = 0; row < grid->count; row++)
        text_printf(&whole, "%s\n", text_grid_row(grid, row));
    json_error_t json_error;
    json_t *root = json_loads(text_string(&whole), 0, &json_error);
    text_free(&whole);
    if (!root && grid->dialect.format != MAZE_JSON && *skip_space(text_grid_row(grid, 0)) == '[' &&
        grid->count > 2)
        return read_printed_lists(grid, maze, error);
    if (!root)
        return text_grid_fail(grid, MIN((size_t)MAX(json_error.line, 1), grid->count) - 1, error,
                              "this is not JSON: %s", json_error.text);
    const bool ok = read_value(take_first_maze(root, grid->source), grid->dialect, maze, error);
    json_decref(root);
    return ok;
}
