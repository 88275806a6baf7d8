/* A commentary for --trace, for games whose moves alone say little. */
#pragma once

#include "core/game.h"

struct trace {
    /* Appends a line for each event that the move caused. With NO_MOVE and a NULL `before`, it
     * describes the events that led to `after`. */
    void (*narrate)(const void *before, int move, const void *after, struct text *out);
    /* May be NULL. Appends the `detail` of a finished game, if it has one. */
    void (*write_detail)(const void *start, const int *moves, size_t count, const void *last,
                         struct text *out);
};
