/* The ways of finding a way. The maze must have a start and an end. */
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

/* Start one as {0}, and free way.items. */
struct maze_solution {
    struct nodes path;   /* from the start to an end, both included */
    uint32_t explored;   /* how many different places the solver looked at */
    struct nodes *order; /* if not NULL, gets those places as it came to them */
};

/* False if it finds no way. The error then tells whether there is none, or the solver failed. */
bool maze_solve(const struct maze *maze, enum maze_solver solver, struct maze_solution *solution,
                struct error *error);
