/* An account of play in words, for games whose moves alone say little. */
#pragma once

#include "core/game.h"

struct trace {
    /* Adds a line for each event that the move led to. With no move and no state before, it
     * describes what led to the opening. */
    void (*narrate)(const void *before, int move, const void *after, struct text *out);
    /* May be NULL. Adds the `detail` of a finished game, if it has one. */
    void (*conclude)(const void *start, const int *moves, size_t count, struct text *out);
};
