/* The search from the root, which the solver and the players share. */
#pragma once

#include "core/search.h"
#include "games/reversi/search/engine.h"

/* Where to stop. Besides this, a search stops at its own deadline and depth. */
struct effort {
    uint64_t nodes;    /* 0 for no limit. No new pass starts once a third of them are spent. */
    int solve_empties; /* with so few empty squares, the limit on depth is lifted */
    /* For variety: short of the end, each move gains a random 0 to `whim` discs. */
    int whim;
    struct rng *rng; /* may be NULL; also breaks ties */
};

struct conclusion {
    struct search_result verdict;
    int depth; /* of the last pass that was finished */
};

/* For a game that is not over. */
struct conclusion reversi_think(struct reversi_table *table, struct board board,
                                const struct search_options *search, const struct effort *effort);
