/* A maze is places, and the steps between them. In a square maze the places are the tiles of the
 * block form, walls and all, numbered from 0 in reading order, lowest level first. In any other
 * shape they are the cells of its grid, and its passages are listed. */
#pragma once

#include "games/maze/grid.h"

enum { MAZE_TILES_MAX = 1000000000, MAZE_LISTED_CELLS_MAX = 25000000, MAZE_NEIGHBOURS_MAX = 32 };

/* What stands at a place: bare floor, or some of these. */
enum tile {
    TILE_FLOOR = 0,
    TILE_WALL = 1, /* in the other shapes: a cell outside the mask */
    TILE_UP = 2,
    TILE_DOWN = 4,
    TILE_START = 8,
    TILE_END = 16, /* there may be several */
    TILE_WAY = 32, /* marked as lying between the start and an end */
    TILE_EXPLORED = 64,
    TILE_KINDS = 128,
};

/* Start one as {0}. */
struct maze {
    enum grid_shape shape;
    struct size size; /* in tiles if the shape is square, else in cells */
    uint32_t places;
    uint32_t start, end; /* NOWHERE if not marked; `end` is the first of the ends */
    uint8_t *tiles;      /* one for each place */
    /* NULL in a square maze. Place p leads to those in links[first_link[p] to first_link[p + 1]).
     */
    uint32_t *first_link, *links;
};

/* A place's column, row and level, from 0. In a circle: how far round it is, and its ring. */
struct position {
    uint32_t column, row, level;
};

/* A growing list of places, or of pairs of them. Start one as {0}, and free its items. */
struct places {
    uint32_t *items;
    size_t count, capacity;
};

void places_grow(struct places *list, size_t needed);

static inline void places_add(struct places *list, uint32_t place) {
    if (list->count == list->capacity)
        places_grow(list, list->count + 1);
    list->items[list->count++] = place;
}

/* All floor, with no passages listed yet. Refuses a size past the limits. */
bool maze_create(struct maze *maze, enum grid_shape shape, struct size size, struct error *error);
/* Gives a maze that is not square its passages, from pairs of places. Repeats count once. */
bool maze_link(struct maze *maze, const struct places *pairs, struct error *error);
void maze_free(struct maze *maze);

static inline bool maze_is_tiled(const struct maze *maze) {
    return maze->shape == GRID_SQUARE;
}

/* The places one step away, clockwise; returns how many. */
int maze_neighbours(const struct maze *maze, uint32_t place,
                    uint32_t out[static MAZE_NEIGHBOURS_MAX]);
bool maze_joins(const struct maze *maze, uint32_t a, uint32_t b);

/* Square mazes only. The tile one step that way, or NOWHERE if the way is barred. */
uint32_t maze_step(const struct maze *maze, uint32_t tile, enum direction direction);

/* Which way b lies from a, as the grid counts directions; -1 if they are not side by side. */
int maze_direction(const struct maze *maze, uint32_t a, uint32_t b);

struct position maze_position(const struct maze *maze, uint32_t place);

static inline uint32_t maze_tile_at(const struct maze *maze, struct position at) {
    return (at.level * maze->size.rows + at.row) * maze->size.columns + at.column;
}

/* A place as people write it, counting from 1: "3,5", "3,5,2", or a cell's number. */
struct place_name {
    char text[36];
};
struct place_name maze_place_name(const struct maze *maze, uint32_t place);
bool maze_parse_place(const struct maze *maze, const char *text, uint32_t *place,
                      struct error *error);

void maze_set_start(struct maze *maze, uint32_t place);
void maze_add_end(struct maze *maze, uint32_t place);
void maze_clear(struct maze *maze, enum tile marks); /* takes them off every place */

/* Marks a way, in place of any that was marked. */
void maze_mark_way(struct maze *maze, const struct places *way);

/* Whether a square maze is W by H cells drawn as 2W+1 by 2H+1 tiles, and not just any tiles. */
bool maze_has_cells(const struct maze *maze);
