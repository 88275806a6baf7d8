#include <stdlib.h>

#include "games/maze/generate/carving.h"

/* Lists the neighbours behind a dead end's walls. Returns -1 if the cell is not a dead end. */
static int walls_of_dead_end(const struct carving *carving, uint32_t cell,
                             struct grid_neighbour *out) {
    const int all = grid_neighbours(carving->grid, cell, out);
    int count = 0;
    for (int i = 0; i < all; i++)
        if (!carving_is_open(carving, out[i].edge))
            out[count++] = out[i];
    return all - count == 1 ? count : -1;
}

static bool is_dead_end(const struct carving *carving, uint32_t cell) {
    struct grid_neighbour unused[GRID_NEIGHBOURS_MAX];
    return walls_of_dead_end(carving, cell, unused) >= 0;
}

void carve_braid(struct carver *carver, double share) {
    struct carving *carving = carver->carving;
    struct nodes dead_ends = {0};
    for (uint32_t cell = 0; cell < carving->grid->cells; cell++)
        if (is_dead_end(carving, cell))
            nodes_add(&dead_ends, cell);
    rng_shuffle(&carver->rng, dead_ends.items, dead_ends.count, sizeof *dead_ends.items);

    int64_t wanted = (int64_t)(dead_ends.count * share * 2 + 1) / 2;
    for (size_t i = 0; i < dead_ends.count && wanted > 0; i++) {
        struct grid_neighbour walls[GRID_NEIGHBOURS_MAX];
        const int count = walls_of_dead_end(carving, dead_ends.items[i], walls);
        if (count <= 0)
            continue;
        const struct grid_neighbour next = walls[rng_below(&carver->rng, count)];
        wanted -= 1 + is_dead_end(carving, next.cell);
        carving_open(carving, next.edge);
    }
    free(dead_ends.items);
}
