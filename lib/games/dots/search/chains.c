#include "games/dots/search/chains.h"

#include <limits.h>
#include <stdlib.h>

struct census take_census(const struct web *web) {
    struct census census = {0};
    for (const struct strand *at = web->strands; at < web->strands + web->count; at++) {
        census.jointed += strand_has_joint(*at);
        if (!is_loony(*at)) {
            census.cuts[at->coins]++;
        } else if (strand_is_loop(*at)) {
            census.loops++;
            census.four_loops += at->coins == 4;
        } else if (!strand_has_joint(*at)) {
            census.chains++;
            census.three_chains += at->coins == 3;
        }
    }
    return census;
}

/* Each chain costs 4 and each loop 8, but for the last, which is taken whole (Berlekamp). */
int controlled_value(const struct census *census, int coins) {
    const int bonus = census->chains == 0                                       ? 8
                      : census->loops && census->chains == census->three_chains ? 6
                                                                                : 4;
    return coins - 4 * census->chains - 8 * census->loops + bonus;
}

/* Allcock's closed form (2021) for Buzzard and Ciere's algorithm (2014). Where control is worth
 * less than 2 it changes hands, and the lead comes to 4 at most. */
static int controllers_lead(const struct census *census, int coins) {
    const int controlled = controlled_value(census, coins);
    const int threes = census->three_chains, fours = census->four_loops;
    if (controlled >= 2)
        return controlled;
    if (controlled == 0 && fours > 0 && !(threes == 2 && coins == 10))
        return 0;
    if (threes > 1 || (threes == 1 && coins % 4 != 3))
        return 2 - coins % 2;
    if (controlled + 4 * fours >= 2)
        return abs((abs(controlled) + 4) % 8 - 4); /* how far it is from a multiple of 8 */
    if (coins % 2)
        return fours % 2 ? 1 : 3;
    return coins % 4 ? 2 : fours % 2 ? 0 : 4;
}

/* The short chains go first, shortest first, with the players taking turns to give them away. */
int chains_value(const struct census *census, int coins) {
    const int ones = census->cuts[1], twos = census->cuts[2], long_coins = coins - ones - 2 * twos;
    int value = long_coins ? -controllers_lead(census, long_coins) : 0;
    if (twos % 2)
        value = -2 - value;
    return ones % 2 ? -1 - value : value;
}

/* Loops cost the controller most, so they are opened early, and never broken while on a stem. */
static int price(struct strand strand) {
    if (!is_loony(strand) || strand_is_loop(strand))
        return strand.coins;
    const bool on_stem = strand_has_joint(strand) && strand.ends[0] == strand.ends[1];
    return 2 * strand.coins - LONG_CHAIN + (on_stem ? 2 * DOTS_BOXES_MAX : 0);
}

int cheapest_strand(const struct web *web, struct rng *rng) {
    int best = 0, least = INT_MAX;
    for (int left = web->count, i = rng ? (int)rng_below(rng, left) : 0; left > 0 && least;
         left--) {
        if (price(web->strands[i]) < least)
            least = price(web->strands[best = i]);
        i = i + 1 < web->count ? i + 1 : 0;
    }
    return best;
}

int play_out(struct web *web, struct rng *rng) {
    struct offer offers[DOTS_LINES_MAX];
    int turns = 0, value = 0;
    while (web->count > 0) {
        const int cut = cheapest_strand(web, rng);
        if (is_loony(web->strands[cut])) {
            const struct census census = take_census(web);
            if (census.jointed == 0) {
                value = chains_value(&census, web->coins);
                break;
            }
        }
        offers[turns++] = web_cut(web, cut);
    }
    while (turns > 0)
        value = -offer_value(offers[--turns], value);
    return value;
}
