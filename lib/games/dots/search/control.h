/* Berlekamp's way to play a web that is too large to search: win the fight for control, and pay as
 * few boxes for it as will do. */
#pragma once

#include "games/dots/search/nimstring.h"

enum grounds {
    BY_PROOF,     /* the value is exact */
    BY_BOUND,     /* the value is at least this */
    BY_NIMSTRING, /* who gets control is known, and what it is worth is estimated */
    BY_SAMPLING,  /* both are estimated */
};

struct plan {
    enum grounds grounds;
    int cut;   /* the strand */
    int value; /* the lead of the player to move, in the boxes that are left */
    struct nimstring nimstring;
};

/* For a web that is not empty. It takes about this many nodes. */
struct plan plan_by_theory(struct analysis *analysis, const struct web *web, uint64_t nodes,
                           struct rng *rng);
