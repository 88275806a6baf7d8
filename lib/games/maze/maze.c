#include "games/maze/maze.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

bool maze_create(struct maze *maze, enum grid_shape shape, struct size size, struct error *error) {
    const uint64_t node_count = grid_count_cells(shape, size);
    const bool tiled = shape == GRID_SQUARE;
    const unsigned limit = tiled ? MAZE_TILES_MAX : MAZE_LISTED_CELLS_MAX;
    if (node_count == 0)
        return fail(error, "the maze is empty");
    if (node_count > limit)
        return fail(error, "the maze is larger than the limit of %u %s", limit,
                    tiled ? "tiles" : "cells");
    *maze = (struct maze){.shape = shape,
                          .size = size,
                          .node_count = node_count,
                          .start = MAZE_NONE,
                          .end = MAZE_NONE,
                          .tiles = allocate(node_count, 1)};
    return true;
}

/* Inserts a neighbour into a node's list of `count`, in clockwise order. Returns the new count. */
static uint32_t insert_link(const struct maze *maze, uint32_t node, uint32_t *links, uint32_t count,
                            uint32_t other) {
    const int direction = maze_direction(maze, node, other);
    uint32_t at = 0;
    for (; at < count; at++) {
        const int order = maze_direction(maze, node, links[at]) - direction;
        if (order == 0 && links[at] == other)
            return count;
        if (order > 0 || (order == 0 && links[at] > other))
            break;
    }
    memmove(links + at + 1, links + at, (count - at) * sizeof *links);
    links[at] = other;
    return count + 1;
}

bool maze_link(struct maze *maze, const struct nodes *pairs, struct error *error) {
    uint32_t *first = maze->first_link = allocate(maze->node_count + 1, sizeof *first);
    uint32_t *links = maze->links = allocate(pairs->count, sizeof *links);
    for (size_t i = 0; i < pairs->count; i++) /* a counting sort by node */
        first[pairs->items[i]]++;
    for (uint32_t node = 0; node < maze->node_count; node++)
        first[node + 1] += first[node];
    for (size_t i = 0; i < pairs->count; i++)
        links[--first[pairs->items[i]]] = pairs->items[i ^ 1];

    uint32_t kept = 0;
    for (uint32_t node = 0; node < maze->node_count; node++) {
        uint32_t count = 0;
        for (uint32_t i = first[node]; i < first[node + 1] && count <= MAZE_NEIGHBOURS_MAX; i++)
            count = insert_link(maze, node, links + kept, count, links[i]);
        if (count > MAZE_NEIGHBOURS_MAX)
            return fail(error, "cell %s has more passages than the limit of %d",
                        maze_node_name(maze, node).text, MAZE_NEIGHBOURS_MAX);
        first[node] = kept;
        kept += count;
    }
    first[maze->node_count] = kept;
    return true;
}

void maze_free(struct maze *maze) {
    free(maze->tiles);
    free(maze->first_link);
    free(maze->links);
    free(maze->costs);
    *maze = (struct maze){0};
}

uint64_t maze_path_cost(const struct maze *maze, const struct nodes *path) {
    uint64_t cost = 0;
    for (size_t i = 1; i < path->count; i++)
        cost += maze_cost(maze, path->items[i]);
    return cost;
}

/* Branchless: walls are random, so a branch would be mispredicted half the time. */
static inline int add_if_open(const uint8_t *tiles, uint32_t tile, uint32_t *out, int count) {
    out[count] = tile;
    return count + !(tiles[tile] & TILE_WALL);
}

int maze_neighbours(const struct maze *maze, uint32_t node,
                    uint32_t out[static MAZE_NEIGHBOURS_MAX]) {
    int count = 0;
    if (!maze_is_tiled(maze)) {
        for (uint32_t i = maze->first_link[node]; i < maze->first_link[node + 1]; i++)
            out[count++] = maze->links[i];
        return count;
    }
    const uint8_t *tiles = maze->tiles;
    const uint32_t columns = maze->size.columns, area = columns * maze->size.rows;
    const uint32_t on_level = node < area ? node : node % area, column = node % columns;
    if (on_level >= columns)
        count = add_if_open(tiles, node - columns, out, count);
    if (column + 1 < columns)
        count = add_if_open(tiles, node + 1, out, count);
    if (on_level + columns < area)
        count = add_if_open(tiles, node + columns, out, count);
    if (column > 0)
        count = add_if_open(tiles, node - 1, out, count);
    if (tiles[node] & TILE_UP)
        out[count++] = node + area;
    if (tiles[node] & TILE_DOWN)
        out[count++] = node - area;
    return count;
}

