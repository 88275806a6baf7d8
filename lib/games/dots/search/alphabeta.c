/* Alpha-beta over webs, with the narrowest window: each search answers yes or no. */
#include "games/dots/search/alphabeta.h"

#include "base/memory.h"
#include "games/dots/search/chains.h"
#include "games/dots/search/loops.h"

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

static bool reaches(struct analysis *analysis, const struct web *web, int target, int depth);

/* A cut works only if it does whether the other player declines some of the coins or takes all. */
static bool cut_reaches(struct analysis *analysis, const struct web *web, int index, int target,
                        int depth) {
    if (is_needless(web, index))
        return false;
    struct web rest = web_next(web);
    const struct offer offer = web_cut(&rest, index);
    depth -= depth != TO_THE_END;
    if (offer.handout && !reaches(analysis, &rest, target + offer.coins - 2 * offer.handout, depth))
        return false;
    return !reaches(analysis, &rest, 1 - target - offer.coins, depth);
}

/* Lists the cuts worth trying. First come those that give fewest coins and undo most joints, and
 * among equals those that have worked most often. */
static int list_cuts(struct analysis *analysis, const struct web *web, int target, uint16_t *cuts) {
    uint8_t strings[ENDS_MAX];
    int64_t *ranks = analysis->ranks;
    int count = 0;
    web_count_strings(web, strings);
    for (int i = 0; i < web->count; i++) {
        const struct strand strand = web->strands[i];
        if (cut_ceiling(web, strand) < target)
            continue;
        const int cost =
            strand.coins - (strings[strand.ends[0]] == 3) - (strings[strand.ends[1]] == 3);
        const int64_t rank = cost * (int64_t)UINT32_MAX - analysis->history[strand.line];
        int place = count++;
        for (; place > 0 && ranks[place - 1] > rank; place--)
            ranks[place] = ranks[place - 1], cuts[place] = cuts[place - 1];
        ranks[place] = rank, cuts[place] = i;
    }
    return count;
}

/* A strand whose cut reaches the target, or NO_STRAND. */
static int find_cut(struct analysis *analysis, const struct web *web, int target, int depth) {
    uint16_t cuts[web->count + 1];
    const int count = list_cuts(analysis, web, target, cuts);
    for (int i = 0; i < count && !analysis->stopped; i++)
        if (cut_reaches(analysis, web, cuts[i], target, depth)) {
            analysis->history[web->strands[cuts[i]].line] += web->count;
            return cuts[i];
        }
    return NO_STRAND;
}

int rough_value(struct analysis *analysis, const struct web *web, struct rng *rng) {
    struct web copy = web_next(web);
    analysis_spend(analysis, playout_nodes(web));
    return play_out(&copy, rng);
}

static int horizon_value(struct analysis *analysis, const struct web *web, int safe_lines) {
    const int value = safe_lines > SAFE_LINES_FORESEEN ? 0 : rough_value(analysis, web, NULL);
    analysis->guesses++;
    return possible_value(web, discounted(value, safe_lines));
}

/* Whether the value is at least `target`. */
static bool reaches(struct analysis *analysis, const struct web *web, int target, int depth) {
    target = possible_value(web, target);
    if (target <= -web->coins || target > web->coins)
        return target <= -web->coins;
    analysis_spend(analysis, 1 + web->count / 32);
    const struct census census = take_census(web);
    if (census.jointed == 0)
        return chains_value(&census, web->coins) >= target;
    if (depth == 0)
        return horizon_value(analysis, web, census.cuts[0]) >= target;

    const uint64_t key = web_key(web, &analysis->labels);
    const uint64_t nodes = analysis->nodes, guesses = analysis->guesses;
    const struct entry *found = analysis_find(analysis, key);
    struct entry entry = {key, {{-web->coins, web->coins}}};
    if (found && found->depth >= depth) {
        entry = *found;
        analysis->guesses += found->depth != TO_THE_END;
    } else if (census_is_loony(&census)) {
        entry.high = loony_ceiling(analysis, web);
    }
    if (target <= entry.low || target > entry.high)
        return target <= entry.low;

    if (find_cut(analysis, web, target, depth) == NO_STRAND)
        entry.high = target - 2;
    else
        entry.low = target;
    entry.depth = analysis->guesses == guesses ? TO_THE_END : depth;
    analysis_keep(analysis, entry, nodes);
    return target <= entry.low;
}

/* Steps away from the guess, as MTD(f) does, but in longer and longer strides. */
struct bounds web_search(struct analysis *analysis, const struct web *web, int guess, int depth) {
    struct bounds bounds = {-web->coins, web->coins, 0};
    for (int tries = 0; bounds.low < bounds.high; tries++) {
        const int target = MIN(MAX(possible_value(web, guess), bounds.low + 2), bounds.high);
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
        for (int i = 0; i < web->count && !analysis->stopped; i++)
            if (web->strands[i].coins == coins && cut_ceiling(web, web->strands[i]) >= value &&
                cut_reaches(analysis, web, i, value, TO_THE_END))
                return analysis->stopped ? NO_STRAND : i;
    return NO_STRAND;
}
