/* An edge list: two cells a line. Comment lines give its shape, size, start and end. */

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/maze/format/builder.h"
#include "games/maze/format/text_grid.h"

static const char *skip_quote(const char *text) {
    return text + strspn(text, " \t\"");
}

static bool is_comment(const char *text) {
    return *skip_quote(text) == '#';
}

/* What follows "# key:" on that row; NULL if the row is something else. */
static const char *value_at(const struct text_grid *grid, size_t row, const char *key) {
    const char *text = skip_quote(text_grid_row(grid, row));
    return scan_phrase(&text, "#") && scan_phrase(&text, key) ? skip_space(text) : NULL;
}

static const char *value_of(struct text_grid *grid, const char *key) {
    for (size_t row = 0; row < grid->count; row++) {
        grid->error_line = grid->first_line + row;
        if (value_at(grid, row, key))
            return value_at(grid, row, key);
    }
    grid->error_line = grid->first_line;
    return NULL;
}

bool maze_is_edges(const struct text_grid *grid) {
    uint64_t pair[2], highest = 0;
    if (value_at(grid, 0, "shape:"))
        return true;
    /* Three rows distinguish a list from a header above tiles. The reader reports later damage. */
    for (size_t row = 0; row < grid->count; row++) {
        if (builder_scan_edge(text_grid_row(grid, row), pair))
            highest = MAX(highest, MAX(pair[0], pair[1]));
        else if (row < 3 && !(row > 1 && is_comment(text_grid_row(grid, row))))
            return false;
    }
    return highest > 1;
}

static bool begin(struct text_grid *grid, struct maze_builder *builder, struct error *error) {
    struct size size = {1, 1, 1};
    int shape;
    if (!builder_parse_shape(value_of(grid, "shape:"), &shape, error))
        return false;
    if (shape == GRID_GRAPH) {
        uint64_t edge[2];
        for (size_t row = 0; row < grid->count; row++)
            if (builder_scan_edge(text_grid_row(grid, row), edge))
                size.columns = MAX(size.columns, MAX(edge[0], edge[1]) + 1);
        return builder_begin(builder, shape, size, error);
    }
    const char *size_text = value_of(grid, "size:");
    if (!size_text)
        return fail(error, "a maze with a shape needs its size too, as in '# size: 20x10'");
    return parse_size(size_text, &size, error) && builder_begin(builder, shape, size, error);
}

static bool read_marks(struct text_grid *grid, struct maze_builder *builder, const char *key,
                       enum tile mark, struct error *error) {
    for (size_t row = 0; row < grid->count; row++) {
        const char *list = value_at(grid, row, key);
        if (list && !builder_mark_list(builder, list, mark, error))
            return text_grid_fail(grid, row, error, "%s", error->cause);
    }
    return true;
}

static bool read_list(struct text_grid *grid, struct maze_builder *builder, struct error *error) {
    if (!begin(grid, builder, error) || !read_marks(grid, builder, "outside:", TILE_WALL, error))
        return false;
    for (size_t row = 0; row < grid->count; row++) {
        uint64_t edge[2];
        if (is_comment(text_grid_row(grid, row)))
            continue;
        if (!builder_scan_edge(text_grid_row(grid, row), edge))
            return text_grid_fail(grid, row, error, "an edge is two cell numbers, such as '1 2'");
        if (!builder_add_edge(builder, edge, error))
            return text_grid_fail(grid, row, error, "%s", error->cause);
    }
    if (!read_marks(grid, builder, "start:", TILE_START, error) ||
        !read_marks(grid, builder, "end:", TILE_END, error))
        return false;
    return read_marks(grid, builder, "way:", TILE_PATH, error) && builder_finish(builder, error);
}

/* A spreadsheet gives a comment an empty second cell, and may quote it. */
static void trim_rows(struct text_grid *grid) {
    for (size_t row = 0; row < grid->count; row++) {
        char *text = text_grid_row(grid, row);
        while (grid->rows[row].length && strchr(" \t,;\"", text[grid->rows[row].length - 1]))
            text[--grid->rows[row].length] = '\0';
    }
}

bool maze_read_edges(struct text_grid *grid, struct maze *maze, struct error *error) {
    trim_rows(grid);
    struct maze_builder builder = {.maze = maze};
    const bool ok = read_list(grid, &builder, error);
    free(builder.pairs.items);
    return ok;
}
