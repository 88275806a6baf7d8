/* Berlekamp's strategy for a graph that is too large to search: win the fight for control, and
 * sacrifice as few boxes for it as possible. */
#include <limits.h>
#include <stdlib.h>

#include "games/dots/search/search.h"

enum { CHOICES_MAX = 12, SAMPLES_MAX = 64, SAMPLING_SHARE = 8 /* an eighth of the nodes */ };

struct choices {
    int cuts[CHOICES_MAX];
    int count;
};

/* The cheapest cuts that leave a nim-sum of 0. None if the search stops first. */
static struct choices winning_cuts(struct dots_search *search, const struct dots_graph *graph) {
    struct choices choices = {0};
    for (int coins = 0; coins < DOTS_LONG_CHAIN && choices.count == 0; coins++)
        for (int i = 0; i < graph->count && choices.count < CHOICES_MAX; i++)
            if (graph->chains[i].coins == coins && nimstring_cut_leaves(search, graph, i, 0) &&
                !search->stopped)
                choices.cuts[choices.count++] = i;
    return choices;
}

static struct choices cheapest_cuts(const struct dots_graph *graph) {
    struct choices choices = {.cuts = {cheapest_chain(graph, NULL)}, .count = 1};
    const int first = choices.cuts[0];
    for (int i = first + 1; i < graph->count && choices.count < CHOICES_MAX; i++)
        if (graph->chains[i].coins == graph->chains[first].coins)
            choices.cuts[choices.count++] = i;
    return choices;
}

/* A cut's total value over some greedy playouts. Playouts estimate what control is worth better
 * than who gets it, so the sign comes from nimstring where that is known. */
static int sample_cut(struct dots_search *search, const struct dots_graph *graph, int cut,
                      int samples, const struct dots_plan *plan, struct rng *rng) {
    struct dots_graph rest = graph_push_copy(graph);
    const struct dots_offer offer = graph_cut(&rest, cut);
    int total = 0;
    for (int i = 0; i < samples; i++) {
        int value = dots_playout_value(search, &rest, rng);
        if (plan->basis == BASIS_NIMSTRING && !offer.handout)
            value = plan->nimstring.sum ? -abs(value) : abs(value);
        total -= offer_value(offer, value);
    }
    return total;
}

static void pick_by_playouts(struct dots_search *search, const struct dots_graph *graph,
                             const struct choices *choices, uint64_t nodes, struct dots_plan *plan,
                             struct rng *rng) {
    const uint64_t affordable = nodes / choices->count / dots_playout_nodes(graph);
    const int samples = (int)MIN(MAX(affordable, 1), SAMPLES_MAX);
    int best = INT_MIN;
    for (int i = 0; i < choices->count && (i == 0 || !deadline_passed(&search->deadline)); i++) {
        const int total = sample_cut(search, graph, choices->cuts[i], samples, plan, rng);
        if (total > best) {
            best = total;
            plan->cut = choices->cuts[i];
        }
    }
    plan->value = best / samples;
}

struct dots_plan dots_plan_by_theory(struct dots_search *search, const struct dots_graph *graph,
                                     uint64_t nodes, struct rng *rng) {
    struct dots_plan plan = {.basis = BASIS_SAMPLING};
    struct choices choices = {0};
    dots_allow_nodes(search, nodes);
    if (nimstring_solve(search, graph, 2 * bit_length(nodes), &plan.nimstring)) {
        /* Each cut probes every region again. Allow for that, so as not to miss a winning cut. */
        dots_allow_nodes(search, nodes / 2 + graph->count * plan.nimstring.count);
        if (plan.nimstring.sum)
            choices = winning_cuts(search, graph);
        if (choices.count || plan.nimstring.sum == 0)
            plan.basis = BASIS_NIMSTRING;
    }
    if (choices.count == 0)
        choices = cheapest_cuts(graph);
    const int safe_lines = count_chains(graph).cuts[0];
    plan.cut = choices.cuts[0];
    if (plan.basis == BASIS_NIMSTRING || safe_lines <= DOTS_PLAYOUT_SAFE_LINES)
        pick_by_playouts(search, graph, &choices, nodes / SAMPLING_SHARE, &plan, rng);
    if (plan.basis == BASIS_SAMPLING)
        plan.value = dots_discount(plan.value, safe_lines);
    return plan;
}
