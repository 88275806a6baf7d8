#include "games/maze/check.h"

#include <stdlib.h>

#include "base/memory.h"
#include "games/maze/union_find.h"

/* Connected-component labelling in one raster scan, which is cache-friendly (Hoshen and Kopelman,
 * 1976). A node takes the label of an earlier neighbour, and labels that meet are merged. */
struct components {
    uint32_t *recent, recent_mask; /* a ring buffer of the latest nodes' labels */
    int32_t *sets;
    struct nodes cells; /* the cell count of each label */
    size_t capacity;
    uint32_t merges;
};

static uint32_t label_node(struct components *components, uint32_t node, const uint32_t *adjacent,
                           int count, uint32_t *loops) {
    uint32_t component = MAZE_NONE;
    for (int i = 0; i < count; i++) {
        if (adjacent[i] > node)
            continue;
        const uint32_t other = components->recent[adjacent[i] & components->recent_mask];
        if (component == MAZE_NONE)
            component = other;
        else if (union_find_merge(components->sets, component, other))
            components->merges++;
        else
            ++*loops;
    }
    if (component == MAZE_NONE) {
        component = components->cells.count;
        nodes_add(&components->cells, 0);
        components->sets = reserve(components->sets, &components->capacity, component + 1,
                                   sizeof *components->sets);
        components->sets[component] = 0;
    }
    components->recent[node & components->recent_mask] = component;
    return component;
}

/* The number of cells in that label's component or, for MAZE_NONE, in the largest component. */
static uint32_t count_connected_cells(struct components *components, uint32_t wanted) {
    uint32_t *cells = components->cells.items, most = 0;
    for (uint32_t component = 0; component < components->cells.count; component++) {
        const uint32_t root = union_find_root(components->sets, component);
        cells[root] += root == component ? 0 : cells[component];
        most = MAX(most, cells[root]);
    }
    return wanted == MAZE_NONE ? most : cells[union_find_root(components->sets, wanted)];
}

struct maze_stats maze_measure(const struct maze *maze) {
    const struct size size = maze->size;
    const bool tiled = maze_is_tiled(maze), every_node_counts = !maze_has_cells(maze);
    const uint32_t width = tiled ? size.columns : maze->node_count;
    const uint32_t reach = size.levels > 1 ? width * size.rows : width;
    struct components components = {.recent_mask = UINT32_MAX >> __builtin_clz(reach)};
    components.recent = allocate(components.recent_mask + 1, sizeof *components.recent);
    components.sets = reserve(NULL, &components.capacity, 1, sizeof *components.sets);
    nodes_reserve(&components.cells, 1);
    struct maze_stats stats = {0};
    uint32_t start_component = MAZE_NONE;
    for (uint32_t first = 0; first < maze->node_count; first += width) {
        const bool row_of_cells = first / width % size.rows % 2;
        for (uint32_t node = first; node < first + width; node++) {
            if (maze->tiles[node] & TILE_WALL)
                continue;
            uint32_t adjacent[MAZE_NEIGHBOURS_MAX];
            const int count = maze_neighbours(maze, node, adjacent);
            const uint32_t component = label_node(&components, node, adjacent, count, &stats.loops);
            const bool is_cell = every_node_counts | (row_of_cells & (node - first));
            components.cells.items[component] += is_cell;
            stats.cells += is_cell;
            stats.dead_ends += is_cell & (count == 1) & !(maze->tiles[node] & TILE_ENDPOINT);
            start_component = node == maze->start ? component : start_component;
        }
    }
    stats.unreachable = stats.cells - count_connected_cells(&components, start_component);
    stats.perfect = stats.loops == 0 && components.cells.count - components.merges == 1;
    free(components.recent);
    free(components.sets);
    free(components.cells.items);
    return stats;
}

bool maze_require_perfect(const struct maze_stats *stats, struct error *error) {
    if (stats->perfect)
        return true;
    return fail(
        error,
        "the maze is not perfect: it has %u loop%s, and %u of its %u cells cannot be reached",
        stats->loops, stats->loops == 1 ? "" : "s", stats->unreachable, stats->cells);
}
