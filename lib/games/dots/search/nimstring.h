/* Nimstring is the fight for control with the score left out: whoever must first make a loony
 * move loses. Each region has a value, as a heap in Nim has, and values add by exclusive or. The
 * player to move can win control unless the sum is 0. */
#pragma once

#include "games/dots/search/table.h"

struct nimstring {
    uint8_t values[DOTS_BOXES_MAX]; /* of the regions that have a move */
    int count, sum;
};

/* False if the analysis stops, or at once if a region has more than `moves_max` moves. */
bool nim_solve(struct analysis *analysis, const struct web *web, int moves_max,
               struct nimstring *out);

/* Whether a cut is not loony and leaves this sum. Only for a web that nim_solve takes. */
bool nim_cut_leaves(struct analysis *analysis, const struct web *web, int index, int value);
