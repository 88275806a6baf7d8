#include "report/summary.h"

#include <inttypes.h>

struct summary summary_of(const struct record *record) {
    const struct stats *stats = record->game->stats;
    struct summary summary = {.games = 1};
    summary.wins[record->winner] = record->ending != END_UNFINISHED;
    if (stats && stats->tally)
        stats->tally(record->start, record->moves, record->move_count, summary.sums);
    return summary;
}

void summary_add(struct summary *total, const struct summary *more) {
    total->games += more->games;
    for (int side = 0; side < 3; side++)
        total->wins[side] += more->wins[side];
    for (int i = 0; i < STATS_SUMS_MAX; i++)
        total->sums[i] += more->sums[i];
}

void summary_write(const struct game *game, const struct summary *summary, struct text *out) {
    text_printf(out,
                "games: %" PRIu64 "\nwins1: %" PRIu64 "\nwins2: %" PRIu64 "\ndraws: %" PRIu64 "\n",
                summary->games, summary->wins[1], summary->wins[2], summary->wins[0]);
    if (game->stats && game->stats->summarise)
        game->stats->summarise(summary->sums, out);
}
