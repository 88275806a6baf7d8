/* Null-window alpha-beta with a transposition table, after Barker and Korf (2012). This
 * search takes any graph, and hands the small ones to the faster one in packed_search.c. */
#include <limits.h>

#include "games/dots/search/search.h"

/* Loony endgames that still have joints. The opener's best strategy is to free as many loops as
 * possible, since a loop costs the controller 8 boxes and a chain only 4 (Berlekamp and Scott). */

enum { CYCLES_MAX = 24 }; /* more would take too long to pack, so they are all counted */
#define LOOP_KEYS UINT64_C(0x6C6F6F7073) /* separates these table entries from the others */

static bool touches(struct dots_chain chain, int joint) {
    return chain.ends[0] == joint || chain.ends[1] == joint;
}

/* Cuts every chain that runs to the ground. Removes and counts the loops that this frees. */
static int remove_grounded(struct dots_graph *graph) {
    int loops = 0;
    for (int i = 0; i < graph->count; i++) {
        const struct dots_chain chain = graph->chains[i];
        if (chain.ends[0] >= GRAPH_FIRST_JOINT)
            continue;
        loops += chain_is_loop(chain);
        graph_cut(graph, i);
        i = chain_has_joint(chain) ? -1 : i - 1; /* a joint may have merged earlier chains */
    }
    for (int i = 0; i < graph->count; i++)
        graph->chains[i].coins = DOTS_LONG_CHAIN;
    return loops;
}

/* The largest number of cycles that share no joint. Destroys the graph. */
static int max_disjoint_cycles(struct dots_search *search, struct dots_graph *graph) {
    uint16_t regions[GRAPH_ENDS_MAX];
    const int freed = remove_grounded(graph), cycles = graph_regions(graph, INT_MAX, regions);
    if (cycles == 0 || cycles > CYCLES_MAX || !dots_count_nodes(search, 1))
        return freed + cycles;
    const uint64_t key = graph_hash(graph, &search->labels) ^ LOOP_KEYS, nodes = search->nodes;
    const struct dots_entry *found = dots_probe(search, key);
    if (found)
        return freed + found->upper;

    /* At each joint, some chain is in none of the cycles. Taking the lowest joint first makes
     * transpositions more likely. */
    int joint = GRAPH_ENDS_MAX, most = 0;
    for (int i = 0; i < graph->count; i++)
        joint = MIN(joint, graph->chains[i].ends[0]);
    for (int i = 0; i < graph->count; i++)
        if (touches(graph->chains[i], joint)) {
            struct dots_graph rest = graph_push_copy(graph);
            graph_cut(&rest, i);
            const int loops = max_disjoint_cycles(search, &rest);
            most = MAX(most, loops);
        }
    dots_store(search, (struct dots_entry){.key = key, .upper = most}, nodes);
    return freed + most;
}

/* An upper bound on the value when every move is loony. It is exact if the chains are long.
 * The number of chains is the same however the joints are split. The last chain or loop is taken
 * whole, which saves the controller at least 4. */
static int loony_bound(struct dots_search *search, const struct dots_graph *graph) {
    struct dots_graph copy = graph_push_copy(graph);
    const int controlled = graph->coins - 4 * graph_turns_left(graph) + 4;
    const int lead = controlled > 0 ? controlled - 8 * max_disjoint_cycles(search, &copy) : 0;
    return -round_to_parity(graph, MAX(lead, 0));
}

/* Of two long chains with the same ends, the shorter is at least as good to open. The same holds
 * for two short chains: one more coin in the rest of the graph changes its value by at most 1. */
static bool is_dominated(const struct dots_graph *graph, int index) {
    const struct dots_chain chain = graph->chains[index];
    int least = chain_has_joint(chain) ? chain.coins : 0;
    if (chain_is_loony(chain))
        least = DOTS_LONG_CHAIN;
    for (int i = 0; i < graph->count; i++) {
        const struct dots_chain other = graph->chains[i];
        if (other.ends[0] == chain.ends[0] && other.ends[1] == chain.ends[1] &&
            other.coins >= least && other.coins < chain.coins + (i < index))
            return true;
    }
    return false;
}

