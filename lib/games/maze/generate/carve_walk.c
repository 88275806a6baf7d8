#include <stdlib.h>

#include "base/memory.h"
#include "games/maze/generate/carving.h"

/* Wilson's algorithm (1996): adds loop-erased random walks to the tree. */
void carve_wilson(struct carver *carver) {
    enum { IN_TREE = GRID_NEIGHBOURS_MAX };
    const struct grid *grid = carver->carving->grid;
    struct grid_neighbour adjacent[GRID_NEIGHBOURS_MAX];
    /* The neighbour by which the walk last left each cell. Overwriting an exit erases a loop. */
    uint8_t *exits = allocate(grid->cells, 1);
    exits[grid_random_cell(grid, &carver->rng)] = IN_TREE;
    for (uint32_t first = 0; first < grid->cells; first++) {
        if (!grid_has(grid, first))
            continue;
        for (uint32_t cell = first; exits[cell] != IN_TREE; cell = adjacent[exits[cell]].cell)
            exits[cell] = rng_below(&carver->rng, grid_neighbours(grid, cell, adjacent));
        for (uint32_t cell = first; exits[cell] != IN_TREE;) {
            grid_neighbours(grid, cell, adjacent);
            const struct grid_neighbour next = adjacent[exits[cell]];
            carving_open(carver->carving, next.edge);
            exits[cell] = IN_TREE;
            cell = next.cell;
        }
    }
    free(exits);
}

/* Broder (1989) and Aldous (1990): one random walk, which carves whenever it enters a new cell. */
void carve_aldous_broder(struct carver *carver) {
    const struct grid *grid = carver->carving->grid;
    struct grid_neighbour adjacent[GRID_NEIGHBOURS_MAX];
    bool *visited = allocate(grid->cells, sizeof *visited);
    uint32_t left = 0, cell = grid_random_cell(grid, &carver->rng);
    for (uint32_t other = 0; other < grid->cells; other++)
        left += other != cell && grid_has(grid, other);
    for (visited[cell] = true; left > 0; visited[cell] = true) {
        const int count = grid_neighbours(grid, cell, adjacent);
        const struct grid_neighbour next = adjacent[rng_below(&carver->rng, count)];
        cell = next.cell;
        if (!visited[cell]) {
            carving_open(carver->carving, next.edge);
            left--;
        }
    }
    free(visited);
}
