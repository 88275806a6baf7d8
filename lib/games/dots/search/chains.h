/* Endgames of chains and loops. A value is the lead, in the boxes that are left, of the player who
 * must open something. Once every move is loony, the other player is said to be in control. */
#pragma once

#include "games/dots/search/graph.h"

struct census {
    int cuts[LONG_CHAIN];         /* strands of 0, 1 and 2 coins: the moves that are not loony */
    int chains, loops;            /* that stand alone; the chains are the long ones */
    int three_chains, four_loops; /* among those */
    int jointed;                  /* strands that end at a joint */
};

struct census take_census(const struct web *web);

static inline bool census_is_loony(const struct census *census) {
    return census->cuts[0] + census->cuts[1] + census->cuts[2] == 0;
}

/* The controller's lead from long chains and loops, if control is kept to the end. */
int controlled_value(const struct census *census, int coins);

/* The exact value of a web with no joints. */
int chains_value(const struct census *census, int coins);

/* The strand that gives least away, by rule of thumb. `rng` picks among equals; it may be NULL. */
int cheapest_strand(const struct web *web, struct rng *rng);

/* The value of any web if both players cut the cheapest strand, and decline only when it pays.
 * Uses the web up. */
int play_out(struct web *web, struct rng *rng);
