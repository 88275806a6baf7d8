/* The body of maze-gen. */
#pragma once

#include "cli/animate.h"
#include "cmd/maze/files.h"
#include "cmd/maze/script.h"
#include "games/maze/generate/generate.h"

struct maze_making {
    struct maze_recipe recipe; /* its size is {0} if none was given */
    uint64_t count, seed;
    const char *mask, *seeds; /* paths */
    bool mask_inverted;
    struct maze_output output;
    struct maze_script script;
    struct animation animation;
};

struct cli_value cli_solution_range(struct maze_recipe *recipe); /* MIN-MAX */

/* Ends the tool, before it writes anything, if the options cannot work together. */
void maze_make_all(struct maze_making *making);
