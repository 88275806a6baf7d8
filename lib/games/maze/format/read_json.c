/* A maze in JSON: rows of tiles, or an edge list. */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/maze/format/builder.h"
#include "games/maze/format/text_grid.h"

static const char layout_help[] = "a maze in JSON is a list of rows, or an object that has such a "
                                  "list as \"tiles\", or pairs of cells as \"edges\"";

/* A single value counts as a list of one. NULL after the last item. */
static const json_t *item_of(const json_t *list, size_t index) {
    if (json_is_array(list))
        return json_array_get(list, index);
    return index == 0 ? list : NULL;
}

/* Accepts a whole number up to `max`, which may be written as 1, 1.0 or "1". */
static bool get_number(const json_t *value, uint64_t max, uint64_t *out) {
    if (json_is_string(value))
        return parse_number(json_string_value(value), 0, max, out, &(struct error){0});
    const double number = json_number_value(value);
    if (!json_is_number(value) || number < 0 || number > (double)max)
        return false;
    *out = (uint64_t)number;
    return (double)*out == number;
}

/* A row is a string of tiles, or a list of characters, digits or Booleans. */
static bool add_row(const json_t *row, struct text_grid *grid, struct error *error) {
    struct text tiles = {0};
    const json_t *tile;
    uint64_t digit;
    for (size_t i = 0; (tile = item_of(row, i)); i++) {
        if (json_is_string(tile))
            text_add(&tiles, json_string_value(tile));
        else if (json_is_boolean(tile))
            text_add_char(&tiles, json_is_true(tile) ? '1' : '0');
        else if (get_number(tile, 9, &digit))
            text_add_char(&tiles, (char)('0' + digit));
        else
            break;
    }
    text_grid_add_row(grid, text_string(&tiles), tiles.length);
    text_free(&tiles);
    return !tile || fail(error, "a tile in JSON is a character, a digit, true or false");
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
            if (!add_row(json_array_get(level, row), grid, error))
                return false;
    }
    text_grid_intern_glyphs(grid);
    return grid->count > 0 || fail(error, "%s", layout_help);
}

static bool get_edge(const json_t *value, uint64_t edge[static 2]) {
    if (json_is_string(value))
        return builder_scan_edge(json_string_value(value), edge);
    return json_array_size(value) == 2 && get_number(item_of(value, 0), UINT32_MAX - 1, &edge[0]) &&
           get_number(item_of(value, 1), UINT32_MAX - 1, &edge[1]);
}

static bool begin(const json_t *root, struct maze_builder *builder, struct error *error) {
    const json_t *edges = json_object_get(root, "edges"), *name = json_object_get(root, "shape");
    const json_t *given_size = json_object_get(root, "size");
    struct size size = {1, 1, 1};
    uint64_t side, edge[2];
    int shape;
    if (!json_is_array(edges) || (name && !json_is_string(name)))
        return fail(error, "%s", layout_help);
    if (!builder_parse_shape(json_string_value(name), &shape, error))
        return false;
    if (shape == GRID_GRAPH) {
        for (size_t i = 0; i < json_array_size(edges); i++)
            if (get_edge(json_array_get(edges, i), edge))
                size.columns = MAX(size.columns, MAX(edge[0], edge[1]) + 1);
    } else if (get_number(given_size, UINT32_MAX, &side)) {
        size = (struct size){side, side, 1};
    } else if (!json_is_string(given_size)) {
        return fail(error, "a maze with a shape needs its size too, as in \"size\": \"20x10\"");
    } else if (!parse_size(json_string_value(given_size), &size, error)) {
        return false;
    }
    return builder_begin(builder, shape, size, error);
}

static bool read_marks(const json_t *root, struct maze_builder *builder, const char *key,
                       enum tile mark, struct error *error) {
    const json_t *cell;
    uint64_t number;
    bool ok = true;
    for (size_t i = 0; ok && (cell = item_of(json_object_get(root, key), i)); i++) {
        if (json_is_string(cell))
            ok = builder_mark_list(builder, json_string_value(cell), mark, error);
        else if (get_number(cell, UINT32_MAX, &number))
            ok = builder_mark(builder, number, -1, mark, error);
        else
            ok = fail(error, "\"%s\" must hold cell numbers", key);
    }
    return ok;
}

static bool read_edges(const json_t *root, struct maze_builder *builder, struct error *error) {
    const json_t *edges = json_object_get(root, "edges");
    if (!begin(root, builder, error) || !read_marks(root, builder, "outside", TILE_WALL, error))
        return false;
    for (size_t i = 0; i < json_array_size(edges); i++) {
        uint64_t edge[2];
        if (!get_edge(json_array_get(edges, i), edge))
            return fail(error, "edge %zu is not two cell numbers, such as [1, 2]", i + 1);
        if (!builder_add_edge(builder, edge, error))
            return false;
    }
    if (!read_marks(root, builder, "start", TILE_START, error) ||
        !read_marks(root, builder, "end", TILE_END, error))
        return false;
    return read_marks(root, builder, "way", TILE_PATH, error) && builder_finish(builder, error);
}

static bool read_value(const json_t *root, struct maze_dialect dialect, struct maze *maze,
                       struct error *error) {
    static const char *const row_keys[] = {"tiles", "grid", "maze"};
    const json_t *rows = json_is_array(root) ? root : NULL;
    for (size_t i = 0; i < COUNT_OF(row_keys) && !rows; i++)
        rows = json_object_get(root, row_keys[i]);
    struct text_grid grid = {0};
    struct maze_builder builder = {.maze = maze};
    dialect.format = MAZE_BLOCK;
    const bool ok =
        rows ? add_rows(rows, &grid, error) && maze_read_tiles(&grid, dialect, maze, error)
             : read_edges(root, &builder, error);
    free(builder.pairs.items);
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
    json_error_t json_error;
    json_t *root = json_loads(text_string(&whole), 0, &json_error);
    text_free(&whole);
    if (!root && dialect.format != MAZE_JSON && *skip_space(text_grid_row(grid, 0)) == '[' &&
        grid->count > 2)
        return read_printed_lists(grid, dialect, maze, error);
    if (!root)
        return text_grid_fail(grid, MIN((size_t)MAX(json_error.line, 1), grid->count) - 1, error,
                              "this is not JSON: %s", json_error.text);
    const bool ok = read_value(root, dialect, maze, error);
    json_decref(root);
    return ok;
}
