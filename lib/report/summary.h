/* Figures over many games of one kind, for simulations. */
#pragma once

#include "core/record.h"
#include "core/stats.h"

/* Start one as {0}. */
struct summary {
    uint64_t games, wins[3]; /* by side, with draws at 0 */
    int64_t sums[STATS_SUMS_MAX];
};

struct summary summary_of(const struct record *record);
void summary_add(struct summary *total, const struct summary *more);
void summary_write(const struct game *game, const struct summary *summary, struct text *out);
