/* How far a shallow search may be trusted to predict a deep one: the margins of Multi-ProbCut
 * (Buro, 1997). They are integers, so that every machine searches the same tree. */
#pragma once

#include "base/memory.h"
#include "games/reversi/search/search.h"

/* The depth of the search that stands in for a deeper one. Both end with the same side to move. */
static inline int probcut_depth(int depth) {
    return depth / 5 * 2 + depth % 2;
}

/* The standard deviation of the difference between two searches, in hundredths of a disc. It grows
 * with the ratio of their depths, and as the board fills. The midgame's numbers are fitted to
 * searches of 930 self-play positions, at depths up to 14. */
static inline int probcut_deviation(int empties, int shallow, int depth) {
    if (depth == empties)
        return shallow ? 450 : 600;
    const int by_stage = 470 - MIN(MAX(empties, 20), 48) * 11 / 2;
    const int percent = 38 + 135 * (depth - shallow) / (depth + shallow + 2);
    return by_stage * percent / 100;
}

/* How far outside the window the shallow value must be, in evaluation units. */
static inline int probcut_margin(int selectivity, int empties, int shallow, int depth) {
    static const int tenths_of_deviation[SELECTIVITY_EXACT] = {12, 21, 31};
    const int deviation = probcut_deviation(empties, shallow, depth);
    return deviation * tenths_of_deviation[selectivity] * EVAL_DISC / 1000;
}

/* The same for the evaluation alone. It is wider, the more so where ProbCut can be tried instead.
 */
static inline int futility_margin(int selectivity, int empties, int depth) {
    if (depth == 0)
        return 0;
    if (selectivity == SELECTIVITY_EXACT)
        return 4 * EVAL_INFINITE;
    return probcut_margin(selectivity, empties, 0, depth) * (depth <= 2 ? 14 : 22) / 10;
}
