/* The connected pieces of a mask: finding them, dropping the smallest, and joining the rest. */
#include <stdlib.h>

#include "games/maze/generate/mask.h"
#include "games/maze/union_find.h"

/* Returns a union-find array with a set for each piece, which the caller frees. */
static int32_t *find_pieces(const struct grid *grid) {
    int32_t *sets = allocate(grid->cells, sizeof *sets);
    for (uint32_t cell = 0; cell < grid->cells; cell++) {
        struct grid_neighbour adjacent[GRID_NEIGHBOURS_MAX];
        for (int i = grid_neighbours(grid, cell, adjacent); i--;)
            if (adjacent[i].cell < cell)
                union_find_merge(sets, cell, adjacent[i].cell);
    }
    return sets;
}

void mask_drop_specks(struct grid *grid) {
    enum { SPECKS_IN_LARGEST = 50 };
    int32_t *sets = find_pieces(grid);
    uint32_t *areas = allocate(grid->cells, sizeof *areas), largest = 0;
    for (uint32_t cell = 0; cell < grid->cells; cell++) {
        uint32_t *area = &areas[union_find_root(sets, cell)];
        *area += grid_has(grid, cell);
        largest = MAX(largest, *area);
    }
    for (uint32_t cell = 0; cell < grid->cells; cell++)
        if (areas[union_find_root(sets, cell)] < largest / SPECKS_IN_LARGEST)
            grid->kinds[cell] = CELL_OUTSIDE;
    free(areas);
    free(sets);
}

/* Adds the cells on the way back from a cell to the piece that reached it. */
static void add_bridge(struct grid *grid, const uint32_t *parents, uint32_t cell) {
    for (; !grid_has(grid, cell); cell = parents[cell] - 1)
        grid->kinds[cell] = CELL_PLAIN;
}

/* All the pieces grow at once, breadth first. Where two first meet, the gap between them is
 * narrowest, so this is Kruskal's algorithm with the bridges in order of length. */
void mask_join_pieces(struct grid *grid) {
    const struct grid whole = grid_make(grid->shape, grid->size);
    int32_t *sets = find_pieces(grid);
    uint32_t *parents = allocate(grid->cells, sizeof *parents); /* 1 + the parent; 0 if unreached */
    struct nodes queue = {0};
    for (uint32_t cell = 0; cell < grid->cells; cell++) {
        if (grid_has(grid, cell)) {
            parents[cell] = cell + 1;
            nodes_add(&queue, cell);
        }
    }
    for (size_t next = 0; next < queue.count; next++) {
        const uint32_t cell = queue.items[next];
        struct grid_neighbour adjacent[GRID_NEIGHBOURS_MAX];
        for (int i = grid_neighbours(&whole, cell, adjacent); i--;) {
            const uint32_t other = adjacent[i].cell;
            if (!union_find_merge(sets, cell, other))
                continue;
            if (parents[other]) {
                add_bridge(grid, parents, cell);
                add_bridge(grid, parents, other);
            } else {
                parents[other] = cell + 1;
                nodes_add(&queue, other);
            }
        }
    }
    free(queue.items);
    free(parents);
    free(sets);
}
