/* The hooks of dots_solver: an exact search, with estimates in case it is stopped. */
#include <stdlib.h>

#include "games/dots/search/search.h"

enum {
    FIRST_ESTIMATE_NODES = 1 << 9,
    FIRST_SEARCH_NODES = 1 << 17,
    THEORY_SHARE = 16, /* the search gets this many times the nodes that estimates do */
};

struct problem {
    struct dots_search *search;
    struct dots_capture capture;
    struct dots_graph graph;
    int lead;
};

/* Converts the graph's value and cut to the position's value and move. */
static struct search_result make_result(const struct problem *problem, int value, int cut,
                                        bool proven) {
    const struct dots_capture capture = problem->capture;
    const int lead = problem->lead + offer_value(capture.offer, value);
    const int move =
        capture.take == NO_MOVE ? problem->graph.chains[cut].line : capture_move(capture, value);
    return (struct search_result){.value = lead, .move = move, .proven = proven};
}

/* Which best move the search finds first depends on the table, so choose one by board order. */
static struct search_result proven_result(const struct problem *problem,
                                          struct dots_bounds bounds) {
    dots_allow_nodes(problem->search, UINT64_MAX);
    const int cut = problem->capture.take == NO_MOVE
                        ? dots_first_best_cut(problem->search, &problem->graph, bounds.lower)
                        : NO_CHAIN;
    return make_result(problem, bounds.lower, cut == NO_CHAIN ? bounds.cut : cut, true);
}

static struct dots_plan estimate(const struct problem *problem, uint64_t nodes) {
    return dots_plan_by_theory(problem->search, &problem->graph, nodes, &(struct rng){0});
}

/* An estimate, clamped to the proven bounds. */
static struct search_result clamp_estimate(const struct problem *problem,
                                           const struct dots_plan *plan,
                                           struct dots_bounds bounds) {
    const int value = round_to_parity(&problem->graph, plan->value);
    if (value < bounds.lower)
        return make_result(problem, bounds.lower, bounds.cut, false);
    return make_result(problem, MIN(value, bounds.upper), plan->cut, false);
}

/* Alternates searching and estimating, with more nodes each time. The table keeps earlier work. */
static struct search_result solve_to_the_end(const struct problem *problem) {
    struct dots_search *search = problem->search;
    struct dots_bounds bounds = {.lower = -problem->graph.coins, .upper = problem->graph.coins};
    struct dots_plan plan = estimate(problem, FIRST_ESTIMATE_NODES);
    search->so_far = clamp_estimate(problem, &plan, bounds);
    for (uint64_t nodes = FIRST_SEARCH_NODES; !deadline_passed(&search->deadline); nodes *= 4) {
        dots_allow_nodes(search, nodes);
        const int guess = plan.basis == BASIS_NIMSTRING ? plan.value : 0;
        const struct dots_bounds found = dots_mtdf(
            search, &problem->graph, MIN(MAX(guess, bounds.lower), bounds.upper), DOTS_FULL_DEPTH);
        if (found.lower > bounds.lower) {
            bounds.lower = found.lower;
            bounds.cut = found.cut;
        }
        bounds.upper = MIN(bounds.upper, found.upper);
        if (bounds.lower == bounds.upper)
            return proven_result(problem, bounds);
        const struct dots_plan better = estimate(problem, nodes / THEORY_SHARE);
        if (!deadline_passed(&search->deadline))
            plan = better;
        search->so_far = clamp_estimate(problem, &plan, bounds);
    }
    return search->so_far;
}

/* Iterative deepening. Estimates depend on the table's contents, so it starts and ends empty. */
static struct search_result solve_to_depth(const struct problem *problem, int depth) {
    struct dots_search *search = problem->search;
    dots_clear_table(search);
    dots_allow_nodes(search, UINT64_MAX);
    search->so_far = make_result(problem, round_to_parity(&problem->graph, 0),
                                 cheapest_chain(&problem->graph, NULL), false);
    for (int ahead = 1, guess = 0; ahead <= depth && !search->so_far.proven; ahead++) {
        const uint64_t horizon_hits = search->horizon_hits;
        const struct dots_bounds bounds = dots_mtdf(search, &problem->graph, guess, ahead);
        if (search->stopped)
            break;
        guess = bounds.lower;
        search->so_far =
            make_result(problem, guess, bounds.cut, search->horizon_hits == horizon_hits);
    }
    dots_clear_table(search);
    return search->so_far;
}

static struct search_result solve(void *tables, const void *state,
                                  const struct search_options *options) {
    struct problem problem = {.search = tables, .lead = dots_lead(state)};
    problem.capture = graph_from_board(state, problem.search->stack, &problem.graph);
    problem.search->deadline = options->deadline;
    problem.search->progress = options->progress;
    if (problem.graph.count == 0)
        return make_result(&problem, 0, NO_CHAIN, true);
    if (options->depth > 0 && options->depth < problem.graph.count)
        return solve_to_depth(&problem, MIN(options->depth, DOTS_FULL_DEPTH - 1));
    return solve_to_the_end(&problem);
}

static void *open_tables(size_t table_bytes) {
    struct dots_search *search = dots_search_new(table_bytes, DOTS_LINES_MAX);
    if (search)
        search->packed_hash = packed_choose_hash();
    return search;
}

static int mover(const void *state) {
    return ((const struct dots *)state)->mover;
}

const struct solver dots_solver = {
    .table_megabytes = 256, .open = open_tables, .close = free, .solve = solve, .mover = mover};
