/* An edge list: two cells a line. Comment lines give its shape, size, start and end. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "games/maze/format/text_grid.h"

enum { SHAPE_TILES = GRID_GRAPH + 1 }; /* a square grid in which each tile is a cell */

struct edge_list {
    struct text_grid *grid;
    struct maze *maze;
    struct size size; /* in cells */
    uint32_t first_number, cells;
    bool between_walls; /* the maze is in block format, with a tile between adjacent cells */
    struct nodes pairs;
};

static bool scan_edge(const char *line, uint64_t edge[static 2]) {
    line += strspn(line, " \t\"");
    if (!scan_number(&line, UINT32_MAX - 1, &edge[0]))
        return false;
    line += strspn(line, " \t,;-\"");
    return scan_number(&line, UINT32_MAX - 1, &edge[1]) && !line[strspn(line, " \t,;{}\"")];
}

bool maze_is_edge(const char *line) {
    return *line != '#' && scan_edge(line, (uint64_t[2]){0});
}

/* What follows "# key" on that row, where a spreadsheet may have quoted it; or else NULL. */
static const char *value_at(const struct text_grid *grid, size_t row, const char *key) {
    const char *text = text_grid_row(grid, row);
    while (*text == ' ' || *text == '\t' || *text == '"')
        text++;
    return *text++ == '#' && scan_phrase(&text, key) ? skip_space(text) : NULL;
}

static const char *value_of(struct text_grid *grid, const char *key) {
    for (grid->error_row = 0; grid->error_row < grid->count; grid->error_row++)
        if (value_at(grid, grid->error_row, key))
            return value_at(grid, grid->error_row, key);
    grid->error_row = 0;
    return NULL;
}

/* A row of a block maze, such as "# #S  #", is not a comment. */
static bool is_comment(const struct text_grid *grid, size_t row) {
    const char *text = value_at(grid, row, "");
    return text && (text[strspn(text, "# *SE")] || !strpbrk(text, " SE"));
}

bool maze_fits_edges(const struct text_grid *grid) {
    uint64_t pair[2], highest = 0;
    if (value_at(grid, 0, "shape:"))
        return true;
    /* Three rows distinguish a list from a header above tiles. The reader reports later damage. */
    for (size_t row = 0; row < grid->count && (row < 3 || highest < 2); row++) {
        if (scan_edge(text_grid_row(grid, row), pair))
            highest = MAX(highest, MAX(pair[0], pair[1]));
        else if (row < 3 && !(row > 1 && is_comment(grid, row)))
            return false;
    }
    return highest > 1 && !maze_is_given(&grid->dialect, *text_grid_row(grid, 0));
}

static bool begin(struct edge_list *list, struct error *error) {
    static const char *const names[] = {"square", "hex", "circle", "weave", "graph", "tiles", NULL};
    const char *name = value_of(list->grid, "shape:");
    struct size size = {1, 1, 1}; /* a graph is one row, up to its highest number */
    uint64_t edge[2];
    int shape;
    if (!parse_choice(name ? name : "graph", names, &shape, error))
        return false;
    for (size_t row = 0; shape == GRID_GRAPH && row < list->grid->count; row++)
        if (scan_edge(text_grid_row(list->grid, row), edge))
            size.columns = MAX(size.columns, MAX(edge[0], edge[1]) + 1);
    if (shape != GRID_GRAPH && !value_of(list->grid, "size:"))
        return fail(error, "a maze with a shape needs its size too, such as 20x10");
    if (shape != GRID_GRAPH && !parse_size(value_of(list->grid, "size:"), &size, error))
        return false;
    list->size = size;
    list->between_walls = shape == GRID_SQUARE;
    shape = shape == SHAPE_TILES ? GRID_SQUARE : shape;
    if (shape != GRID_SQUARE && size.levels > 1)
        return fail(error, "a %s maze has one level", grid_shape_names[shape]);
    if (list->between_walls && MAX(size.columns, size.rows) <= MAZE_TILES_MAX)
        size = maze_size_in_tiles(size); /* any larger size would overflow, and is refused below */
    if (!maze_create(list->maze, shape, size, error))
        return false;
    list->first_number = shape != GRID_GRAPH;
    list->cells = grid_count_cells(shape, list->size);
    if (list->between_walls || shape == GRID_GRAPH) /* a graph has only the cells of its edges */
        memset(list->maze->tiles, TILE_WALL, list->maze->node_count);
    for (uint32_t cell = 0; list->between_walls && cell < list->cells; cell++)
        list->maze->tiles[maze_tile_of_cell(list->size, cell)] = TILE_FLOOR;
    return true;
}

