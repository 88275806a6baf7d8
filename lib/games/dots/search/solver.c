#include <stdlib.h>

#include "base/memory.h"
#include "games/dots/search/alphabeta.h"
#include "games/dots/search/chains.h"
#include "games/dots/search/control.h"

enum {
    TABLE_MEGABYTES = 64,
    GLANCE_NODES = 1 << 9,
    FIRST_NODES = 1 << 17,
    THEORY_SHARE = 16, /* the search gets this many times the nodes that estimates do */
};

struct problem {
    struct analysis *analysis;
    struct capture capture;
    struct web web;
    int lead;
};

/* From the value of the web to that of the whole position. */
static struct search_result verdict_of(const struct problem *problem, int value, int cut,
                                       bool proven) {
    const struct capture capture = problem->capture;
    return (struct search_result){problem->lead + offer_value(capture.offer, value),
                                  capture.take == NO_MOVE ? problem->web.strands[cut].line
                                                          : capture_move(capture, value),
                                  proven};
}

/* Which best move the search meets first depends on the table, so one is chosen by its place. */
static struct search_result proven_verdict(const struct problem *problem, struct bounds bounds) {
    analysis_allow(problem->analysis, UINT64_MAX);
    const int cut = problem->capture.take == NO_MOVE
                        ? web_first_cut(problem->analysis, &problem->web, bounds.low)
                        : NO_STRAND;
    return verdict_of(problem, bounds.low, cut == NO_STRAND ? bounds.cut : cut, true);
}

static struct plan estimate(const struct problem *problem, uint64_t nodes) {
    return plan_by_theory(problem->analysis, &problem->web, nodes, &(struct rng){0});
}

/* An estimate, held to what has been proven. */
static struct search_result bounded(const struct problem *problem, const struct plan *plan,
                                    struct bounds bounds) {
    const int value = possible_value(&problem->web, plan->value);
    if (value < bounds.low)
        return verdict_of(problem, bounds.low, bounds.cut, false);
    return verdict_of(problem, MIN(value, bounds.high), plan->cut, false);
}

/* Takes turns to search and to estimate, for longer each time. The table keeps the work done. */
static struct search_result solve_to_the_end(const struct problem *problem) {
    struct analysis *analysis = problem->analysis;
    struct bounds bounds = {-problem->web.coins, problem->web.coins, 0};
    struct plan plan = estimate(problem, GLANCE_NODES);
    analysis->so_far = bounded(problem, &plan, bounds);
    for (uint64_t nodes = FIRST_NODES; !deadline_passed(&analysis->deadline); nodes *= 4) {
        analysis_allow(analysis, nodes);
        const int guess = plan.grounds == BY_NIMSTRING ? plan.value : 0;
        const struct bounds found = web_search(
            analysis, &problem->web, MIN(MAX(guess, bounds.low), bounds.high), TO_THE_END);
        if (found.low > bounds.low)
            bounds.low = found.low, bounds.cut = found.cut;
        bounds.high = MIN(bounds.high, found.high);
        if (bounds.low == bounds.high)
            return proven_verdict(problem, bounds);
        const struct plan better = estimate(problem, nodes / THEORY_SHARE);
        if (!deadline_passed(&analysis->deadline))
            plan = better;
        analysis->so_far = bounded(problem, &plan, bounds);
    }
    return analysis->so_far;
}

/* An estimate would depend on what the table held, so this starts and ends with it empty. */
static struct search_result solve_to_depth(const struct problem *problem, int depth) {
    struct analysis *analysis = problem->analysis;
    analysis_forget(analysis);
    analysis_allow(analysis, UINT64_MAX);
    analysis->so_far = verdict_of(problem, possible_value(&problem->web, 0),
                                  cheapest_strand(&problem->web, NULL), false);
    for (int ahead = 1, guess = 0; ahead <= depth && !analysis->so_far.proven; ahead++) {
        const uint64_t guesses = analysis->guesses;
        const struct bounds bounds = web_search(analysis, &problem->web, guess, ahead);
        if (analysis->stopped)
            break;
        guess = bounds.low;
        analysis->so_far = verdict_of(problem, guess, bounds.cut, analysis->guesses == guesses);
    }
    analysis_forget(analysis);
    return analysis->so_far;
}

static struct search_result solve(void *tables, const void *state,
                                  const struct search_options *search) {
    struct problem problem = {tables, .lead = dots_lead(state)};
    problem.capture = web_from_board(state, problem.analysis->room, &problem.web);
    problem.analysis->deadline = search->deadline;
    problem.analysis->progress = search->progress;
    if (problem.web.count == 0)
        return verdict_of(&problem, 0, NO_STRAND, true);
    if (search->depth > 0 && search->depth < problem.web.count)
        return solve_to_depth(&problem, MIN(search->depth, TO_THE_END - 1));
    return solve_to_the_end(&problem);
}

static void *open_tables(size_t table_bytes) {
    return analysis_open(table_bytes, DOTS_LINES_MAX);
}

static int mover(const void *state) {
    return ((const struct dots *)state)->mover;
}

const struct solver dots_solver = {TABLE_MEGABYTES, open_tables, free, solve, .mover = mover};
