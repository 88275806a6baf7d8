/* A game's own statistics over many games, for simulations. */
#pragma once

#include "core/game.h"

enum { STATS_SUMS_MAX = 12 };

struct stats {
    /* Adds one game to the sums. */
    void (*accumulate)(const void *start, const int *moves, size_t count,
                       int64_t sums[STATS_SUMS_MAX]);
    /* Writes the sums as `key: value` lines. */
    void (*summarise)(const int64_t sums[STATS_SUMS_MAX], struct text *out);
};
