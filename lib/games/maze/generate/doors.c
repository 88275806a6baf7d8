#include "games/maze/generate/carving.h"

#include <stdlib.h>

#include "games/maze/solve.h"

/* With loops, only a search from every door is sure to find the furthest pair. That search is done
 * if it visits at most this many nodes. */
enum { EXHAUSTIVE_NODES_MAX = 200000000 };

static uint32_t border_length(const struct grid *grid) {
    if (grid->shape == GRID_CIRCLE)
        return grid_layer_of(grid, grid->cells - 1).count;
    return 2 * (grid->size.columns + grid->size.rows) * grid->size.levels;
}

/* The border is the first cell of each row and column, seen from either side. If a mask leaves that
 * row or column empty, the door's cell is MAZE_NONE. */
static struct maze_door border_door(const struct grid *grid, uint32_t index) {
    if (grid->shape == GRID_CIRCLE)
        return (struct maze_door){.cell = grid->cells - 1 - index};
    const uint32_t columns = grid->size.columns, rows = grid->size.rows;
    const uint32_t line = index / 2 % (rows + columns), level = index / 2 / (rows + columns);
    const bool along_row = line < rows, backward = index % 2;
    const enum maze_direction sides[2][2] = {{NORTH, SOUTH}, {WEST, EAST}};
    const uint32_t length = along_row ? columns : rows;
    for (uint32_t i = 0; i < length; i++) {
        const uint32_t depth = backward ? length - 1 - i : i;
        const uint32_t cell = level * rows * columns +
                              (along_row ? line * columns + depth : depth * columns + line - rows);
        if (grid_has(grid, cell))
            return (struct maze_door){.cell = cell, .side = sides[along_row][backward]};
    }
    return (struct maze_door){.cell = MAZE_NONE};
}

void doors_at_corners(const struct grid *grid, struct maze_door doors[static 2]) {
    uint32_t first = 0, last = grid->cells - 1;
    while (!grid_has(grid, first))
        first++;
    while (!grid_has(grid, last))
        last--;
    const bool circle = grid->shape == GRID_CIRCLE;
    doors[0] = (struct maze_door){circle ? grid_layer_of(grid, last).first : first, WEST};
    doors[1] = (struct maze_door){circle ? 0 : last, EAST};
}

void doors_at_random(const struct grid *grid, struct rng *rng, struct maze_door doors[static 2]) {
    doors_at_corners(grid, doors);
    if (doors[0].cell == doors[1].cell)
        return; /* the maze has only one cell */
    for (int i = 0; i < 2; i++) {
        do
            doors[i] = border_door(grid, rng_below(rng, border_length(grid)));
        while (doors[i].cell == MAZE_NONE || (i == 1 && doors[1].cell == doors[0].cell));
    }
}

/* Sets doors[1] to the door furthest from doors[0], if its distance exceeds `longest`. */
static uint32_t find_furthest(const struct grid *grid, const struct maze *maze, uint32_t longest,
                              struct maze_door doors[static 2]) {
    uint32_t *distances = maze_distances(maze, carving_cell_node(grid, doors[0].cell));
    for (uint32_t index = 0, border = border_length(grid); index < border; index++) {
        const struct maze_door door = border_door(grid, index);
        if (door.cell != MAZE_NONE && distances[carving_cell_node(grid, door.cell)] > longest) {
            longest = distances[carving_cell_node(grid, door.cell)];
            doors[1] = door;
        }
    }
    free(distances);
    return longest;
}

void doors_far_apart(const struct grid *grid, const struct maze *maze, bool has_loops,
                     struct maze_door doors[static 2]) {
    /* The double sweep: in a tree, the door furthest from any cell is one of the furthest pair. */
    doors_at_corners(grid, doors);
    if (find_furthest(grid, maze, 0, doors) == 0)
        return;
    doors[0] = doors[1];
    uint32_t longest = find_furthest(grid, maze, 0, doors);

    const uint32_t border = border_length(grid);
    if (!has_loops || (uint64_t)border * maze->node_count > EXHAUSTIVE_NODES_MAX)
        return;
    for (uint32_t index = 0; index < border; index++) {
        struct maze_door pair[2] = {border_door(grid, index)};
        const uint32_t length =
            pair[0].cell == MAZE_NONE ? 0 : find_furthest(grid, maze, longest, pair);
        if (length > longest) {
            longest = length;
            doors[0] = pair[0];
            doors[1] = pair[1];
        }
    }
}
