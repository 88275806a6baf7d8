#include "games/mancala/search/alphabeta.h"

#include <limits.h>
#include <string.h>

#include "base/memory.h"

/* The mover's lead from a move on, in SHARES; exact only between low and high. */
static int outlook_value(struct effort *effort, const struct sequel *sequel, int depth, int low,
                         int high);

static int best_value(struct effort *effort, struct packed board, int depth, int low, int high) {
    struct sequel sequels[MANCALA_PITS_MAX];
    const int count = packed_sequels(effort->sowings, board, sequels);
    int best = -OUTLOOK_INFINITY;
    if (effort_spent(effort))
        return 0;
    /* Most nodes are settled by one move, so the next best is picked as needed, and none is sorted.
     * A rank is a promise with the move's place in its low bits. */
    int ranks[MANCALA_PITS_MAX], top = INT_MIN;
    for (int i = 0; i < MANCALA_PITS_MAX; i++)
        ranks[i] = INT_MIN;
    for (int i = 0; i < count; i++) {
        sequel_guess(effort->sowings, &sequels[i]);
        ranks[i] = sequels[i].promise * MANCALA_PITS_MAX + MANCALA_PITS_MAX - 1 - i;
        top = MAX(top, ranks[i]);
    }
    while (top != INT_MIN) {
        const int next = MANCALA_PITS_MAX - 1 - (top & (MANCALA_PITS_MAX - 1));
        const int value = outlook_value(effort, &sequels[next], depth, MAX(low, best), high);
        best = MAX(best, value);
        if (best >= high)
            break;
        top = ranks[next] = INT_MIN;
        for (int i = 0; i < MANCALA_PITS_MAX; i++)
            top = MAX(top, ranks[i]);
    }
    return best;
}

static int outlook_value(struct effort *effort, const struct sequel *sequel, int depth, int low,
                         int high) {
    const int won = SHARES * (sequel->gain - sequel->loss);
    if (!sequel->board.mine)
        return won;
    if (sequel->again)
        return won + best_value(effort, sequel->board, depth, low - won, high - won);
    if (depth > 1)
        return won - best_value(effort, sequel->board, depth - 1, won - high, won - low);
    effort->guessed = true;
    return sequel->promise;
}

int outlook_deepen(struct effort *effort, struct sequel *sequels, int count, int depth) {
    int reached = 0;
    for (int i = 0; i < count; i++)
        sequel_guess(effort->sowings, &sequels[i]);
    for (effort->guessed = true; reached < depth && effort->guessed; reached++) {
        struct sequel ranked[MANCALA_PITS_MAX];
        int best = -OUTLOOK_INFINITY;
        effort->guessed = false;
        for (int i = 0; i < count; i++) {
            ranked[i] = sequels[i];
            sequel_guess(effort->sowings, &ranked[i]);
            ranked[i].promise =
                outlook_value(effort, &ranked[i], reached + 1, best, OUTLOOK_INFINITY);
            best = MAX(best, ranked[i].promise);
        }
        if (effort->stopped) {
            effort->guessed = true;
            break;
        }
        sequels_sort(ranked, count);
        memcpy(sequels, ranked, count * sizeof *ranked);
    }
    return reached;
}
