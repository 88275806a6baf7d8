#include "games/dots/search/control.h"

#include <limits.h>
#include <stdlib.h>

#include "base/memory.h"
#include "games/dots/search/alphabeta.h"
#include "games/dots/search/chains.h"

enum { CHOICES_MAX = 12, SAMPLES_MAX = 64, SAMPLING_SHARE = 8 /* an eighth of the nodes */ };

struct choices {
    int cuts[CHOICES_MAX];
    int count;
};

/* The cheapest cuts that leave a nim-sum of 0. None if the analysis stops first. */
static struct choices winning_cuts(struct analysis *analysis, const struct web *web) {
    struct choices choices = {0};
    for (int coins = 0; coins < LONG_CHAIN && choices.count == 0; coins++)
        for (int i = 0; i < web->count && choices.count < CHOICES_MAX; i++)
            if (web->strands[i].coins == coins && nim_cut_leaves(analysis, web, i, 0) &&
                !analysis->stopped)
                choices.cuts[choices.count++] = i;
    return choices;
}

static struct choices cheapest_cuts(const struct web *web) {
    struct choices choices = {{cheapest_strand(web, NULL)}, 1};
    const int first = choices.cuts[0];
    for (int i = first + 1; i < web->count && choices.count < CHOICES_MAX; i++)
        if (web->strands[i].coins == web->strands[first].coins)
            choices.cuts[choices.count++] = i;
    return choices;
}

/* The total value of a cut over some games played out by rule of thumb. Such games show what
 * control is worth better than who gets it, so nimstring has the last word on that. */
static int sample(struct analysis *analysis, const struct web *web, int cut, int samples,
                  const struct plan *plan, struct rng *rng) {
    struct web rest = web_next(web);
    const struct offer offer = web_cut(&rest, cut);
    int total = 0;
    for (int i = 0; i < samples; i++) {
        int value = rough_value(analysis, &rest, rng);
        if (plan->grounds == BY_NIMSTRING && !offer.handout)
            value = plan->nimstring.sum ? -abs(value) : abs(value);
        total -= offer_value(offer, value);
    }
    return total;
}

static void pick(struct analysis *analysis, const struct web *web, const struct choices *choices,
                 uint64_t nodes, struct plan *plan, struct rng *rng) {
    const uint64_t affordable = nodes / choices->count / playout_nodes(web);
    const int samples = (int)MIN(MAX(affordable, 1), SAMPLES_MAX);
    int best = INT_MIN;
    for (int i = 0; i < choices->count && (i == 0 || !deadline_passed(&analysis->deadline)); i++) {
        const int total = sample(analysis, web, choices->cuts[i], samples, plan, rng);
        if (total > best)
            best = total, plan->cut = choices->cuts[i];
    }
    plan->value = best / samples;
}

struct plan plan_by_theory(struct analysis *analysis, const struct web *web, uint64_t nodes,
                           struct rng *rng) {
    struct plan plan = {BY_SAMPLING};
    struct choices choices = {0};
    analysis_allow(analysis, nodes);
    if (nim_solve(analysis, web, 2 * doublings(nodes), &plan.nimstring)) {
        /* Trying a cut looks up every region again, and that must not cost a move that is won. */
        analysis_allow(analysis, nodes / 2 + web->count * plan.nimstring.count);
        if (plan.nimstring.sum)
            choices = winning_cuts(analysis, web);
        if (choices.count || plan.nimstring.sum == 0)
            plan.grounds = BY_NIMSTRING;
    }
    if (choices.count == 0)
        choices = cheapest_cuts(web);
    const int safe_lines = take_census(web).cuts[0];
    plan.cut = choices.cuts[0];
    if (plan.grounds == BY_NIMSTRING || safe_lines <= SAFE_LINES_FORESEEN)
        pick(analysis, web, &choices, nodes / SAMPLING_SHARE, &plan, rng);
    if (plan.grounds == BY_SAMPLING)
        plan.value = discounted(plan.value, safe_lines);
    return plan;
}
