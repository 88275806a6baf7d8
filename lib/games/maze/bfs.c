#include "games/maze/bfs.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* Explores the places at one distance, and lists the new ones a step further. */
static bool explore_wave(struct flood *flood, const struct maze *maze, const struct places *wave,
                         struct places *next) {
    const uint8_t next_phase = 1 + (flood->distance + 1) % 3;
    uint8_t *phases = flood->phases;
    for (size_t i = 0; i < wave->count; i++) {
        const uint32_t place = flood->last = wave->items[i];
        flood->explored++;
        if (flood->distances)
            flood->distances[place] = flood->distance;
        if (flood->order)
            places_add(flood->order, place);
        if (flood->stops_at_end && maze->tiles[place] & TILE_END)
            return true;
        uint32_t around[MAZE_NEIGHBOURS_MAX];
        const int count = maze_neighbours(maze, place, around);
        for (int k = 0; k < count; k++) {
            if (!phases[around[k]]) {
                phases[around[k]] = next_phase;
                places_add(next, around[k]);
            }
        }
    }
    return false;
}

bool flood_from(struct flood *flood, const struct maze *maze, uint32_t source) {
    struct places waves[2] = {0};
    bool stopped;
    places_add(&waves[0], source);
    flood->phases[source] = 1;
    flood->explored = 0;
    for (flood->distance = 0;; flood->distance++) {
        struct places *wave = &waves[flood->distance % 2], *next = &waves[~flood->distance % 2];
        next->count = 0;
        stopped = explore_wave(flood, maze, wave, next);
        if (stopped || next->count == 0)
            break;
    }
    free(waves[0].items);
    free(waves[1].items);
    return stopped;
}

void flood_trace(const struct flood *flood, const struct maze *maze, struct places *way) {
    places_grow(way, way->count = flood->distance + 1);
    way->items[flood->distance] = flood->last;
    for (uint32_t distance = flood->distance; distance--;) {
        uint32_t around[MAZE_NEIGHBOURS_MAX];
        for (int i = maze_neighbours(maze, way->items[distance + 1], around); i--;)
            if (flood->phases[around[i]] == 1 + distance % 3)
                way->items[distance] = around[i];
    }
}

uint32_t *maze_distances(const struct maze *maze, uint32_t source) {
    struct flood flood = {allocate(maze->places, 1), allocate(maze->places, sizeof(uint32_t))};
    memset(flood.distances, 0xFF, maze->places * sizeof(uint32_t));
    flood_from(&flood, maze, source);
    free(flood.phases);
    return flood.distances;
}

uint32_t maze_shortest_length(const struct maze *maze) {
    struct flood flood = {allocate(maze->places, 1), .stops_at_end = true};
    const bool arrived = flood_from(&flood, maze, maze->start);
    free(flood.phases);
    return arrived ? flood.distance : NOWHERE;
}
