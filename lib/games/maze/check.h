/* What a maze is like, and whether an answer to it is right. */
#pragma once

#include "games/maze/maze.h"

/* Counts are of cells, or of floor tiles where the tiles do not make cells. */
struct maze_stats {
    uint32_t cells, loops, dead_ends;
    uint32_t unreachable; /* from the start, or if there is none from the largest part */
    bool perfect;         /* exactly one way joins any two places */
};

struct maze_stats maze_measure(const struct maze *maze);
bool maze_require_perfect(const struct maze_stats *stats, struct error *error);

struct maze_verdict {
    bool legal, arrives, shortest;
    uint32_t length;
    struct error reason; /* why it is not all three */
};

/* Each judges an answer to a maze that has a start and an end. A way is any list of numbers. */
struct maze_verdict maze_judge_path(const struct maze *maze, const struct nodes *path);
struct maze_verdict maze_judge_marks(const struct maze *maze);
/* `copy` is the maze with a way marked; it must not have moved a wall, the start or an end. */
struct maze_verdict maze_judge_copy(const struct maze *maze, const struct maze *copy);
/* False only if the text is not moves at all. */
bool maze_judge_moves(const struct maze *maze, const char *moves, struct maze_verdict *verdict,
                      struct error *error);