/* After a loony move the opponent takes or declines, and so gets at least the mean of the two. */
static int cut_upper_bound(const struct dots_graph *graph, struct dots_chain chain) {
    if (!chain_is_loony(chain))
        return graph->coins - 2 * chain.coins;
    return (chain_is_loop(chain) ? 4 : 2) - chain.coins;
}

static bool null_window_search(struct dots_search *search, const struct dots_graph *graph,
                               int target, int depth);

/* The cut must reach the target both if the opponent double-deals and if it takes everything. */
static bool cut_reaches(struct dots_search *search, const struct dots_graph *graph, int index,
                        int target, int depth) {
    if (is_dominated(graph, index))
        return false;
    struct dots_graph rest = graph_push_copy(graph);
    const struct dots_offer offer = graph_cut(&rest, index);
    depth -= depth != DOTS_FULL_DEPTH;
    if (offer.handout &&
        !null_window_search(search, &rest, target + offer.coins - 2 * offer.handout, depth))
        return false;
    return !null_window_search(search, &rest, 1 - target - offer.coins, depth);
}

/* Move ordering: lists the cuts that could reach the target. Cuts that give fewest coins and remove
 * most joints come first, and the history heuristic (Schaeffer, 1989) breaks ties. */
static int order_cuts(struct dots_search *search, const struct dots_graph *graph, int target,
                      uint16_t *cuts) {
    uint8_t strings[GRAPH_ENDS_MAX];
    int64_t *ranks = search->ranks;
    int count = 0;
    graph_count_strings(graph, strings);
    for (int i = 0; i < graph->count; i++) {
        const struct dots_chain chain = graph->chains[i];
        if (cut_upper_bound(graph, chain) < target)
            continue;
        const int cost =
            chain.coins - (strings[chain.ends[0]] == 3) - (strings[chain.ends[1]] == 3);
        const int64_t rank = cost * (int64_t)UINT32_MAX - search->history[chain.line];
        int place = count++;
        for (; place > 0 && ranks[place - 1] > rank; place--) {
            ranks[place] = ranks[place - 1];
            cuts[place] = cuts[place - 1];
        }
        ranks[place] = rank;
        cuts[place] = i;
    }
    return count;
}

int dots_find_cut(struct dots_search *search, const struct dots_graph *graph, int target, int depth,
                  int *trying) {
    uint16_t cuts[graph->count + 1];
    const int count = order_cuts(search, graph, target, cuts);
    for (int i = 0; i < count && !search->stopped; i++) {
        if (trying)
            *trying = cuts[i];
        if (cut_reaches(search, graph, cuts[i], target, depth)) {
            search->history[graph->chains[cuts[i]].line] += graph->count;
            return cuts[i];
        }
    }
    return NO_CHAIN;
}

int dots_playout_value(struct dots_search *search, const struct dots_graph *graph,
                       struct rng *rng) {
    struct dots_graph copy = graph_push_copy(graph);
    dots_count_nodes(search, dots_playout_nodes(graph));
    return greedy_playout(&copy, rng);
}

static int horizon_value(struct dots_search *search, const struct dots_graph *graph,
                         int safe_lines) {
    const int value =
        safe_lines > DOTS_PLAYOUT_SAFE_LINES ? 0 : dots_playout_value(search, graph, NULL);
    search->horizon_hits++;
    return round_to_parity(graph, dots_discount(value, safe_lines));
}

