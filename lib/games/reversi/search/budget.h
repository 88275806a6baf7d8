/* Time management, counted in nodes so that games repeat: a player spends its effort on the moves
 * that can change who wins. */
#pragma once

#include "base/memory.h"
#include "games/reversi/search/search.h"

/* What the last iteration found. */
struct reversi_progress {
    int value; /* in evaluation units */
    uint64_t nodes;
    uint64_t rival_nodes; /* those spent on moves other than the previous best */
};

/* The part of `most` nodes that a move deserves. */
static inline uint64_t reversi_budget(uint64_t most, int empties, struct reversi_progress last) {
    /* Depth corrects few errors in the opening, and most with about 30 squares left. */
    const uint64_t for_stage = most * MIN(MAX(62 - empties, 8), 28) / 28;

    /* A lead is seldom overturned if it is large beside the swing that the rest of the game has. */
    const int swing = MAX(empties, 7) * EVAL_DISC / 7;
    const uint64_t for_lead = for_stage * swing * swing / (swing * swing + last.value * last.value);

    /* The best move is clear if its rivals are refuted cheaply. A tiny iteration says nothing. */
    const uint64_t rival_percent = 100 * (last.rival_nodes + 5000) / (last.nodes + 10000);
    return for_lead * MIN(30 + rival_percent * 3 / 2, 100) / 100;
}

/* The most empty squares at which a search to the end is worth trying, for a player that always
 * proves `solve_empties`. Each step of selectivity reaches three squares further in the same nodes.
 */
static inline int reversi_reach(int solve_empties, int selectivity) {
    return solve_empties + 1 + 3 * (SELECTIVITY_EXACT - selectivity);
}
