#include "games/maze/format/builder.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"

bool builder_parse_shape(const char *name, int *shape, struct error *error) {
    static const char *const names[] = {"square", "hex", "circle", "weave", "graph", "tiles", NULL};
    return parse_choice(name ? name : "graph", names, shape, error);
}

bool builder_scan_edge(const char *text, uint64_t edge[static 2]) {
    text += strspn(text, " \t\"");
    if (!scan_number(&text, UINT32_MAX - 1, &edge[0]))
        return false;
    text += strspn(text, " \t,;-\"");
    return scan_number(&text, UINT32_MAX - 1, &edge[1]) && !text[strspn(text, " \t,;{}\"")];
}

bool builder_begin(struct maze_builder *builder, int shape, struct size size, struct error *error) {
    struct maze *maze = builder->maze;
    builder->size = size;
    builder->first_number = shape != GRID_GRAPH;
    builder->between_walls = shape == GRID_SQUARE;
    if (shape == BUILDER_SHAPE_TILES)
        shape = GRID_SQUARE;
    if (shape != GRID_SQUARE && size.levels > 1)
        return fail(error, "a %s maze has one level", grid_shape_names[shape]);
    if (builder->between_walls && MAX(size.columns, size.rows) <= MAZE_TILES_MAX)
        size = maze_size_in_tiles(size); /* any larger size would overflow, and is refused below */
    if (!maze_create(maze, shape, size, error))
        return false;
    builder->cells = grid_count_cells(shape, builder->size);
    /* A graph has only the cells that its edges mention. */
    if (builder->between_walls || shape == GRID_GRAPH)
        memset(maze->tiles, TILE_WALL, maze->node_count);
    for (uint32_t cell = 0; builder->between_walls && cell < builder->cells; cell++)
        maze->tiles[maze_tile_of_cell(builder->size, cell)] = TILE_FLOOR;
    return true;
}

static bool find_node(const struct maze_builder *builder, uint64_t number, uint32_t *node,
                      struct error *error) {
    const uint64_t cell = number - builder->first_number;
    if (cell >= builder->cells)
        return fail(error, "there is no cell %u: they run from %u to %u", (unsigned)number,
                    builder->first_number, builder->cells - 1 + builder->first_number);
    *node = builder->between_walls ? maze_tile_of_cell(builder->size, cell) : cell;
    return true;
}

bool builder_add_edge(struct maze_builder *builder, const uint64_t edge[static 2],
                      struct error *error) {
    struct maze *maze = builder->maze;
    uint32_t a, b;
    if (!find_node(builder, edge[0], &a, error) || !find_node(builder, edge[1], &b, error))
        return false;
    if (maze->shape == GRID_GRAPH)
        maze->tiles[a] = maze->tiles[b] = TILE_FLOOR;
    const struct maze cells = {.shape = maze->shape, .size = builder->size};
    const uint32_t first = builder->first_number;
    const int direction = maze_direction(&cells, edge[0] - first, edge[1] - first);
    if (direction < 0 || (maze->tiles[a] | maze->tiles[b]) & TILE_WALL)
        return fail(error, "no passage can join cells %u and %u: they are not neighbours",
                    (unsigned)edge[0], (unsigned)edge[1]);
    if (!maze_is_tiled(maze)) {
        nodes_add(&builder->pairs, a);
        nodes_add(&builder->pairs, b);
    } else if (direction >= UP) {
        maze->tiles[MIN(a, b)] |= TILE_UP;
        maze->tiles[MAX(a, b)] |= TILE_DOWN;
    } else if (builder->between_walls) {
        maze->tiles[(a + b) / 2] = TILE_FLOOR;
    }
    return true;
}

bool builder_mark(struct maze_builder *builder, uint64_t number, int side, enum tile mark,
                  struct error *error) {
    struct maze *maze = builder->maze;
    uint32_t node;
    if (!find_node(builder, number, &node, error))
        return false;
    if (mark != TILE_WALL && maze->tiles[node] & TILE_WALL)
        return fail(error, "cell %u is not part of the maze", (unsigned)number);
    if (mark == TILE_START && maze->start != MAZE_NONE)
        return fail(error, "the maze has two starts");
    if (side >= 0)
        node = maze_tile_beside(maze->size.columns, node, side);
    if (mark == TILE_START)
        maze_set_start(maze, node);
    else if (mark == TILE_END)
        maze_add_end(maze, node);
    else if (!(maze->tiles[node] & TILE_ENDPOINT))
        maze->tiles[node] |= mark;
    return true;
}

bool builder_mark_list(struct maze_builder *builder, const char *list, enum tile mark,
                       struct error *error) {
    static const char sides[] = "nesw";
    for (uint64_t number; scan_number(&list, UINT32_MAX, &number); list += strspn(list, " \t,")) {
        const char *side = strchr(sides, tolower((unsigned char)*list));
        const bool has_side = builder->between_walls && mark != TILE_PATH && side && *side;
        if (!builder_mark(builder, number, has_side ? (int)(side - sides) : -1, mark, error))
            return false;
        list += has_side;
    }
    return !*list || fail(error, "'%.20s' is not a cell number", list);
}

bool builder_finish(struct maze_builder *builder, struct error *error) {
    if (builder->between_walls)
        maze_connect_marks(builder->maze);
    return maze_is_tiled(builder->maze) || maze_link(builder->maze, &builder->pairs, error);
}
