/* The body of maze-solve. */
#pragma once

#include "cli/animate.h"
#include "cmd/maze/files.h"
#include "cmd/maze/script.h"

/* The formats that are not mazes, in the order of their names. */
enum { MAZE_MOVES = MAZE_FORMATS, MAZE_LENGTH, MAZE_EXPLORED, MAZE_SUMMARY };
#define MAZE_ANSWER_NAMES "moves", "length", "explored", "summary"

struct maze_solving {
    int solver; /* enum maze_solver */
    uint64_t seed;
    const char *scenario; /* the path of a MovingAI .scen file */
    struct maze_input input;
    struct maze_output output;
    struct maze_script script;
    struct animation animation;
};

void maze_solve_all(struct maze_solving *solving);
