/* A grid is the set of cells that a maze is carved in, and which of them are adjacent. Cells are
 * numbered from 0: row by row and level by level, or ring by ring from the centre. */
#pragma once

#include "base/parse.h"
#include "base/rng.h"

enum grid_shape {
    GRID_SQUARE, /* three-dimensional if it has several levels */
    GRID_HEX,    /* points up; odd rows sit half a cell to the right */
    GRID_CIRCLE, /* size.rows rings, counting the centre */
    GRID_WEAVE,  /* square, with bridges that passages go under */
    GRID_GRAPH,  /* no geometry: only an edge list has this shape */
};
extern const char *const grid_shape_names[];

/* Clockwise, then the stairs. In a circle, north is outward. A hexagon numbers its six sides. */
enum maze_direction { NORTH, EAST, SOUTH, WEST, UP, DOWN, DIRECTIONS };

enum cell_kind { CELL_PLAIN, CELL_OUTSIDE, CELL_BRIDGE_NORTH_SOUTH, CELL_BRIDGE_EAST_WEST };

#define MAZE_NONE UINT32_MAX

struct grid {
    enum grid_shape shape;
    struct size size;
    uint32_t cells; /* including those outside a mask */
    uint8_t *kinds; /* an enum cell_kind for each cell; NULL if all are plain */
};

/* An edge is where a passage may be opened. Each cell owns its edges to the west, to the north and
 * in a third direction: down, or a hexagon's north-east. An edge's number is owner * EDGE_SLOTS +
 * slot. */
enum { SLOT_WEST, SLOT_NORTH, SLOT_THIRD, EDGE_SLOTS = 4 };

struct grid_neighbour {
    uint32_t cell, edge;
    int direction;
};
enum { GRID_NEIGHBOURS_MAX = 6 };

/* A row, ring or level: a range of cells that is adjacent only to the ranges before and after. */
struct grid_layer {
    uint32_t index, first, count;
};

/* The number of cells of that shape and size; UINT64_MAX on overflow. */
uint64_t grid_count_cells(enum grid_shape shape, struct size size);
struct grid grid_make(enum grid_shape shape, struct size size); /* the cells must fit 32 bits */

/* Lists the adjacent cells clockwise, and returns their count. */
int grid_neighbours(const struct grid *grid, uint32_t cell,
                    struct grid_neighbour out[static GRID_NEIGHBOURS_MAX]);
uint32_t grid_edge_between(const struct grid *grid, uint32_t a, uint32_t b); /* or NOWHERE */
uint32_t grid_edge_target(const struct grid *grid, uint32_t edge); /* the owner's neighbour */

struct grid_layer grid_layer_of(const struct grid *grid, uint32_t cell);

static inline bool grid_has(const struct grid *grid, uint32_t cell) {
    return !grid->kinds || grid->kinds[cell] != CELL_OUTSIDE;
}

/* One level of squares with no mask: the grid that the fast paths handle. */
static inline bool grid_is_rectangle(const struct grid *grid) {
    return grid->shape == GRID_SQUARE && grid->size.levels == 1 && !grid->kinds;
}

uint32_t grid_random_cell(const struct grid *grid, struct rng *rng);

/* Places the bridges of a weave at random. The caller frees grid.kinds. */
void grid_add_bridges(struct grid *grid, struct rng *rng);
