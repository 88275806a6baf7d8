/* A maze's statistics (stats.c), and the judging of answers (check.c). */
#pragma once

#include "games/maze/maze.h"

/* The counts are of cells, or of floor tiles if the tiles do not form cells. */
struct maze_stats {
    uint32_t cells, loops, dead_ends;
    uint32_t unreachable; /* from the start or, if there is none, from the largest component */
    bool perfect;         /* the graph is a tree: exactly one path joins any two nodes */
};

struct maze_stats maze_measure(const struct maze *maze);
bool maze_require_perfect(const struct maze_stats *stats, struct error *error);

struct maze_verdict {
    bool legal, arrives, shortest; /* where steps have costs, the shortest path is the cheapest */
    uint32_t length;
    uint64_t cost;       /* of a legal path */
    struct error reason; /* set unless all three are true */
};

/* These judge an answer to a maze that has a start and an end. The path may hold any numbers. */
struct maze_verdict maze_judge_path(const struct maze *maze, const struct nodes *path);
struct maze_verdict maze_judge_marks(const struct maze *maze);
/* `copy` is the maze with a path marked. It must not have moved a wall, the start or an end. */
struct maze_verdict maze_judge_copy(const struct maze *maze, const struct maze *copy);
/* Returns false only if the text cannot be parsed as moves. */
bool maze_judge_moves(const struct maze *maze, const char *moves, struct maze_verdict *verdict,
                      struct error *error);
