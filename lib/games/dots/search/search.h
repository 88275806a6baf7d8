/* The searches of a strings-and-coins graph. A value is the lead of the player to move, in the
 * boxes that are left. */
#pragma once

#include "games/dots/search/chains.h"
#include "games/dots/search/table.h"

struct dots_bounds {
    int lower, upper;
    int cut; /* a chain whose cut achieves at least `lower` */
};

/* Narrows the bounds on the value, `depth` turns ahead, until they meet or the search stops. The
 * first test is whether the value reaches `guess`. */
struct dots_bounds dots_mtdf(struct dots_search *search, const struct dots_graph *graph, int guess,
                             int depth);

/* The first of the shortest chains that achieve this value; NO_CHAIN if the search stops. */
int dots_first_best_cut(struct dots_search *search, const struct dots_graph *graph, int value);

/* An upper bound on the value when every move is loony. It is exact if the chains are long. */
int dots_loony_bound(struct dots_search *search, const struct dots_graph *graph);

/* An estimate from one greedy playout, which is counted in nodes. `rng` may be NULL. */
int dots_playout_value(struct dots_search *search, const struct dots_graph *graph, struct rng *rng);

static inline int dots_playout_nodes(const struct dots_graph *graph) {
    return 1 + graph->count / 8 + graph->count * graph->count / 256;
}

enum { DOTS_PLAYOUT_SAFE_LINES = 40 }; /* with more, a playout is not worth running */

/* Any safe line can change who gets control, so the more there are, the less an estimate counts. */
static inline int dots_discount(int value, int safe_lines) {
    return 3 * value / (3 + safe_lines);
}

struct nimstring_values {
    uint8_t values[DOTS_BOXES_MAX]; /* of the regions that have a move */
    int count, sum;
};

/* Returns false if the search stops, or at once if a region has more than `moves_max` moves. */
bool nimstring_solve(struct dots_search *search, const struct dots_graph *graph, int moves_max,
                     struct nimstring_values *out);

/* Whether a cut is not loony and leaves this nim-sum. nimstring_solve must accept the graph. */
bool nimstring_cut_leaves(struct dots_search *search, const struct dots_graph *graph, int index,
                          int value);

enum dots_basis {
    BASIS_PROOF,     /* the value is exact */
    BASIS_BOUND,     /* the value is a lower bound */
    BASIS_NIMSTRING, /* who gets control is known, and its worth is estimated */
    BASIS_SAMPLING,  /* both are estimated */
};

struct dots_plan {
    enum dots_basis basis;
    int cut, value;
    struct nimstring_values nimstring;
};

/* Chooses a cut in about this many nodes. The graph must not be empty. */
struct dots_plan dots_plan_by_theory(struct dots_search *search, const struct dots_graph *graph,
                                     uint64_t nodes, struct rng *rng);
