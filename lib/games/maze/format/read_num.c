/* The mms micromouse simulator's .num files. Each line is a cell, as X Y N E S W: its position from
 * 0 at the bottom left, then 1 for each side that has a wall. */
#include "games/maze/format/text_grid.h"

enum { X, Y, SIDES, FIELDS = SIDES + 4 };

static bool scan_cell(const char *line, uint64_t fields[static FIELDS]) {
    for (int i = 0; i < FIELDS; i++)
        if (!scan_number(&line, i < SIDES ? MAZE_TILES_MAX : 1, &fields[i]))
            return false;
    return !*skip_space(line);
}

bool maze_starts_num(const char *line) {
    uint64_t cell[FIELDS];
    return scan_cell(line, cell) && cell[X] + cell[Y] == 0 && cell[SIDES + SOUTH] &&
           cell[SIDES + WEST];
}

bool maze_continues_num(const char *line) {
    uint64_t cell[FIELDS];
    return scan_cell(line, cell) && cell[X] + cell[Y] > 0;
}

bool maze_fits_num(const struct text_grid *grid) {
    return maze_starts_num(text_grid_row(grid, 0)) && !grid->dialect.wall && !grid->dialect.floor;
}

static bool measure(struct text_grid *grid, struct size *cells, struct error *error) {
    *cells = (struct size){.levels = 1};
    for (size_t row = 0; row < grid->count; row++) {
        uint64_t cell[FIELDS];
        if (!scan_cell(text_grid_row(grid, row), cell))
            return text_grid_fail(grid, row, error,
                                  "a cell is X Y N E S W, with 1 or 0 for each wall");
        cells->columns = MAX(cells->columns, cell[X] + 1);
        cells->rows = MAX(cells->rows, cell[Y] + 1);
    }
    if (grid_count_cells(GRID_SQUARE, *cells) != grid->count)
        return fail(error, "a maze of %ux%u needs a line for each cell, and this has %zu",
                    cells->columns, cells->rows, grid->count);
    return true;
}

static bool read_cells(struct text_grid *grid, struct maze *maze, struct error *error) {
    enum { GIVEN = TILE_EXPLORED };
    struct size cells;
    if (!measure(grid, &cells, error) ||
        !maze_create(maze, GRID_SQUARE, maze_size_in_tiles(cells), error))
        return false;
    for (size_t row = 0; row < grid->count; row++) {
        uint64_t cell[FIELDS];
        scan_cell(text_grid_row(grid, row), cell);
        const uint32_t node =
            maze_tile_of_cell(cells, (cells.rows - 1 - cell[Y]) * cells.columns + cell[X]);
        if (maze->tiles[node])
            return text_grid_fail(grid, row, error, "this cell is listed twice");
        maze->tiles[node] = GIVEN;
        for (int side = NORTH; side <= WEST; side++) {
            uint8_t *wall = &maze->tiles[maze_tile_beside(maze->size.columns, node, side)];
            if (*wall && (*wall & TILE_WALL) != cell[SIDES + side])
                return text_grid_fail(
                    grid, row, error,
                    "this cell and its neighbour disagree about the wall between them");
            *wall = GIVEN | cell[SIDES + side];
        }
    }
    for (uint32_t node = 0; node < maze->node_count; node++) /* only the posts were not given */
        maze->tiles[node] = maze->tiles[node] ? maze->tiles[node] & TILE_WALL : TILE_WALL;
    maze_mark_mouse_ends(maze);
    return true;
}

/* The same lines may be a matrix. If both readings work, the user must choose. */
bool maze_read_num(struct text_grid *grid, struct maze *maze, struct error *error) {
    const bool is_num = read_cells(grid, maze, error);
    struct text_grid copy = text_grid_copy(grid, 0, grid->count);
    struct maze matrix = {0};
    text_grid_intern_glyphs(&copy);
    const bool is_matrix =
        grid->dialect.format == MAZE_AUTO && maze_read_tiles(&copy, &matrix, &(struct error){0});
    text_grid_free(&copy);
    maze_free(is_matrix ? maze : &matrix);
    if (!is_matrix)
        return is_num;
    *maze = matrix;
    return !is_num || fail(error, "this could be a matrix or the num format: say which with "
                                  "--from matrix or --from num");
}
