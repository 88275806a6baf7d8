/* The body of maze-check. */
#pragma once

#include "cmd/maze/files.h"

struct maze_checking {
    const char *moves, *answers; /* one answer for every maze; the path of one for each */
    bool must_be_perfect, must_be_shortest, quiet;
    struct maze_input input;
};

void maze_check_all(struct maze_checking *checking);
