#include "games/maze/generate/mask.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/maze/format/text_grid.h"

enum { MASK_TEXT_MAX = 64 << 20 };

/* ASCII art may contain commas too, but a table has the same number in every row. */
static bool may_be_table(const struct text_grid *grid) {
    for (size_t row = 0, first = 0; row < grid->count; row++) {
        size_t count = 0;
        for (const char *at = text_grid_row(grid, row); *at; at++)
            count += *at == ',' || *at == ';';
        first = row ? first : count;
        if (count != first && grid->rows[row].length > 0)
            return false;
    }
    return true;
}

static bool read_grid(struct text_grid *grid, struct maze *picture, struct error *error) {
    text_grid_intern_glyphs(grid);
    if (grid->count > 0 && may_be_table(grid) && !text_grid_join_fields(grid, error))
        return false;
    while (grid->count > 0 && grid->rows[0].length == 0)
        text_grid_drop_first_row(grid);
    while (grid->count > 0 && grid->rows[grid->count - 1].length == 0)
        grid->count--;
    if (grid->count == 0)
        return fail(error, "the mask is empty");
    const struct size size = {text_grid_width(grid), grid->count, 1};
    if (!maze_create(picture, GRID_SQUARE, size, error))
        return false;
    for (uint32_t y = 0; y < size.rows; y++)
        for (uint32_t x = 0; x < size.columns; x++)
            picture->tiles[y * size.columns + x] = !strchr(" \t.0", text_grid_at(grid, x, y));
    return true;
}

static bool read_picture(struct reader *reader, struct maze *picture, struct error *error) {
    if (pbm_is_next(reader))
        return pbm_read(reader, NULL, false, picture, error);
    struct text_grid grid = {.dialect.format = MAZE_AUTO};
    struct line line;
    enum read_status status;
    while ((status = reader_line(reader, &line, error)) == READ_OK &&
           grid.bytes.length <= MASK_TEXT_MAX) {
        if (grid.count == 0 && pbm_starts_at(line.text))
            return pbm_read(reader, line.text, false, picture, error);
        if (grid.count == 0)
            grid.dropped_rows = reader_line_number(reader) - 1;
        if ((grid.count > 0 || *skip_space(line.text)) && !starts_with(line.text, "```") &&
            !starts_with(line.text, "sep="))
            text_grid_add_row(&grid, line.text, line.length);
    }
    if (status == READ_OK)
        error_set(error, "the mask is larger than the limit of %d bytes", MASK_TEXT_MAX);
    const bool ok = status == READ_END && read_grid(&grid, picture, error);
    if (status == READ_BAD)
        error_set(error, "%s; a mask is text or a PBM picture", error->cause);
    else if (!ok)
        error_locate(error, reader_name(reader),
                     grid.error_row ? grid.dropped_rows + grid.error_row + 1 : 0);
    text_grid_free(&grid);
    return ok;
}

bool mask_read(const char *path, struct maze *picture, struct error *error) {
    struct reader *reader = reader_open(path, error);
    const bool ok = reader && read_picture(reader, picture, error);
    reader_close(reader);
    return ok;
}

/* Flood fill: erases all that is connected to the first cell, in a copy. Nothing may be left. */
static bool check_connected(struct grid grid, struct error *error) {
    const uint8_t *first = memchr(grid.kinds, CELL_PLAIN, grid.cells);
    if (!first)
        return fail(error, "the mask leaves no cells");
    struct nodes stack = {0};
    nodes_add(&stack, first - grid.kinds);
    grid.kinds = duplicate(grid.kinds, grid.cells);
    while (stack.count) {
        struct grid_neighbour adjacent[GRID_NEIGHBOURS_MAX];
        const uint32_t cell = stack.items[--stack.count];
        for (int i = grid_neighbours(&grid, cell, adjacent); i--;)
            nodes_add(&stack, adjacent[i].cell);
        grid.kinds[cell] = CELL_OUTSIDE;
    }
    const uint8_t *left = memchr(grid.kinds, CELL_PLAIN, grid.cells);
    const uint32_t cell = left ? left - grid.kinds : MAZE_NONE;
    free(stack.items);
    free(grid.kinds);
    return cell == MAZE_NONE ||
           fail(error,
                "the mask is in pieces: the cell in column %u, row %u is cut off from the "
                "first, so join them with ink, or give a size",
                cell % grid.size.columns + 1, cell / grid.size.columns + 1);
}

bool mask_fit(const struct maze *picture, bool inverted, struct maze_recipe *recipe,
              struct error *error) {
    struct grid grid = grid_make(recipe->shape, recipe->size);
    const uint64_t columns = grid.size.columns, rows = grid.size.rows;
    grid.kinds = allocate(grid.cells, 1);
    for (uint32_t cell = 0; cell < grid.cells; cell++) {
        const uint64_t x = (cell % columns * 2 + 1) * picture->size.columns / (2 * columns);
        const uint64_t y = (cell / columns % rows * 2 + 1) * picture->size.rows / (2 * rows);
        const bool inked = picture->tiles[y * picture->size.columns + x] & TILE_WALL;
        grid.kinds[cell] = inked != inverted ? CELL_PLAIN : CELL_OUTSIDE;
    }
    const bool scaled = columns != picture->size.columns || rows != picture->size.rows;
    const bool connected = check_connected(grid, error);
    if (!connected && scaled && memchr(picture->tiles, !inverted, picture->node_count)) {
        if (!memchr(grid.kinds, CELL_PLAIN,
                    grid.cells)) /* the grid is too coarse to show the shape */
            memset(grid.kinds, CELL_PLAIN, grid.cells);
        mask_join_pieces(&grid);
    } else if (!connected) {
        free(grid.kinds);
        return false;
    }
    recipe->mask = grid.kinds;
    return true;
}
