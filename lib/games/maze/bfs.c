#include "games/maze/solve.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* Explores the nodes at one distance, and lists the new nodes that are one step further. */
static bool expand_frontier(struct bfs *bfs, const struct maze *maze, const struct nodes *frontier,
                            struct nodes *next) {
    const uint8_t next_label = 1 + (bfs->distance + 1) % 3;
    uint8_t *labels = bfs->labels;
    for (size_t i = 0; i < frontier->count; i++) {
        const uint32_t node = frontier->items[i];
        bfs->last = node;
        bfs->explored++;
        if (bfs->distances)
            bfs->distances[node] = bfs->distance;
        if (bfs->order)
            nodes_add(bfs->order, node);
        if (bfs->stops_at_end && maze->tiles[node] & TILE_END)
            return true;
        uint32_t adjacent[MAZE_NEIGHBOURS_MAX];
        const int count = maze_neighbours(maze, node, adjacent);
        for (int k = 0; k < count; k++) {
            if (!labels[adjacent[k]]) {
                labels[adjacent[k]] = next_label;
                nodes_add(next, adjacent[k]);
            }
        }
    }
    return false;
}

bool bfs_run(struct bfs *bfs, const struct maze *maze, uint32_t source) {
    struct nodes frontiers[2] = {0};
    bool stopped;
    nodes_add(&frontiers[0], source);
    bfs->labels[source] = 1;
    bfs->explored = 0;
    for (bfs->distance = 0;; bfs->distance++) {
        struct nodes *next = &frontiers[(bfs->distance + 1) % 2];
        next->count = 0;
        stopped = expand_frontier(bfs, maze, &frontiers[bfs->distance % 2], next);
        if (stopped || next->count == 0)
            break;
    }
    free(frontiers[0].items);
    free(frontiers[1].items);
    return stopped;
}

void bfs_path(const struct bfs *bfs, const struct maze *maze, struct nodes *path) {
    path->count = bfs->distance + 1;
    nodes_reserve(path, path->count);
    path->items[bfs->distance] = bfs->last;
    for (uint32_t distance = bfs->distance; distance--;) {
        uint32_t adjacent[MAZE_NEIGHBOURS_MAX];
        for (int i = maze_neighbours(maze, path->items[distance + 1], adjacent); i--;)
            if (bfs->labels[adjacent[i]] == 1 + distance % 3)
                path->items[distance] = adjacent[i];
    }
}

uint32_t *maze_distances(const struct maze *maze, uint32_t source) {
    struct bfs bfs = {.labels = allocate(maze->node_count, 1),
                      .distances = allocate(maze->node_count, sizeof(uint32_t))};
    memset(bfs.distances, 0xFF, maze->node_count * sizeof(uint32_t));
    bfs_run(&bfs, maze, source);
    free(bfs.labels);
    return bfs.distances;
}

uint32_t maze_shortest_length(const struct maze *maze) {
    struct bfs bfs = {.labels = allocate(maze->node_count, 1), .stops_at_end = true};
    const bool arrived = bfs_run(&bfs, maze, maze->start);
    free(bfs.labels);
    return arrived ? bfs.distance : MAZE_NONE;
}
