/* An edge list: two cells a line. Comment lines give its shape, size, start and end. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/maze/format/text_grid.h"

static const char *const keys[] = {"outside:", "start:", "end:", "way:"};
static const enum tile key_tiles[] = {TILE_WALL, TILE_START, TILE_END, TILE_PATH};

struct listing {
    struct text_grid *grid;
    struct maze *maze;
    struct size size; /* in cells */
    uint32_t first_number, cells;
    bool between_walls; /* the cells are those of a block form, with a tile between each two */
    struct nodes pairs;
};

static const char *skip_quote(const char *text) {
    return text + strspn(text, " \t\"");
}

static bool scan_edge(const char *text, uint64_t pair[static 2]) {
    text = skip_quote(text);
    if (!scan_number(&text, UINT32_MAX - 1, &pair[0]))
        return false;
    text += strspn(text, " \t,;-\"");
    return scan_number(&text, UINT32_MAX - 1, &pair[1]) && !text[strspn(text, " \t,;{}\"")];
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
    /* Three rows tell a list from a header above tiles, and leave a damaged one to the reader. */
    for (size_t row = 0; row < grid->count; row++) {
        if (scan_edge(text_grid_row(grid, row), pair))
            highest = MAX(highest, MAX(pair[0], pair[1]));
        else if (row < 3 && !(row > 1 && is_comment(text_grid_row(grid, row))))
            return false;
    }
    return highest > 1;
}

/* A graph's cells are the numbers that its edges mention. */
static bool create_graph(struct listing *listing, struct error *error) {
    uint64_t pair[2], highest = 0;
    for (size_t row = 0; row < listing->grid->count; row++)
        if (scan_edge(text_grid_row(listing->grid, row), pair))
            highest = MAX(highest, MAX(pair[0], pair[1]));
    if (!maze_create(listing->maze, GRID_GRAPH, (struct size){highest + 1, 1, 1}, error))
        return false;
    listing->cells = listing->maze->node_count;
    memset(listing->maze->tiles, TILE_WALL, listing->cells);
    return true;
}

static uint32_t node_of(const struct listing *listing, uint32_t cell) {
    if (!listing->between_walls)
        return cell;
    const struct maze_coord at = maze_coord_of(&(struct maze){.size = listing->size}, cell);
    return maze_tile_at(listing->maze,
                        (struct maze_coord){at.column * 2 + 1, at.row * 2 + 1, at.level});
}

static bool create(struct listing *listing, struct error *error) {
    static const char *const shapes[] = {"square", "hex",   "circle", "weave",
                                         "graph",  "tiles", NULL};
    const char *shape_name = value_of(listing->grid, "shape:");
    int shape = GRID_GRAPH;
    if (shape_name && !parse_choice(shape_name, shapes, &shape, error))
        return false;
    if (shape == GRID_GRAPH)
        return create_graph(listing, error);
    const char *size_text = value_of(listing->grid, "size:");
    if (!size_text)
        return fail(error, "a maze with a shape needs its size too, as in '# size: 20x10'");
    if (!parse_size(size_text, &listing->size, error))
        return false;
    struct size size = listing->size;
    listing->first_number = 1;
    listing->between_walls = shape == GRID_SQUARE;
    shape = shape > GRID_GRAPH ? GRID_SQUARE : shape;
    if (shape != GRID_SQUARE && size.levels > 1)
        return fail(error, "a %s maze has one level", grid_shape_names[shape]);
    if (listing->between_walls)
        size = (struct size){MIN(size.columns, MAZE_TILES_MAX) * 2 + 1,
                             MIN(size.rows, MAZE_TILES_MAX) * 2 + 1, size.levels};
    if (!maze_create(listing->maze, shape, size, error))
        return false;
    listing->cells = grid_count_cells(shape, listing->size);
    if (listing->between_walls)
        memset(listing->maze->tiles, TILE_WALL, listing->maze->node_count);
    for (uint32_t cell = 0; listing->between_walls && cell < listing->cells; cell++)
        listing->maze->tiles[node_of(listing, cell)] = TILE_FLOOR;
    return true;
}

static bool find_node(const struct listing *listing, uint64_t number, uint32_t *node,
                      struct error *error) {
    if (number - listing->first_number >= listing->cells)
        return fail(error, "there is no cell %u: they run from %u to %u", (unsigned)number,
                    listing->first_number, listing->cells - 1 + listing->first_number);
    *node = node_of(listing, number - listing->first_number);
    return true;
}