bool maze_has_passage(const struct maze *maze, uint32_t a, uint32_t b) {
    uint32_t adjacent[MAZE_NEIGHBOURS_MAX];
    for (int i = maze_neighbours(maze, a, adjacent); i--;)
        if (adjacent[i] == b)
            return true;
    return false;
}

uint32_t maze_step(const struct maze *maze, uint32_t node, enum maze_direction direction) {
    uint32_t adjacent[MAZE_NEIGHBOURS_MAX];
    for (int i = maze_neighbours(maze, node, adjacent); i--;)
        if (maze_direction(maze, node, adjacent[i]) == (int)direction)
            return adjacent[i];
    return MAZE_NONE;
}

static int straight_direction(struct maze_coord from, struct maze_coord to, int reach) {
    const int across = to.column - from.column, down = to.row - from.row;
    const int up = to.level - from.level;
    if (!across + !down + !up != 2 || abs(across + down + up) > reach)
        return -1;
    if (up)
        return up > 0 ? UP : DOWN;
    if (across)
        return across > 0 ? EAST : WEST;
    return down > 0 ? SOUTH : NORTH;
}

int maze_direction(const struct maze *maze, uint32_t a, uint32_t b) {
    if (maze->shape == GRID_GRAPH)
        return a == b ? -1 : 0;
    if (maze->shape == GRID_SQUARE || maze->shape == GRID_WEAVE)
        return straight_direction(maze_coord_of(maze, a), maze_coord_of(maze, b),
                                  maze->shape == GRID_WEAVE ? 2 : 1);
    const struct grid grid = {.shape = maze->shape, .size = maze->size};
    struct grid_neighbour adjacent[GRID_NEIGHBOURS_MAX];
    for (int i = grid_neighbours(&grid, a, adjacent); i--;)
        if (adjacent[i].cell == b)
            return adjacent[i].direction;
    return -1;
}

struct maze_coord maze_coord_of(const struct maze *maze, uint32_t node) {
    if (maze->shape == GRID_CIRCLE) {
        const struct grid_layer ring = grid_layer_of(&(struct grid){.shape = GRID_CIRCLE}, node);
        return (struct maze_coord){.column = node - ring.first, .row = ring.index};
    }
    const uint32_t line = node / maze->size.columns;
    return (struct maze_coord){node % maze->size.columns, line % maze->size.rows,
                               line / maze->size.rows};
}

/* A plain graph keeps the numbers of its edge list, which may start at 0. */
static uint32_t first_number(const struct maze *maze) {
    return maze->shape != GRID_GRAPH;
}

struct node_name maze_node_name(const struct maze *maze, uint32_t node) {
    struct node_name name;
    if (!maze_is_tiled(maze)) {
        snprintf(name.text, sizeof name.text, "%u", node + first_number(maze));
        return name;
    }
    const struct maze_coord at = maze_coord_of(maze, node);
    snprintf(name.text, sizeof name.text, maze->size.levels > 1 ? "%u,%u,%u" : "%u,%u",
             at.column + 1, at.row + 1, at.level + 1);
    return name;
}

static bool parse_tile(const struct maze *maze, const char *text, uint32_t *node,
                       struct error *error) {
    uint64_t column, row, level = 1;
    const char *at = text;
    bool ok = scan_number(&at, UINT32_MAX, &column) && scan_phrase(&at, ",");
    ok = ok && scan_number(&at, UINT32_MAX, &row);
    if (ok && scan_phrase(&at, ","))
        ok = scan_number(&at, UINT32_MAX, &level);
    if (!ok || *skip_space(at))
        return fail(error, "'%.40s' is not a tile: write COLUMN,ROW, from 1 at the top left", text);
    if (column - 1 >= maze->size.columns || row - 1 >= maze->size.rows ||
        level - 1 >= maze->size.levels)
        return fail(error, "there is no tile %.40s: they run from %s to %s", text,
                    maze_node_name(maze, 0).text, maze_node_name(maze, maze->node_count - 1).text);
    *node = maze_tile_at(maze, (struct maze_coord){column - 1, row - 1, level - 1});
    return !(maze->tiles[*node] & TILE_WALL) || fail(error, "tile %.40s is a wall", text);
}

bool maze_parse_node(const struct maze *maze, const char *text, uint32_t *node,
                     struct error *error) {
    if (maze_is_tiled(maze))
        return parse_tile(maze, text, node, error);
    const uint32_t first = first_number(maze);
    uint64_t number;
    if (!parse_number(text, first, maze->node_count - 1 + first, &number, error))
        return fail(error, "the cells of this maze are given by number: %s", error->cause);
    *node = number - first;
    return !(maze->tiles[*node] & TILE_WALL) || fail(error, "the maze has no cell %.40s", text);
}

