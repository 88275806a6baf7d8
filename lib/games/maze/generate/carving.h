/* A carving is a grid with some of its edges opened, at one bit for each: half a byte a cell. */
#pragma once

#include "games/maze/maze.h"

/* A gap in the outer wall. Only in a square maze does the side matter. */
struct maze_door {
    uint32_t cell;
    enum maze_direction side;
};

struct carving {
    const struct grid *grid;
    uint8_t *bits;
    struct maze_door doors[2]; /* the start and the end; a cell of NOWHERE for none */
    struct nodes *history;     /* if not NULL, gets the edges in the order that they are opened */

    /* A carving that streams holds one row, and hands it to `emit_row` when it is finished. */
    uint32_t first_edge;
    bool (*emit_row)(const struct carving *carving, uint32_t row, void *context);
    void *context;
};

/* With every edge closed. The caller frees `bits`. */
struct carving carving_make(const struct grid *grid, uint32_t cells_stored);

static inline bool carving_is_open(const struct carving *carving, uint32_t edge) {
    const uint32_t bit = edge - carving->first_edge;
    return carving->bits[bit / 8] >> bit % 8 & 1;
}

/* Takes no branch on `wanted`, which is often a coin toss. */
static inline void carving_open_if(struct carving *carving, uint32_t edge, bool wanted) {
    const uint32_t bit = edge - carving->first_edge;
    if (carving->history && wanted)
        nodes_add(carving->history, edge);
    carving->bits[bit / 8] |= wanted << bit % 8;
}

static inline void carving_open(struct carving *carving, uint32_t edge) {
    carving_open_if(carving, edge, true);
}

/* Algorithms that go a layer at a time call this after each. False means stop. */
bool carving_end_layer(struct carving *carving, struct grid_layer layer);

/* Fills one row of a square grid's block form, with palette[tile] for each tile. */
void carving_draw_row(const struct carving *carving, uint32_t row, uint32_t level,
                      const uint8_t palette[static TILE_KINDS], uint8_t *out);

bool carving_to_maze(const struct carving *carving, struct maze *maze, struct error *error);

/* Where a cell, and a door, come to be in that maze. */
uint32_t carving_place_of(const struct grid *grid, uint32_t cell);
uint32_t carving_door_node(const struct grid *grid, struct maze_door door);
