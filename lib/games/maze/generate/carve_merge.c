#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/maze/generate/carving.h"
#include "games/maze/union_find.h"

/* In a large maze nearly every random access misses the cache. So edges are handled in batches, and
 * the memory for a whole batch is prefetched before any of it is used. */
enum { BATCH = 128, PREFETCH_DEPTH = 3 };

static struct nodes list_edges(const struct grid *grid) {
    struct nodes edges = {0};
    const bool flat = grid->shape != GRID_HEX && grid->size.levels == 1;
    nodes_reserve(&edges, (size_t)grid->cells * (flat ? 2 : 3));
    for (uint32_t cell = 0; cell < grid->cells; cell++) {
        struct grid_neighbour adjacent[GRID_NEIGHBOURS_MAX];
        const int count = grid_neighbours(grid, cell, adjacent);
        for (int i = 0; i < count; i++)
            if (adjacent[i].edge / EDGE_SLOTS == cell)
                edges.items[edges.count++] = adjacent[i].edge;
    }
    return edges;
}

/* Removes a batch of random edges from the list (Fisher-Yates), and returns their count. */
static int draw_edges(struct nodes *edges, struct rng *rng, uint32_t batch[static BATCH]) {
    const int count = MIN(edges->count, BATCH);
    uint32_t *items = edges->items;
    for (int i = 0; i < count; i++) {
        batch[i] = rng_below(rng, edges->count - i);
        __builtin_prefetch(&items[batch[i]]);
    }
    for (int i = 0; i < count; i++) {
        const uint32_t at = batch[i];
        batch[i] = items[at];
        items[at] = items[--edges->count];
    }
    return count;
}

/* Kruskal's algorithm, with the edges in random order. */
void carve_union_find(struct carver *carver) {
    const struct grid *grid = carver->carving->grid;
    const uint32_t stride[EDGE_SLOTS] = {1, grid->size.columns,
                                         grid->size.columns * grid->size.rows};
    struct nodes edges = list_edges(grid);
    int32_t *sets = allocate(grid->cells, sizeof *sets);
    uint32_t batch[BATCH], cells[2 * BATCH] = {0};
    for (int count; (count = draw_edges(&edges, &carver->rng, batch));) {
        for (int i = 0; i < count; i++) {
            cells[2 * i] = batch[i] / EDGE_SLOTS;
            cells[2 * i + 1] = grid->shape == GRID_SQUARE
                                   ? cells[2 * i] - stride[batch[i] % EDGE_SLOTS]
                                   : grid_edge_target(grid, batch[i]);
            __builtin_prefetch(&sets[cells[2 * i]]);
            __builtin_prefetch(&sets[cells[2 * i + 1]]);
            __builtin_prefetch(&carver->carving->bits[batch[i] / 8]);
        }
        /* Moving every cell towards its root together, without branches, shortens the merges. */
        for (int depth = 0; depth < PREFETCH_DEPTH; depth++)
            for (int i = 0; i < 2 * count; i++) {
                cells[i] = union_find_parent(sets, cells[i]);
                __builtin_prefetch(&sets[cells[i]]);
            }
        for (int i = 0; i < count; i++)
            carving_open_if(carver->carving, batch[i],
                            union_find_merge(sets, cells[2 * i], cells[2 * i + 1]));
    }
    free(sets);
    free(edges.items);
}

/* Eller's algorithm keeps sets for two layers at a time, numbering their cells from layer.first. */
struct eller {
    struct carver *carver;
    struct grid_layer layer;
    int32_t *sets;
    uint32_t *roots, *counts;
};

static bool flip_coin(struct eller *eller) {
    return rng_next(&eller->carver->rng) >> 63;
}

static void eller_join(struct eller *eller, uint32_t at, struct grid_neighbour other) {
    if (union_find_merge(eller->sets, at, other.cell - eller->layer.first))
        carving_open(eller->carver->carving, other.edge);
}

/* Joins cells within the layer: with probability 1/2, or always in the last layer. */
static void eller_join_across(struct eller *eller, bool last) {
    const struct grid_layer layer = eller->layer;
    for (uint32_t at = 0; at < layer.count; at++) {
        struct grid_neighbour adjacent[GRID_NEIGHBOURS_MAX];
        const int count = grid_neighbours(eller->carver->carving->grid, layer.first + at, adjacent);
        for (int i = 0; i < count; i++)
            if (adjacent[i].cell - layer.first < at && (last || flip_coin(eller)))
                eller_join(eller, at, adjacent[i]);
    }
}

/* Joins one random cell of each set to the next layer, and the others with probability 1/2. */
static void eller_join_onward(struct eller *eller) {
    const struct grid_layer layer = eller->layer;
    struct rng *rng = &eller->carver->rng;
    memset(eller->counts, 0, layer.count * sizeof *eller->counts);
    for (uint32_t at = 0; at < layer.count; at++) {
        eller->roots[at] = union_find_root(eller->sets, at);
        eller->counts[eller->roots[at]]++;
    }
    for (uint32_t at = 0; at < layer.count; at++) {
        uint32_t *left = &eller->counts[eller->roots[at]]; /* 0 once the set's cell is chosen */
        const bool chosen = *left && rng_below(rng, *left) == 0;
        *left = chosen || !*left ? 0 : *left - 1;
        if (!chosen && !flip_coin(eller))
            continue;
        struct grid_neighbour onward[GRID_NEIGHBOURS_MAX];
        const int all = grid_neighbours(eller->carver->carving->grid, layer.first + at, onward);
        int count = 0;
        for (int i = 0; i < all; i++)
            if (onward[i].cell >= layer.first + layer.count)
                onward[count++] = onward[i];
        eller_join(eller, at, onward[count > 1 ? rng_below(rng, count) : 0]);
    }
}

/* Drops the current layer, keeping only which cells of the next layer are connected. */
static void eller_advance(struct eller *eller, struct grid_layer next) {
    const uint32_t both = eller->layer.count + next.count;
    uint32_t *first_with_root = memset(eller->counts, 0, both * sizeof *eller->counts);
    for (uint32_t at = 0; at < next.count; at++)
        eller->roots[at] = union_find_root(eller->sets, eller->layer.count + at);
    memset(eller->sets, 0, both * sizeof *eller->sets);
    for (uint32_t at = 0; at < next.count; at++) {
        uint32_t *first = &first_with_root[eller->roots[at]];
        eller->sets[at] = *first;
        *first = *first ? *first : at + 1;
    }
    eller->layer = next;
}

void carve_eller(struct carver *carver) {
    const struct grid *grid = carver->carving->grid;
    const size_t widest = grid_layer_of(grid, grid->cells - 1).count;
    struct eller eller = {.carver = carver,
                          .layer = grid_layer_of(grid, 0),
                          .sets = allocate(2 * widest, sizeof(int32_t)),
                          .roots = allocate(widest, sizeof(uint32_t)),
                          .counts = allocate(2 * widest, sizeof(uint32_t))};
    for (;;) {
        const uint32_t next = eller.layer.first + eller.layer.count;
        eller_join_across(&eller, next == grid->cells);
        if (!carving_end_layer(carver->carving, eller.layer) || next == grid->cells)
            break;
        eller_join_onward(&eller);
        eller_advance(&eller, grid_layer_of(grid, next));
    }
    free(eller.sets);
    free(eller.roots);
    free(eller.counts);
}
