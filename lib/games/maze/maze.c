#include "games/maze/maze.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void places_grow(struct places *list, size_t needed) {
    list->items = reserve(list->items, &list->capacity, needed, sizeof *list->items);
}

bool maze_create(struct maze *maze, enum grid_shape shape, struct size size, struct error *error) {
    const uint64_t places = grid_count_cells(shape, size);
    const bool tiled = shape == GRID_SQUARE;
    const unsigned limit = tiled ? MAZE_TILES_MAX : MAZE_LISTED_CELLS_MAX;
    if (places == 0)
        return fail(error, "the maze is empty");
    if (places > limit)
        return fail(error, "the maze is larger than the limit of %u %s", limit,
                    tiled ? "tiles" : "cells");
    *maze = (struct maze){shape, size, places, NOWHERE, NOWHERE, allocate(places, 1)};
    return true;
}

/* Puts a link among a place's first `count`, which stay in clockwise order. */
static uint32_t insert_link(const struct maze *maze, uint32_t place, uint32_t *links,
                            uint32_t count, uint32_t other) {
    const int direction = maze_direction(maze, place, other);
    uint32_t at = 0;
    for (; at < count; at++) {
        const int order = maze_direction(maze, place, links[at]) - direction;
        if (order == 0 && links[at] == other)
            return count;
        if (order > 0 || (order == 0 && links[at] > other))
            break;
    }
    memmove(links + at + 1, links + at, (count - at) * sizeof *links);
    links[at] = other;
    return count + 1;
}

bool maze_link(struct maze *maze, const struct places *pairs, struct error *error) {
    uint32_t *first = maze->first_link = allocate(maze->places + 1, sizeof *first);
    uint32_t *links = maze->links = allocate(pairs->count, sizeof *links);
    for (size_t i = 0; i < pairs->count; i++)
        first[pairs->items[i]]++;
    for (uint32_t place = 0; place < maze->places; place++)
        first[place + 1] += first[place];
    for (size_t i = 0; i < pairs->count; i++)
        links[--first[pairs->items[i]]] = pairs->items[i ^ 1];

    uint32_t kept = 0;
    for (uint32_t place = 0; place < maze->places; place++) {
        uint32_t count = 0;
        for (uint32_t i = first[place]; i < first[place + 1]; i++)
            if ((count = insert_link(maze, place, links + kept, count, links[i])) >
                MAZE_NEIGHBOURS_MAX)
                return fail(error, "cell %s has more passages than the limit of %d",
                            maze_place_name(maze, place).text, MAZE_NEIGHBOURS_MAX);
        first[place] = kept;
        kept += count;
    }
    first[maze->places] = kept;
    return true;
}

void maze_free(struct maze *maze) {
    free(maze->tiles);
    free(maze->first_link);
    free(maze->links);
    *maze = (struct maze){0};
}

/* Walls come at random, so a branch on each would be mispredicted half the time. */
static inline int add_if_open(const uint8_t *tiles, uint32_t tile, uint32_t *out, int count) {
    out[count] = tile;
    return count + !(tiles[tile] & TILE_WALL);
}

int maze_neighbours(const struct maze *maze, uint32_t place,
                    uint32_t out[static MAZE_NEIGHBOURS_MAX]) {
    int count = 0;
    if (!maze_is_tiled(maze)) {
        for (uint32_t i = maze->first_link[place]; i < maze->first_link[place + 1]; i++)
            out[count++] = maze->links[i];
        return count;
    }
    const uint8_t *tiles = maze->tiles;
    const uint32_t columns = maze->size.columns, area = columns * maze->size.rows;
    const uint32_t on_level = place < area ? place : place % area, column = place % columns;
    if (on_level >= columns)
        count = add_if_open(tiles, place - columns, out, count);
    if (column + 1 < columns)
        count = add_if_open(tiles, place + 1, out, count);
    if (on_level + columns < area)
        count = add_if_open(tiles, place + columns, out, count);
    if (column > 0)
        count = add_if_open(tiles, place - 1, out, count);
    if (tiles[place] & TILE_UP)
        out[count++] = place + area;
    if (tiles[place] & TILE_DOWN)
        out[count++] = place - area;
    return count;
}

bool maze_joins(const struct maze *maze, uint32_t a, uint32_t b) {
    uint32_t around[MAZE_NEIGHBOURS_MAX];
    for (int i = maze_neighbours(maze, a, around); i--;)
        if (around[i] == b)
            return true;
    return false;
}

uint32_t maze_step(const struct maze *maze, uint32_t tile, enum direction direction) {
    uint32_t around[MAZE_NEIGHBOURS_MAX];
    for (int i = maze_neighbours(maze, tile, around); i--;)
        if (maze_direction(maze, tile, around[i]) == (int)direction)
            return around[i];
    return NOWHERE;
}

static int straight_direction(struct position from, struct position to, int reach) {
    const int across = to.column - from.column, down = to.row - from.row;
    const int up = to.level - from.level;
    if (!across + !down + !up != 2 || abs(across + down + up) > reach)
        return -1;
    if (up)
        return up > 0 ? UP : DOWN;
    return across > 0 ? EAST : across < 0 ? WEST : down > 0 ? SOUTH : NORTH;
}