static bool find_node(const struct edge_list *list, uint64_t number, uint32_t *node,
                      struct error *error) {
    const uint64_t cell = number - list->first_number;
    if (cell >= list->cells)
        return fail(error, "there is no cell %u: they run from %u to %u", (unsigned)number,
                    list->first_number, list->cells - 1 + list->first_number);
    *node = list->between_walls ? maze_tile_of_cell(list->size, cell) : cell;
    return true;
}

static bool add_edge(struct edge_list *list, const uint64_t edge[static 2], struct error *error) {
    struct maze *maze = list->maze;
    uint32_t a, b;
    if (!find_node(list, edge[0], &a, error) || !find_node(list, edge[1], &b, error))
        return false;
    if (maze->shape == GRID_GRAPH)
        maze->tiles[a] = maze->tiles[b] = TILE_FLOOR;
    const struct maze cells = {.shape = maze->shape, .size = list->size};
    const uint32_t first = list->first_number;
    const int direction = maze_direction(&cells, edge[0] - first, edge[1] - first);
    if (direction < 0 || (maze->tiles[a] | maze->tiles[b]) & TILE_WALL)
        return fail(error, "no passage can join cells %u and %u: they are not neighbours",
                    (unsigned)edge[0], (unsigned)edge[1]);
    if (!maze_is_tiled(maze)) {
        nodes_add(&list->pairs, a);
        nodes_add(&list->pairs, b);
    } else if (direction >= UP) {
        maze->tiles[MIN(a, b)] |= TILE_UP;
        maze->tiles[MAX(a, b)] |= TILE_DOWN;
    } else if (list->between_walls) {
        maze->tiles[(a + b) / 2] = TILE_FLOOR;
    }
    return true;
}

/* Marks each cell of a text such as "1w 6e". A letter means the door on that side of the cell. */
static bool mark_cells(struct edge_list *list, const char *text, enum tile mark,
                       struct error *error) {
    static const char sides[] = "nesw";
    struct maze *maze = list->maze;
    for (uint64_t number; scan_number(&text, UINT32_MAX, &number); text += strspn(text, " \t,")) {
        uint32_t node;
        if (!find_node(list, number, &node, error))
            return false;
        if (mark != TILE_WALL && maze->tiles[node] & TILE_WALL)
            return fail(error, "cell %u is not part of the maze", (unsigned)number);
        if (mark == TILE_START && maze->start != MAZE_NONE)
            return fail(error, "the maze has two starts");
        const char *side = strchr(sides, tolower((unsigned char)*text));
        if (list->between_walls && mark != TILE_PATH && side && *side) {
            node = maze_tile_beside(maze->size.columns, node, side - sides);
            text++;
        }
        if (mark & TILE_ENDPOINT)
            (mark == TILE_START ? maze_set_start : maze_add_end)(maze, node);
        else if (!(maze->tiles[node] & TILE_ENDPOINT))
            maze->tiles[node] |= mark;
    }
    return !*text || fail(error, "'%.20s' is not a cell number", text);
}

/* Reads the rows that have that key or, with no key, the edges. */
static bool read_rows(struct edge_list *list, const char *key, enum tile mark,
                      struct error *error) {
    struct text_grid *grid = list->grid;
    for (size_t row = 0; row < grid->count; row++) {
        uint64_t edge[2];
        const char *cells = key ? value_at(grid, row, key) : NULL;
        grid->error_row = row;
        if (cells && !mark_cells(list, cells, mark, error))
            return false;
        if (key || is_comment(grid, row))
            continue;
        if (!scan_edge(text_grid_row(grid, row), edge))
            return fail(error, "an edge is two cell numbers, such as '1 2'");
        if (!add_edge(list, edge, error))
            return false;
    }
    return true;
}

bool maze_read_edges(struct text_grid *grid, struct maze *maze, struct error *error) {
    static const char *const keys[] = {"outside:", NULL, "start:", "end:", "way:"};
    static const enum tile marks[] = {TILE_WALL, TILE_FLOOR, TILE_START, TILE_END, TILE_PATH};
    /* A spreadsheet gives a comment an empty second cell, and may quote it. */
    for (size_t row = 0; row < grid->count; row++)
        text_grid_trim_row(grid, row, " \t,;\"");
    struct edge_list list = {.grid = grid, .maze = maze};
    bool ok = begin(&list, error);
    for (size_t i = 0; ok && i < COUNT_OF(keys); i++)
        ok = read_rows(&list, keys[i], marks[i], error);
    if (ok && list.between_walls)
        maze_connect_marks(maze);
    ok = ok && (maze_is_tiled(maze) || maze_link(maze, &list.pairs, error));
    free(list.pairs.items);
    return ok;
}
