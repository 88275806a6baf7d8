/* The theory of chains and loops. A value is the lead, in the boxes that are left, of the player
 * who must open one. Once every move is loony, the other player has control. */
#pragma once

#include "games/dots/search/graph.h"

struct chain_counts {
    int cuts[DOTS_LONG_CHAIN];    /* chains of 0, 1 and 2 coins: the moves that are not loony */
    int long_chains, loops;       /* that touch no joint */
    int three_chains, four_loops; /* 3-chains and 4-loops among those */
    int jointed;                  /* chains that end at a joint */
};

struct chain_counts count_chains(const struct dots_graph *graph);

static inline bool all_moves_loony(const struct chain_counts *counts) {
    return counts->cuts[0] + counts->cuts[1] + counts->cuts[2] == 0;
}

/* The controller's lead from long chains and loops, if control is kept to the end. */
int controlled_value(const struct chain_counts *counts, int coins);

/* The exact value of a graph with no joints. */
int chains_value(const struct chain_counts *counts, int coins);

/* The chain that is likely to give away least. `rng` breaks ties, and may be NULL. */
int cheapest_chain(const struct dots_graph *graph, struct rng *rng);

/* The value if both players always cut the cheapest chain, and double-deal only when it pays.
 * Destroys the graph. */
int greedy_playout(struct dots_graph *graph, struct rng *rng);
