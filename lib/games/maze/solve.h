/* The path-finding algorithms. The maze must have a start and an end. */
#pragma once

#include "games/maze/maze.h"

enum maze_solver {
    MAZE_BFS,
    MAZE_DFS,
    MAZE_ASTAR,
    MAZE_WALL_FOLLOWER,
    MAZE_DEAD_END,
    MAZE_TREMAUX,
};
extern const char *const maze_solver_names[]; /* ends with NULL */

/* The caller passes a zeroed solution, and frees path.items. */
struct maze_solution {
    struct nodes path;   /* from the start to an end, both included */
    uint32_t explored;   /* the number of distinct nodes that the solver examined */
    struct nodes *order; /* if not NULL, receives those nodes in the order examined */
};

/* Fails if it finds no path. The error says whether none exists or the solver missed it. */
bool maze_solve(const struct maze *maze, enum maze_solver solver, struct maze_solution *solution,
                struct error *error);
