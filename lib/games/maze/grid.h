/* A grid is the cells that a maze may be carved in, and which of them lie side by side.
 * Cells are numbered from 0: row by row and level by level, or ring by ring from the centre. */
#pragma once

#include "base/parse.h"
#include "base/rng.h"

enum grid_shape {
    GRID_SQUARE, /* in 3D if it has several levels */
    GRID_HEX,    /* points up; odd rows sit half a cell to the right */
    GRID_CIRCLE, /* size.rows rings, the centre among them */
    GRID_WEAVE,  /* square, with bridges that passages go under */
    GRID_GRAPH,  /* no geometry: only an edge list has this shape */
};
extern const char *const grid_shape_names[];

/* Clockwise, then the stairs. A circle's north is outward. A hexagon counts its own six sides. */
enum maze_direction { NORTH, EAST, SOUTH, WEST, UP, DOWN, DIRECTIONS };

enum cell_kind { CELL_PLAIN, CELL_OUTSIDE, CELL_BRIDGE_NORTH_SOUTH, CELL_BRIDGE_EAST_WEST };

#define MAZE_NONE UINT32_MAX

struct grid {
    enum grid_shape shape;
    struct size size;
    uint32_t cells; /* those outside a mask too */
    uint8_t *kinds; /* an enum cell_kind for each cell; NULL if all are plain */
};

/* An edge is where a passage may go. Each cell owns the edges that lead back from it, so an edge's
 * number is owner * EDGE_SLOTS + slot. */
enum { SLOT_WEST, SLOT_NORTH, SLOT_THIRD, EDGE_SLOTS = 4 };

struct grid_neighbour {
    uint32_t cell, edge;
    int direction;
};
enum { GRID_NEIGHBOURS_MAX = 6 };

/* A run of cells that borders only on the runs before and after it: a row, a ring or a level. */
struct grid_layer {
    uint32_t index, first, count;
};

/* How many cells that shape has at that size; UINT64_MAX if there are too many to count. */
uint64_t grid_count_cells(enum grid_shape shape, struct size size);
struct grid grid_make(enum grid_shape shape, struct size size); /* the cells must fit 32 bits */

/* Lists them clockwise; returns how many there are. */
int grid_neighbours(const struct grid *grid, uint32_t cell,
                    struct grid_neighbour out[static GRID_NEIGHBOURS_MAX]);
uint32_t grid_edge_between(const struct grid *grid, uint32_t a, uint32_t b); /* or NOWHERE */
uint32_t grid_edge_target(const struct grid *grid, uint32_t edge); /* the cell that is not owner */

struct grid_layer grid_layer_of(const struct grid *grid, uint32_t cell);

static inline bool grid_has(const struct grid *grid, uint32_t cell) {
    return !grid->kinds || grid->kinds[cell] != CELL_OUTSIDE;
}

/* One level of squares, none of them missing: the grid that the fast paths are for. */
static inline bool grid_is_rectangle(const struct grid *grid) {
    return grid->shape == GRID_SQUARE && grid->size.levels == 1 && !grid->kinds;
}

uint32_t grid_random_cell(const struct grid *grid, struct rng *rng);

/* Scatters the bridges of a weave. The caller frees grid.kinds. */
void grid_add_bridges(struct grid *grid, struct rng *rng);
