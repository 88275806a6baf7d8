/* Alpha-beta to a fixed depth, ending in a guess. Depth counts turns: a free move is not one. */
#pragma once

#include "core/search.h"
#include "games/mancala/search/packed.h"

enum { OUTLOOK_INFINITY = 30000, OUTLOOK_DEPTH_MAX = 200 };

/* What a search may spend. Once it is `stopped`, what it returns means nothing. */
struct effort {
    const struct sowings *sowings;
    const struct deadline *deadline;
    uint64_t nodes, node_limit;
    bool stopped;
    bool guessed; /* whether any line was cut short of the end of the game */
};

static inline bool effort_spent(struct effort *effort) {
    if (++effort->nodes % 1024 == 0 &&
        (effort->nodes > effort->node_limit || deadline_passed(effort->deadline)))
        effort->stopped = true;
    return effort->stopped;
}

/* A small share of what a proof takes with so many pebbles left: worth spending on a guess first.
 */
static inline uint64_t outlook_nodes_for(int total) {
    return 1ULL << (total < 32 ? total / 2 + 4 : 20);
}

/* Looks one turn deeper at a time, up to `depth` or until the effort is spent. The best sequel ends
 * up first, with its value as its promise; of equals, the first stays first. Returns the depth
 * reached. */
int outlook_deepen(struct effort *effort, struct sequel *sequels, int count, int depth);
