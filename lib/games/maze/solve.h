/* The path-finding algorithms. The maze must have a start and an end. */
#pragma once

#include "games/maze/maze.h"

#define MAZE_NO_PATH "there is no path from the start to the end"

enum maze_solver {
    MAZE_BFS,
    MAZE_DFS,
    MAZE_ASTAR,
    MAZE_WALL_FOLLOWER,
    MAZE_DEAD_END,
    MAZE_TREMAUX,
    MAZE_UCS,
    MAZE_SOLVERS,
};
extern const char *const maze_solver_names[]; /* ends with NULL */

/* The quickest solver that finds a cheapest path. */
static inline enum maze_solver maze_best_solver(const struct maze *maze) {
    return maze->costs ? MAZE_UCS : MAZE_BFS;
}

/* The caller passes a zeroed solution, and frees path.items. */
struct maze_solution {
    struct nodes path;   /* from the start to an end, both included */
    uint32_t explored;   /* the number of distinct nodes that the solver examined */
    struct nodes *order; /* if not NULL, receives those nodes in the order examined */
};

/* Fails if it finds no path. The error says whether none exists or the solver missed it. */
bool maze_solve(const struct maze *maze, enum maze_solver solver, struct maze_solution *solution,
                struct error *error);

/* The cost of a cheapest path from the start to an end, of which there must be one. */
uint64_t maze_cheapest_cost(const struct maze *maze);
/* Like maze_distances from the start, but adds up the step costs. */
uint32_t *maze_costs_from_start(const struct maze *maze);

/* bfs.c: breadth-first search, for solving, checking and placing doors. */
enum { BFS_BLOCKED = 4 }; /* a label that the caller gives to nodes that the search must avoid */

struct bfs {
    /* For each node, 0 until it is reached, then 1 + its distance modulo 3. That is enough to
     * distinguish its parent from its children, in one byte. */
    uint8_t *labels;
    uint32_t *distances; /* optional: one for each node */
    struct nodes *order; /* optional: receives the nodes as they are explored */
    bool stops_at_end;
    uint32_t explored, last, distance; /* results: the node count, the last node and its distance */
};

/* Searches from the source, over the nodes labelled 0. Returns whether it stopped at an end. */
bool bfs_run(struct bfs *bfs, const struct maze *maze, uint32_t source);
/* Fills an empty list with a shortest path from the source to the last node explored. */
void bfs_path(const struct bfs *bfs, const struct maze *maze, struct nodes *path);

/* Each node's distance from the source, or MAZE_NONE if unreachable. The caller frees the array. */
uint32_t *maze_distances(const struct maze *maze, uint32_t source);
/* The distance from the start to the nearest end, or MAZE_NONE if there is no path. */
uint32_t maze_shortest_length(const struct maze *maze);
