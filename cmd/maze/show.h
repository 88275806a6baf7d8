/* The body of maze-show. */
#pragma once

#include "cli/picture.h"
#include "cmd/maze/files.h"

/* The formats that are drawn, in the order of their names. The pictures follow MAZE_SHEETS. */
enum { MAZE_UNICODE = MAZE_FORMATS, MAZE_ASCII, MAZE_SHEETS };
#define MAZE_DRAWN_NAMES "unicode", "ascii", PICTURE_FORMATS

struct maze_showing {
    bool solution, heat, answers, numbered;
    double thickness;
    struct maze_input input;
    struct maze_output output;
    struct picture picture;
    uint64_t count;
};

void maze_show_all(struct maze_showing *showing);
