/* The search of a web. A value is the lead of the player to move, in the boxes that are left. */
#pragma once

#include "games/dots/search/table.h"

enum { SAFE_LINES_FORESEEN = 40 }; /* with more, playing on by rule of thumb tells nothing */

struct bounds {
    int low, high;
    int cut; /* a strand that gets at least `low` */
};

/* Closes in on the value, looking `depth` turns ahead, until the analysis stops. The first thing
 * that it settles is whether the value reaches the guess. */
struct bounds web_search(struct analysis *analysis, const struct web *web, int guess, int depth);

/* The first of the shortest strands that get this value; NO_STRAND if the analysis stops. */
int web_first_cut(struct analysis *analysis, const struct web *web, int value);

/* An estimate with no search. `rng` may be NULL. */
int rough_value(struct analysis *analysis, const struct web *web, struct rng *rng);

/* Any safe line can turn the fight for control, so the more there are the less an estimate says. */
static inline int discounted(int value, int safe_lines) {
    return 3 * value / (3 + safe_lines);
}

/* What a rough value costs. */
static inline int playout_nodes(const struct web *web) {
    return 1 + web->count / 8 + web->count * web->count / 256;
}
