/* Alpha-beta over webs, with the narrowest window: each search answers yes or no. */
#include "dots/search.h"

#include "base/memory.h"
#include "dots/chains.h"

enum { HISTORY_BITS = 20 };

/* Of two long strands with the same ends, the shorter is at least as good to open, and so is the
 * shorter of two short chains: a coin more in the rest changes its value by 1 at most. */
static bool is_needless(const struct web *web, int index) {
    const struct strand strand = web->strands[index];
    const int least = is_loony(strand) ? LONG_CHAIN : strand_has_joint(strand) ? strand.coins : 0;
    for (int i = 0; i < web->count; i++) {
        const struct strand other = web->strands[i];
        if (other.ends[0] == strand.ends[0] && other.ends[1] == strand.ends[1] &&
            other.coins >= least && other.coins < strand.coins + (i < index))
            return true;
    }
    return false;
}

/* The most that cutting a strand can be worth. After a loony move the other player has the better
 * of two choices, and so at least their mean. */
static int cut_ceiling(const struct web *web, struct strand strand) {
    if (!is_loony(strand))
        return web->coins - 2 * strand.coins;
    return (strand_is_loop(strand) ? 4 : 2) - strand.coins;
}

static bool reaches(struct analysis *analysis, const struct web *web, uint64_t key, int target,
                    int depth);

static uint64_t key_of(struct analysis *analysis, const struct web *web) {
    analysis_spend(analysis, 1 + web->count / 32);
    return web_key(web, &analysis->labels);
}

/* A cut works only if it does whether the other player takes all the coins or declines some. */
static bool cut_reaches(struct analysis *analysis, const struct web *web, struct cut cut,
                        int target, int depth) {
    struct web rest = web_next(web);
    const struct offer offer = web_cut(&rest, cut.index);
    if (offer.handout && offer.handout - offer.coins < target)
        return false;
    if (depth != TO_THE_END) {
        cut.key = key_of(analysis, &rest);
        depth--;
    }
    if (offer.handout &&
        !reaches(analysis, &rest, cut.key, target + offer.coins - 2 * offer.handout, depth))
        return false;
    return !reaches(analysis, &rest, cut.key, 1 - target - offer.coins, depth);
}

/* Lists the cuts worth trying. Those that give and leave least come first, and among equals those
 * that have worked most often. */
static int list_cuts(struct analysis *analysis, const struct web *web, int target, int depth,
                     struct cut *cuts) {
    int count = 0;
    for (int i = 0; i < web->count && !analysis->stopped; i++) {
        if (cut_ceiling(web, web->strands[i]) < target || is_needless(web, i))
            continue;
        struct web rest = web_next(web);
        const uint32_t cost = web_cut(&rest, i).coins + rest.count;
        const uint32_t history = analysis->history[web->strands[i].line];
        const struct cut cut = {depth == TO_THE_END ? key_of(analysis, &rest) : 0,
                                ((cost + 1) << HISTORY_BITS) - MIN(history, 1 << HISTORY_BITS), i};
        analysis_prefetch(analysis, cut.key);
        int place = count++;
        for (; place > 0 && cuts[place - 1].rank > cut.rank; place--)
            cuts[place] = cuts[place - 1];
        cuts[place] = cut;
    }
    return count;
}

/* Whether the table shows that a cut works, with no search. */
static bool is_known_to_reach(const struct analysis *analysis, const struct web *web,
                              struct cut cut, int target) {
    const int coins = web->strands[cut.index].coins;
    const struct entry *entry = analysis_find(analysis, cut.key);
    return entry && entry->depth == TO_THE_END && !is_loony(web->strands[cut.index]) &&
           -coins - entry->high >= target;
}

/* A strand whose cut reaches the target, or NO_STRAND. */
static int find_cut(struct analysis *analysis, const struct web *web, int target, int depth) {
    struct cut *cuts = analysis->cuts;
    const int count = list_cuts(analysis, web, target, depth, cuts);
    for (int i = 0; i < count && depth == TO_THE_END; i++)
        if (is_known_to_reach(analysis, web, cuts[i], target))
            return cuts[i].index;
    int found = NO_STRAND;
    analysis->cuts += count;
    for (int i = 0; i < count && found == NO_STRAND && !analysis->stopped; i++)
        if (cut_reaches(analysis, web, cuts[i], target, depth))
            found = cuts[i].index;
    analysis->cuts = cuts;
    if (found != NO_STRAND)
        analysis->history[web->strands[found].line] += web->count;
    return found;
}

static bool reaches(struct analysis *analysis, const struct web *web, uint64_t key, int target,
                    int depth) {
    target += (target ^ web->coins) & 1; /* a value is as odd or even as the number of coins */
    const uint64_t nodes = analysis->nodes, guesses = analysis->guesses;
    const struct entry *found = analysis_find(analysis, key);
    struct entry entry = {key, {{-web->coins, web->coins}}};
    if (found && found->depth >= depth) {
        entry = *found;
        analysis->guesses += found->depth != TO_THE_END;
    }
    if (target <= entry.low || target > entry.high)
        return target <= entry.low;

    const struct census census = take_census(web);
    if (census_is_loony(&census)) {
        if (census.jointed == 0)
            return chains_value(&census, web->coins) >= target;
        if (chains_ceiling(web) < target)
            return false;
    }
    if (depth == 0) {
        analysis->guesses++;
        entry.low = entry.high = rough_value(analysis, web, NULL);
    } else if (find_cut(analysis, web, target, depth) != NO_STRAND) {
        entry.low = target;
    } else {
        entry.high = target - 2;
    }
    entry.depth = analysis->guesses == guesses ? TO_THE_END : depth;
    analysis_keep(analysis, entry, nodes);
    return target <= entry.low;
}

int rough_value(struct analysis *analysis, const struct web *web, struct rng *rng) {
    if (take_census(web).cuts[0] > SAFE_LINES_FORESEEN)
        return web->coins % 2;
    struct web copy = web_next(web);
    analysis_spend(analysis, playout_nodes(web));
    return play_out(&copy, rng);
}

/* Steps away from the guess, as MTD(f) does, but in longer and longer strides. */
struct bounds web_search(struct analysis *analysis, const struct web *web, int guess, int depth) {
    struct bounds bounds = {-web->coins, web->coins, 0};
    for (int tries = 0; bounds.low < bounds.high; tries++) {
        guess += (guess ^ web->coins) & 1;
        const int target = MIN(MAX(guess, bounds.low + 2), bounds.high);
        const int cut = find_cut(analysis, web, target, depth);
        if (analysis->stopped)
            break;
        if (cut == NO_STRAND)
            bounds.high = target - 2;
        else
            bounds.low = target, bounds.cut = cut;
        const int stride = MIN(2 << tries / 2, (bounds.high - bounds.low) / 2 + 1);
        guess = cut == NO_STRAND ? target - stride : target + stride;
    }
    return bounds;
}

int web_first_cut(struct analysis *analysis, const struct web *web, int value) {
    for (int coins = 0; coins <= web->coins; coins++)
        for (int i = 0; i < web->count; i++) {
            if (web->strands[i].coins != coins || is_needless(web, i))
                continue;
            struct web rest = web_next(web);
            web_cut(&rest, i);
            const struct cut cut = {key_of(analysis, &rest), .index = i};
            if (cut_reaches(analysis, web, cut, value, TO_THE_END) || analysis->stopped)
                return analysis->stopped ? NO_STRAND : i;
        }
    return NO_STRAND;
}