/* Marks each cell of a list. In a square maze, a letter after one means the tile on that side. */
static bool read_marks(struct listing *listing, const char *list, enum tile mark,
                       struct error *error) {
    static const char sides[] = "nesw";
    struct maze *maze = listing->maze;
    const uint32_t strides[] = {-maze->size.columns, 1, maze->size.columns, -1};
    for (uint64_t number; scan_number(&list, UINT32_MAX, &number); list += strspn(list, " \t,")) {
        uint32_t node;
        if (!find_node(listing, number, &node, error))
            return false;
        if (mark != TILE_WALL && maze->tiles[node] & TILE_WALL)
            return fail(error, "cell %u is not part of the maze", (unsigned)number);
        const char *side = strchr(sides, tolower((unsigned char)*list));
        if (listing->between_walls && mark != TILE_PATH && side && *side) {
            node += strides[side - sides];
            list++;
        }
        if (mark == TILE_START && maze->start != MAZE_NONE)
            return fail(error, "the maze has two starts");
        if (mark == TILE_START)
            maze_set_start(maze, node);
        else if (mark == TILE_END)
            maze_add_end(maze, node);
        else if (!(maze->tiles[node] & (TILE_START | TILE_END)))
            maze->tiles[node] |= mark;
    }
    return !*list || fail(error, "'%.20s' is not a cell's number", list);
}

static bool add_edge(struct listing *listing, const uint64_t numbers[static 2],
                     struct error *error) {
    struct maze *maze = listing->maze;
    uint32_t a, b;
    if (!find_node(listing, numbers[0], &a, error) || !find_node(listing, numbers[1], &b, error))
        return false;
    if (maze->shape == GRID_GRAPH)
        maze->tiles[a] = maze->tiles[b] = TILE_FLOOR;
    const int direction =
        listing->between_walls
            ? maze_direction(&(struct maze){.size = listing->size}, numbers[0] - 1, numbers[1] - 1)
            : maze_direction(maze, a, b);
    if (direction < 0 || (maze->tiles[a] | maze->tiles[b]) & TILE_WALL)
        return fail(error, "no passage can join cells %u and %u: they are not neighbours",
                    (unsigned)numbers[0], (unsigned)numbers[1]);
    if (!maze_is_tiled(maze)) {
        nodes_add(&listing->pairs, a);
        nodes_add(&listing->pairs, b);
    } else if (direction >= UP) {
        maze->tiles[MIN(a, b)] |= TILE_UP;
        maze->tiles[MAX(a, b)] |= TILE_DOWN;
    } else if (listing->between_walls) {
        maze->tiles[(a + b) / 2] = TILE_FLOOR;
    }
    return true;
}

static bool read_key(struct listing *listing, int key, struct error *error) {
    struct text_grid *grid = listing->grid;
    for (size_t row = 0; row < grid->count; row++) {
        const char *list = value_at(grid, row, keys[key]);
        if (list && !read_marks(listing, list, key_tiles[key], error))
            return text_grid_fail(grid, row, error, "%s", error->cause);
    }
    return true;
}

/* A list marks only the cells of a way, and the block form marks the tiles between them too. */
static void mark_between_cells(struct maze *maze) {
    const enum tile marked = TILE_PATH | TILE_START | TILE_END;
    for (uint32_t node = 0; node < maze->node_count; node++) {
        const struct maze_coord at = maze_coord_of(maze, node);
        uint32_t adjacent[MAZE_NEIGHBOURS_MAX];
        if (maze->tiles[node] == TILE_FLOOR && (at.column + at.row) % 2 &&
            maze_neighbours(maze, node, adjacent) == 2 && maze->tiles[adjacent[0]] & marked &&
            maze->tiles[adjacent[1]] & marked)
            maze->tiles[node] = TILE_PATH;
    }
}

static bool read_listing(struct listing *listing, struct error *error) {
    struct text_grid *grid = listing->grid;
    if (!create(listing, error) || !read_key(listing, 0, error))
        return false;
    for (size_t row = 0; row < grid->count; row++) {
        uint64_t numbers[2];
        if (is_comment(text_grid_row(grid, row)))
            continue;
        if (!scan_edge(text_grid_row(grid, row), numbers))
            return text_grid_fail(grid, row, error, "an edge is two cells' numbers, such as '1 2'");
        if (!add_edge(listing, numbers, error))
            return text_grid_fail(grid, row, error, "%s", error->cause);
    }
    for (size_t key = 1; key < COUNT_OF(keys); key++)
        if (!read_key(listing, key, error))
            return false;
    if (listing->between_walls && value_of(grid, "way:"))
        mark_between_cells(listing->maze);
    return maze_is_tiled(listing->maze) || maze_link(listing->maze, &listing->pairs, error);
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
    struct listing listing = {grid, maze};
    const bool ok = read_listing(&listing, error);
    free(listing.pairs.items);
    return ok;
}
