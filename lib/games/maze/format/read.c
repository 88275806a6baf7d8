/* Decides the format of one entry, by asking each format's reader whether the text fits. */
#include <string.h>

#include "games/maze/format/text_grid.h"

struct format_reader {
    unsigned chosen_by; /* a bit for each --from that selects it; any other --from selects tiles */
    maze_fit_test *fits;
    maze_grid_reader *read;
};

static const struct format_reader lists[] = {
    {1 << MAZE_JSON, maze_fits_json, maze_read_json},
    {1 << MAZE_EDGES, maze_fits_edges, maze_read_edges},
    {1 << MAZE_NUM, maze_fits_num, maze_read_num},
    {0},
};

/* These may have a size above them, and titles below. What fits none is tiles. */
static const struct format_reader drawings[] = {
    {1 << MAZE_LINES | 1 << MAZE_MICROMOUSE, maze_fits_lines, maze_read_lines},
    {0, maze_fits_picture, maze_refuse_picture},
    {1 << MAZE_UNDERSCORE, maze_fits_underscore, maze_read_underscore},
    {0},
};

/* The reader that --from names, or else the first that fits; NULL if the table has none. */
static maze_grid_reader *choose(const struct format_reader *table, const struct text_grid *grid) {
    const int format = grid->dialect.format;
    for (; table->fits; table++)
        if (format == MAZE_AUTO ? table->fits(grid) : table->chosen_by >> format & 1)
            return table->read;
    return NULL;
}

/* Whether a side that a header states counts that many tiles, or the cells that they form. */
static bool counts(uint32_t stated, uint32_t tiles) {
    return stated == tiles || stated == tiles / 2;
}

/* Takes MovingAI's four lines, `ROWS COLUMNS` or one side from above the tiles. A line of numbers
 * may also be a row, and is one unless it gives the size or is not as long as the next row. */
static struct size take_header(struct text_grid *grid) {
    uint64_t rows = 0, columns = 0;
    const char *at = text_grid_row(grid, 0);
    if (scan_phrase(&at, "type octile")) {
        grid->dialect.format = MAZE_MOVINGAI;
        for (int i = 0; i < 4 && grid->count > 1; i++, text_grid_drop_first_row(grid)) {
            at = text_grid_row(grid, 0);
            if (scan_phrase(&at, "height"))
                scan_number(&at, UINT32_MAX, &rows);
            else if (scan_phrase(&at, "width"))
                scan_number(&at, UINT32_MAX, &columns);
        }
        return (struct size){.columns = columns, .rows = rows};
    }
    if (grid->count == 1 || !scan_number(&at, UINT32_MAX, &rows))
        return (struct size){0};
    at += strspn(at, " \t,;x");
    const bool has_both = scan_number(&at, UINT32_MAX, &columns);
    columns = has_both ? columns : rows;
    const bool gives_size = (counts(rows, grid->count - 1) || counts(columns, grid->count - 1)) &&
                            MAX(rows, columns) <= MAX(grid->count, grid->rows[1].length);
    const bool is_like_row =
        grid->rows[0].length == grid->rows[1].length || (!has_both && rows % 10 < 2) ||
        (grid->dialect.wall && strchr(grid->dialect.wall, *text_grid_row(grid, 0)));
    if (at[strspn(at, " \t,;")] || MAX(rows, columns) < 2 || (is_like_row && !gives_size))
        return (struct size){0};
    text_grid_drop_first_row(grid);
    return (struct size){.columns = columns, .rows = rows};
}

static void drop_captions(struct text_grid *grid) {
    size_t last = grid->count - 1;
    while (
        last > 0 && grid->dialect.format != MAZE_MOVINGAI &&
        maze_is_caption(text_grid_row(grid, last), text_grid_row(grid, last - 1), &grid->dialect))
        last--;
    text_grid_truncate(grid, last + 1);
}

const char *maze_unread_format(const char *line) {
    if (strstr(line, ".map\t"))
        return "a MovingAI scenario, not a maze: give it to maze-solve --scenario, with its map";
    if (starts_with(line, "<?xml") || starts_with(line, "graph maze {"))
        return "TMX, SVG or Graphviz, which are written but not read: give the maze's own file";
    if (strstr(line, "#/#") && strchr(line, 'E') && !line[strspn(line, "/=#. SEUDX")])
        return "a position in one line, for maze-play: convert it with game-show -f board";
    if (strspn(line, "0123456789.") == 81 && strpbrk(line, "456") && strpbrk(line, "789"))
        return "a Sudoku, not a maze";
    return starts_with(line, "game: ") ? "a game record, not a maze" : NULL;
}

static bool read_maze(struct text_grid *grid, struct maze *maze, struct error *error) {
    maze_grid_reader *read = choose(lists, grid);
    if (read)
        return read(grid, maze, error);
    if (maze_unread_format(text_grid_row(grid, 0)))
        return fail(error, "this is %s", maze_unread_format(text_grid_row(grid, 0)));
    const struct size stated = take_header(grid);
    if (grid->count > 1 &&
        maze_is_rule(text_grid_row(grid, 0), text_grid_row(grid, 1), &grid->dialect))
        text_grid_drop_first_row(grid);
    drop_captions(grid);
    text_grid_intern_glyphs(grid);
    if (!grid->dialect.wall || grid->dialect.format != MAZE_AUTO) /* a drawing has its own walls */
        read = choose(drawings, grid);
    if (!(read ? read : maze_read_tiles)(grid, maze, error))
        return false;
    const struct size size = maze->size;
    if (stated.rows == 0 ||
        (counts(stated.rows, size.rows) && counts(stated.columns, size.columns)) ||
        (counts(stated.columns, size.rows) && counts(stated.rows, size.columns)))
        return true;
    return text_grid_fail(grid, -1, error,
                          "the header gives %u rows of %u tiles, but %u rows of %u follow",
                          stated.rows, stated.columns, size.rows, size.columns);
}

bool maze_read_grid(struct text_grid *grid, struct maze *maze, struct error *error) {
    size_t heading = text_grid_has(grid, 'p') || text_grid_has(grid, 'P') ? 0 : grid->count;
    while (heading < grid->count && !maze_starts_costs(text_grid_row(grid, heading)))
        heading++;
    if (heading == grid->count)
        return read_maze(grid, maze, error);
    if (heading == 0)
        return fail(error, "these step costs have no maze: they must directly follow one, with no "
                           "blank line between");
    struct text_grid layer = text_grid_copy(grid, heading, grid->count);
    drop_captions(&layer);
    text_grid_outdent(&layer, text_grid_indent(&layer));
    text_grid_drop_first_row(&layer);
    text_grid_truncate(grid, heading);
    layer.error_row = -1; /* the heading */
    bool ok = read_maze(grid, maze, error);
    if (ok && !(ok = maze_read_costs(&layer, maze, error)))
        grid->error_row = grid->count + 1 + layer.error_row;
    text_grid_free(&layer);
    return ok;
}
