/* Builds a maze from numbered cells and the edges between them, for edge lists and for JSON. */
#pragma once

#include "games/maze/maze.h"

struct maze_builder {
    struct maze *maze;
    struct size size; /* in cells */
    uint32_t first_number, cells;
    bool between_walls; /* the maze is in block format, with a tile between adjacent cells */
    struct nodes pairs; /* the caller frees the items */
};

enum { BUILDER_SHAPE_TILES = GRID_GRAPH + 1 }; /* a square grid in which each tile is a cell */
bool builder_parse_shape(const char *name, int *shape, struct error *error); /* NULL: a graph */
bool builder_scan_edge(const char *text, uint64_t edge[static 2]);

/* A graph's size is one row of 1 + its highest number. After this, mark the cells that are outside
 * the maze (TILE_WALL), add the edges, and mark the start, ends and path, in that order. */
bool builder_begin(struct maze_builder *builder, int shape, struct size size, struct error *error);
bool builder_add_edge(struct maze_builder *builder, const uint64_t edge[static 2],
                      struct error *error);
/* Marks a cell or, unless `side` is -1, the tile on that side of it. */
bool builder_mark(struct maze_builder *builder, uint64_t number, int side, enum tile mark,
                  struct error *error);
/* Marks each cell of a list such as "1w 6e". */
bool builder_mark_list(struct maze_builder *builder, const char *list, enum tile mark,
                       struct error *error);
bool builder_finish(struct maze_builder *builder, struct error *error);