int maze_direction(const struct maze *maze, uint32_t a, uint32_t b) {
    if (maze->shape == GRID_GRAPH)
        return a == b ? -1 : 0;
    if (maze->shape == GRID_SQUARE || maze->shape == GRID_WEAVE)
        return straight_direction(maze_position(maze, a), maze_position(maze, b),
                                  maze->shape == GRID_WEAVE ? 2 : 1);
    const struct grid grid = {maze->shape, maze->size, maze->places};
    struct neighbour around[GRID_NEIGHBOURS_MAX];
    for (int i = grid_neighbours(&grid, a, around); i--;)
        if (around[i].cell == b)
            return around[i].direction;
    return -1;
}

struct position maze_position(const struct maze *maze, uint32_t place) {
    if (maze->shape == GRID_CIRCLE) {
        const struct layer ring = grid_layer_of(&(struct grid){GRID_CIRCLE}, place);
        return (struct position){place - ring.first, ring.index};
    }
    const uint32_t line = place / maze->size.columns;
    return (struct position){place % maze->size.columns, line % maze->size.rows,
                             line / maze->size.rows};
}

/* A graph keeps the numbers of its edge list, which may start at 0. */
static uint32_t first_number(const struct maze *maze) {
    return maze->shape != GRID_GRAPH;
}

struct place_name maze_place_name(const struct maze *maze, uint32_t place) {
    struct place_name name;
    if (!maze_is_tiled(maze)) {
        snprintf(name.text, sizeof name.text, "%u", place + first_number(maze));
        return name;
    }
    const struct position at = maze_position(maze, place);
    snprintf(name.text, sizeof name.text, maze->size.levels > 1 ? "%u,%u,%u" : "%u,%u",
             at.column + 1, at.row + 1, at.level + 1);
    return name;
}

static bool parse_tile(const struct maze *maze, const char *text, uint32_t *place,
                       struct error *error) {
    uint64_t column, row, level = 1;
    const char *at = text;
    if (!scan_number(&at, UINT32_MAX, &column) || !scan_phrase(&at, ",") ||
        !scan_number(&at, UINT32_MAX, &row) ||
        (scan_phrase(&at, ",") && !scan_number(&at, UINT32_MAX, &level)) || *skip_space(at))
        return fail(error, "'%.40s' is not a tile: write COLUMN,ROW, from 1 at the top left", text);
    if (column - 1 >= maze->size.columns || row - 1 >= maze->size.rows ||
        level - 1 >= maze->size.levels)
        return fail(error, "there is no tile %.40s: they run from %s to %s", text,
                    maze_place_name(maze, 0).text, maze_place_name(maze, maze->places - 1).text);
    *place = maze_tile_at(maze, (struct position){column - 1, row - 1, level - 1});
    return !(maze->tiles[*place] & TILE_WALL) || fail(error, "tile %.40s is a wall", text);
}

bool maze_parse_place(const struct maze *maze, const char *text, uint32_t *place,
                      struct error *error) {
    if (maze_is_tiled(maze))
        return parse_tile(maze, text, place, error);
    const uint32_t first = first_number(maze);
    uint64_t number;
    if (!parse_number(text, first, maze->places - 1 + first, &number, error))
        return fail(error, "the cells of this maze go by number: %s", error->cause);
    *place = number - first;
    return !(maze->tiles[*place] & TILE_WALL) || fail(error, "the maze has no cell %.40s", text);
}

void maze_set_start(struct maze *maze, uint32_t place) {
    if (maze->start != NOWHERE)
        maze->tiles[maze->start] &= ~TILE_START;
    maze->tiles[place] = (maze->tiles[place] & ~(TILE_WALL | TILE_WAY)) | TILE_START;
    maze->start = place;
}

void maze_add_end(struct maze *maze, uint32_t place) {
    maze->tiles[place] = (maze->tiles[place] & ~(TILE_WALL | TILE_WAY)) | TILE_END;
    maze->end = MIN(maze->end, place);
}

void maze_clear(struct maze *maze, enum tile marks) {
    uint8_t *tiles = maze->tiles;
    for (uint32_t place = maze->places; place--;)
        tiles[place] &= ~marks;
    if (marks & TILE_START)
        maze->start = NOWHERE;
    if (marks & TILE_END)
        maze->end = NOWHERE;
}

void maze_mark_way(struct maze *maze, const struct places *way) {
    maze_clear(maze, TILE_WAY);
    for (size_t i = 0; i < way->count; i++)
        if (!(maze->tiles[way->items[i]] & (TILE_START | TILE_END)))
            maze->tiles[way->items[i]] |= TILE_WAY;
}

/* Whether the tile between two cells is a wall, a passage that joins them, or a door from one. */
static bool fits_between(uint8_t tile, uint8_t before, uint8_t after, bool in_outer_wall) {
    const int open_cells = !(before & TILE_WALL) + !(after & TILE_WALL);
    const bool is_door = in_outer_wall | ((tile & (TILE_START | TILE_END)) != 0);
    const bool is_level = !(tile & (TILE_UP | TILE_DOWN));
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
