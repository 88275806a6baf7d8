/* A carving is a grid with some of its edges opened, stored as a bitset: half a byte a cell. */
#pragma once

#include "games/maze/maze.h"

/* A gap in the outer wall. The side matters only in a square maze. */
struct maze_door {
    uint32_t cell;
    enum maze_direction side;
};

struct carving {
    const struct grid *grid;
    uint8_t *bits;
    struct maze_door doors[2]; /* the start and the end; a cell of MAZE_NONE means no door */
    struct nodes *history;     /* if not NULL, receives the edges in the order opened */

    /* A streaming carving stores one row, and passes each finished row to `emit_row`. */
    uint32_t first_edge;
    bool (*emit_row)(const struct carving *carving, uint32_t row, void *context);
    void *context;
};

/* Every edge starts closed. The caller frees `bits`. */
struct carving carving_make(const struct grid *grid, uint32_t cells_stored);

static inline bool carving_is_open(const struct carving *carving, uint32_t edge) {
    const uint32_t bit = edge - carving->first_edge;
    return carving->bits[bit / 8] >> bit % 8 & 1;
}

/* Does not branch on `wanted`, which is often random. */
static inline void carving_open_if(struct carving *carving, uint32_t edge, bool wanted) {
    const uint32_t bit = edge - carving->first_edge;
    if (carving->history && wanted)
        nodes_add(carving->history, edge);
    carving->bits[bit / 8] |= wanted << bit % 8;
}

static inline void carving_open(struct carving *carving, uint32_t edge) {
    carving_open_if(carving, edge, true);
}

/* Algorithms that work a layer at a time call this after each layer, and stop on false. */
bool carving_end_layer(struct carving *carving, struct grid_layer layer);

/* Fills one row of a square grid's block format, using palette[tile] for each tile. */
void carving_draw_row(const struct carving *carving, uint32_t row, uint32_t level,
                      const uint8_t palette[static TILE_KINDS], uint8_t *out);

bool carving_to_maze(const struct carving *carving, struct maze *maze, struct error *error);
uint32_t carving_cell_node(const struct grid *grid, uint32_t cell); /* its node in that maze */

/* doors.c chooses a new maze's start and end. Both are in the outer wall, except that the corners
 * of a circle are its rim and its centre. */
void doors_at_corners(const struct grid *grid, struct maze_door doors[static 2]);
void doors_at_random(const struct grid *grid, struct rng *rng, struct maze_door doors[static 2]);
/* Chooses the two doors with the longest path between them, in the maze made from that grid. */
void doors_far_apart(const struct grid *grid, const struct maze *maze, bool has_loops,
                     struct maze_door doors[static 2]);
void doors_mark(const struct grid *grid, const struct maze_door doors[static 2], struct maze *maze);
