/* What --analyse finds over all its games: each player's total, and the worst mistakes. */
#pragma once

#include "core/analysis.h"

/* Set the first two fields, and zero the rest. */
struct losses {
    uint64_t worst_limit; /* how many mistakes to keep */
    const char *player;   /* a name, "1" or "2": count only that player's moves; NULL for all */
    struct player_total *totals;
    size_t total_count, total_capacity;
    struct mistake *worst; /* costliest first */
    size_t worst_count, worst_capacity;
};

/* Adds a game, given the loss of each of its moves. */
void losses_add(struct losses *losses, const struct record *record, const struct move_loss *moves);

/* Each appends lines as gamebox-solve(7) describes them. */
void losses_write_totals(const struct losses *losses, struct text *out);
void losses_write_worst(const struct losses *losses, struct text *out);

void losses_free(struct losses *losses);
