#include "games/dots/search/search.h"

#include <limits.h>
#include <stdlib.h>

struct chain_counts count_chains(const struct dots_graph *graph) {
    struct chain_counts counts = {0};
    for (const struct dots_chain *at = graph->chains; at < graph->chains + graph->count; at++) {
        counts.jointed += chain_has_joint(*at);
        if (!chain_is_loony(*at)) {
            counts.cuts[at->coins]++;
        } else if (chain_is_loop(*at)) {
            counts.loops++;
            counts.four_loops += at->coins == 4;
        } else if (!chain_has_joint(*at)) {
            counts.long_chains++;
            counts.three_chains += at->coins == 3;
        }
    }
    return counts;
}

/* Berlekamp: control costs 4 per chain and 8 per loop, less a terminal bonus for the last one. */
int controlled_value(const struct chain_counts *counts, int coins) {
    int bonus = counts->loops && counts->long_chains == counts->three_chains ? 6 : 4;
    if (counts->long_chains == 0)
        bonus = 8;
    return coins - 4 * counts->long_chains - 8 * counts->loops + bonus;
}

/* Allcock's closed form (2021) for Buzzard and Ciere's algorithm (2014). Where control is worth
 * less than 2 it changes hands, and the lead is at most 4. */
static int controllers_lead(const struct chain_counts *counts, int coins) {
    const int controlled = controlled_value(counts, coins);
    const int threes = counts->three_chains, fours = counts->four_loops;
    if (controlled >= 2)
        return controlled;
    if (controlled == 0 && fours > 0 && !(threes == 2 && coins == 10))
        return 0;
    if (threes > 1 || (threes == 1 && coins % 4 != 3))
        return 2 - coins % 2;
    if (controlled + 4 * fours >= 2)
        return abs((abs(controlled) + 4) % 8 - 4); /* the distance from a multiple of 8 */
    if (coins % 2)
        return fours % 2 ? 1 : 3;
    if (coins % 4)
        return 2;
    return fours % 2 ? 0 : 4;
}

/* The short chains go first, shortest first, with the players taking turns to give them away. */
int chains_value(const struct chain_counts *counts, int coins) {
    const int ones = counts->cuts[1], twos = counts->cuts[2], long_coins = coins - ones - 2 * twos;
    int value = long_coins ? -controllers_lead(counts, long_coins) : 0;
    if (twos % 2)
        value = -2 - value;
    return ones % 2 ? -1 - value : value;
}

/* Loops cost the controller most, so they are opened early, but never while on a stem. */
static int opening_cost(struct dots_chain chain) {
    if (!chain_is_loony(chain) || chain_is_loop(chain))
        return chain.coins;
    const bool on_stem = chain_has_joint(chain) && chain.ends[0] == chain.ends[1];
    return 2 * chain.coins - DOTS_LONG_CHAIN + (on_stem ? 2 * DOTS_BOXES_MAX : 0);
}

int cheapest_chain(const struct dots_graph *graph, struct rng *rng) {
    int best = 0, least = INT_MAX;
    int i = rng ? (int)rng_below(rng, graph->count) : 0;
    for (int left = graph->count; left > 0 && least; left--) {
        if (opening_cost(graph->chains[i]) < least) {
            least = opening_cost(graph->chains[i]);
            best = i;
        }
        i = i + 1 < graph->count ? i + 1 : 0;
    }
    return best;
}

int greedy_playout(struct dots_graph *graph, struct rng *rng) {
    struct dots_offer offers[DOTS_LINES_MAX];
    int turns = 0, value = 0;
    while (graph->count > 0) {
        const int cut = cheapest_chain(graph, rng);
        if (chain_is_loony(graph->chains[cut])) {
            const struct chain_counts counts = count_chains(graph);
            if (counts.jointed == 0) {
                value = chains_value(&counts, graph->coins);
                break;
            }
        }
        offers[turns++] = graph_cut(graph, cut);
    }
    while (turns > 0)
        value = -offer_value(offers[--turns], value);
    return value;
}
