/* Breadth-first search, which solving, checking and placing doors all build on. */
#pragma once

#include "games/maze/maze.h"

struct bfs {
    /* One for each place, 0 until it is reached; then 1 + its distance modulo 3. That is enough to
     * tell the neighbours that are a step nearer from those a step further. */
    uint8_t *labels;
    uint32_t *distances; /* optional: one for each place */
    struct nodes *order; /* optional: gets the places as they are explored */
    bool stops_at_end;
    uint32_t explored, last; /* results: how many places, and the last of them */
    uint32_t distance;       /* of that last */
};

/* Spreads from a place over those not yet reached. Returns whether it stopped at an end. */
bool bfs_run(struct bfs *bfs, const struct maze *maze, uint32_t source);

/* Fills an empty list with a shortest way from the source to the last place explored. */
void bfs_path(const struct bfs *bfs, const struct maze *maze, struct nodes *path);

/* How many steps each place is from the source; NOWHERE if there is no way. The caller frees it. */
uint32_t *maze_distances(const struct maze *maze, uint32_t source);

/* The steps from the start to the nearest end; NOWHERE if there is no way. */
uint32_t maze_shortest_length(const struct maze *maze);