void maze_set_start(struct maze *maze, uint32_t node) {
    if (maze->start != MAZE_NONE)
        maze->tiles[maze->start] &= ~TILE_START;
    maze->tiles[node] = (maze->tiles[node] & ~(TILE_WALL | TILE_PATH)) | TILE_START;
    maze->start = node;
}

void maze_add_end(struct maze *maze, uint32_t node) {
    maze->tiles[node] = (maze->tiles[node] & ~(TILE_WALL | TILE_PATH)) | TILE_END;
    maze->end = MIN(maze->end, node);
}

void maze_clear(struct maze *maze, enum tile marks) {
    uint8_t *tiles = maze->tiles;
    for (uint32_t node = maze->node_count; node--;)
        tiles[node] &= ~marks;
    if (marks & TILE_START)
        maze->start = MAZE_NONE;
    if (marks & TILE_END)
        maze->end = MAZE_NONE;
}

void maze_mark_path(struct maze *maze, const struct nodes *path) {
    maze_clear(maze, TILE_PATH);
    for (size_t i = 0; i < path->count; i++)
        if (!(maze->tiles[path->items[i]] & TILE_ENDPOINT))
            maze->tiles[path->items[i]] |= TILE_PATH;
}

bool maze_is_marked(const struct maze *maze) {
    uint8_t all = 0;
    for (uint32_t node = 0; node < maze->node_count; node++)
        all |= maze->tiles[node];
    return all & TILE_PATH;
}

void maze_connect_marks(struct maze *maze) {
    const enum tile marked = TILE_PATH | TILE_ENDPOINT;
    if (!maze_is_marked(maze))
        return;
    for (uint32_t node = 0; node < maze->node_count; node++) {
        const struct maze_coord at = maze_coord_of(maze, node);
        uint32_t cells[MAZE_NEIGHBOURS_MAX];
        const bool is_passage = maze->tiles[node] == TILE_FLOOR && (at.column + at.row) % 2;
        if (!is_passage || maze_neighbours(maze, node, cells) != 2)
            continue;
        const uint8_t a = maze->tiles[cells[0]], b = maze->tiles[cells[1]];
        if (a & marked && b & marked && (a | b) & TILE_PATH)
            maze->tiles[node] = TILE_PATH;
    }
}

struct size maze_size_in_tiles(struct size cells) {
    return (struct size){cells.columns * 2 + 1, cells.rows * 2 + 1, cells.levels};
}

uint32_t maze_tile_of_cell(struct size cells, uint32_t cell) {
    const uint32_t line = cell / cells.columns, level = line / cells.rows;
    return (2 * line + level + 1) * (2 * cells.columns + 1) + cell % cells.columns * 2 + 1;
}

uint32_t maze_tile_beside(uint32_t columns, uint32_t tile, enum maze_direction side) {
    const uint32_t offsets[] = {[NORTH] = -columns, [EAST] = 1, [SOUTH] = columns, [WEST] = -1};
    return tile + offsets[side];
}

/* Whether the tile between two cells is a wall, a passage between them, or a door. */
static bool fits_between(uint8_t tile, uint8_t before, uint8_t after, bool in_outer_wall) {
    const int open_cells = !(before & TILE_WALL) + !(after & TILE_WALL);
    const bool is_door = in_outer_wall | ((tile & TILE_ENDPOINT) != 0);
    const bool is_level = !(tile & TILE_STAIRS);
    return is_level & ((tile & TILE_WALL) | (open_cells + is_door >= 2));
}

static bool row_has_cells(const uint8_t *tiles, uint32_t row, struct size size) {
    const uint32_t columns = size.columns;
    bool fits = true;
    for (uint32_t x = 0; x < columns && row % 2; x += 2)
        fits &=
            fits_between(tiles[x], x ? tiles[x - 1] : TILE_WALL,
                         x + 1 < columns ? tiles[x + 1] : TILE_WALL, x == 0 || x + 1 == columns);
    if (row % 2)
        return fits;
    const bool top = row == 0, bottom = row + 1 == size.rows;
    for (uint32_t x = 1; x < columns; x += 2)
        fits &= (tiles[x - 1] & tiles[x + 1] & TILE_WALL) &
                fits_between(tiles[x], top ? TILE_WALL : (tiles - columns)[x],
                             bottom ? TILE_WALL : tiles[x + columns], top || bottom);
    return fits;
}

bool maze_has_cells(const struct maze *maze) {
    const struct size size = maze->size;
    if (!maze_is_tiled(maze) || size.columns < 3 || size.rows < 3 || size.columns % 2 == 0 ||
        size.rows % 2 == 0)
        return false;
    for (uint32_t line = 0; line < size.rows * size.levels; line++)
        if (!row_has_cells(maze->tiles + line * size.columns, line % size.rows, size))
            return false;
    return true;
}
