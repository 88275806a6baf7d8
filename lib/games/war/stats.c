/* Statistics over many deals. */
#include "games/war/war.h"

#include <inttypes.h>
#include <math.h>

#include "base/memory.h"

enum { ENDED, ROUNDS, SQUARED_ROUNDS, WARS, ENDLESS, CUT_SHORT };

static void accumulate(const void *start, const int *moves, size_t count,
                       int64_t sums[STATS_SUMS_MAX]) {
    struct war last = *(const struct war *)start;
    int64_t wars = 0;
    for (size_t i = 0; i < count; i++) {
        wars += !last.placed.count && last.laid > 1;
        war_game.play(&last, moves[i]);
    }
    const int64_t rounds = last.round - !war_ended_in_battle(&last);
    if (war_ended_by_limit(&last)) {
        sums[war_cycle_length(start, moves, count, &last) ? ENDLESS : CUT_SHORT]++;
    } else if (!last.taker) {
        sums[ENDED]++;
        sums[ROUNDS] += rounds;
        sums[SQUARED_ROUNDS] += rounds * rounds;
        sums[WARS] += wars + war_ended_in_battle(&last);
    }
}

static void summarise(const int64_t sums[STATS_SUMS_MAX], struct text *out) {
    const double ended = (double)MAX(sums[ENDED], 1), mean = (double)sums[ROUNDS] / ended;
    text_printf(out, "endless: %" PRId64 "\ncut_short: %" PRId64 "\n", sums[ENDLESS],
                sums[CUT_SHORT]);
    text_printf(out, "mean_rounds: %.1f\ndeviation_of_rounds: %.1f\nmean_wars: %.2f\n", mean,
                sqrt(fmax(0, (double)sums[SQUARED_ROUNDS] / ended - mean * mean)),
                (double)sums[WARS] / ended);
}

const struct stats war_stats = {.accumulate = accumulate, .summarise = summarise};