/* Whether the value is at least `target`. */
static bool null_window_search(struct dots_search *search, const struct dots_graph *graph,
                               int target, int depth) {
    target = round_to_parity(graph, target);
    if (target <= -graph->coins || target > graph->coins)
        return target <= -graph->coins;
    dots_count_nodes(search, 1 + graph->count / 32);
    const struct chain_counts counts = count_chains(graph);
    if (counts.jointed == 0)
        return chains_value(&counts, graph->coins) >= target;
    if (depth == 0)
        return horizon_value(search, graph, counts.cuts[0]) >= target;

    /* Loony endgames stay here, where loony_bound prunes them. */
    struct packed_graph packed;
    if (search->packed_hash && depth == DOTS_FULL_DEPTH && !all_moves_loony(&counts) &&
        packed_from_graph(graph, &packed))
        return packed_reaches(search, &packed, target);

    const uint64_t key = graph_hash(graph, &search->labels);
    const uint64_t nodes = search->nodes, horizon_hits = search->horizon_hits;
    const struct dots_entry *found = dots_probe(search, key);
    struct dots_entry entry = {.key = key, .lower = -graph->coins, .upper = graph->coins};
    if (found && found->depth >= depth) {
        entry = *found;
        search->horizon_hits += found->depth != DOTS_FULL_DEPTH;
    } else if (all_moves_loony(&counts)) {
        entry.upper = loony_bound(search, graph);
    }
    if (target <= entry.lower || target > entry.upper)
        return target <= entry.lower;

    if (dots_find_cut(search, graph, target, depth, NULL) == NO_CHAIN)
        entry.upper = target - 2;
    else
        entry.lower = target;
    entry.depth = search->horizon_hits == horizon_hits ? DOTS_FULL_DEPTH : depth;
    dots_store(search, entry, nodes);
    return target <= entry.lower;
}

/* MTD(f) (Plaat and others, 1996), with steps away from the guess that grow as it goes. */
struct dots_bounds dots_mtdf(struct dots_search *search, const struct dots_graph *graph, int guess,
                             int depth) {
    struct dots_bounds bounds = {.lower = -graph->coins, .upper = graph->coins};
    for (int tries = 0; bounds.lower < bounds.upper; tries++) {
        const int target = MIN(MAX(round_to_parity(graph, guess), bounds.lower + 2), bounds.upper);
        const int cut = dots_find_cut(search, graph, target, depth, NULL);
        if (search->stopped)
            break;
        if (cut == NO_CHAIN) {
            bounds.upper = target - 2;
        } else {
            bounds.lower = target;
            bounds.cut = cut;
        }
        const int stride = MIN(2 << tries / 2, (bounds.upper - bounds.lower) / 2 + 1);
        guess = cut == NO_CHAIN ? target - stride : target + stride;
    }
    return bounds;
}

int dots_first_best_cut(struct dots_search *search, const struct dots_graph *graph, int value) {
    for (int coins = 0; coins <= graph->coins; coins++)
        for (int i = 0; i < graph->count && !search->stopped; i++)
            if (graph->chains[i].coins == coins &&
                cut_upper_bound(graph, graph->chains[i]) >= value &&
                cut_reaches(search, graph, i, value, DOTS_FULL_DEPTH))
                return search->stopped ? NO_CHAIN : i;
    return NO_CHAIN;
}

/* How many cuts reach the target, counting no further than `most`. */
static int count_cuts(struct dots_search *search, const struct dots_graph *graph, int target,
                      int most) {
    int count = 0;
    for (int i = 0; i < graph->count && count < most && !search->stopped; i++)
        count += cut_upper_bound(graph, graph->chains[i]) >= target &&
                 cut_reaches(search, graph, i, target, DOTS_FULL_DEPTH);
    return count;
}

int dots_hardest_cut(struct dots_search *search, const struct dots_graph *graph,
                     struct dots_bounds proof, int goal) {
    int hardest = proof.cut, fewest = INT_MAX;
    for (int i = 0; i < graph->count && fewest > 1; i++) {
        const struct dots_chain chain = graph->chains[i];
        if (chain_is_loony(chain) || !cut_reaches(search, graph, i, proof.lower, DOTS_FULL_DEPTH))
            continue;
        struct dots_graph rest = graph_push_copy(graph);
        const struct dots_offer offer = graph_cut(&rest, i);
        if (offer.handout)
            continue;
        const int to_win = round_to_parity(&rest, 1 - goal - offer.coins);
        const int replies = count_cuts(search, &rest, to_win, fewest);
        if (!search->stopped && replies < fewest) {
            fewest = replies;
            hardest = i;
        }
    }
    return hardest;
}
