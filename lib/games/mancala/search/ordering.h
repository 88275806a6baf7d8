/* Move ordering for proofs. Most moves that win do so by far, so the aim is not the best move but
 * the one with the smallest proof: it stores pebbles soon, and leaves few replies. */
#pragma once

#include "games/mancala/search/packed.h"

/* Scores for the next player's pits and then the other's, by pair of pits and their two counts. */
struct mancala_ordering {
    int16_t pairs[2][MANCALA_PITS_MAX / 2][16 * 16];
};

void ordering_init(struct mancala_ordering *ordering, int pit_count);

/* Counts are taken modulo 16, which only makes a rare guess worse. */
static inline int ordering_side(const int16_t pairs[][16 * 16], uint64_t side) {
    side &= 0x0F0F0F0F0F0F0F0F;
    side |= side >> 4;
    int score = 0;
#pragma GCC unroll 4
    for (int pair = 0; pair < MANCALA_PITS_MAX / 2; pair++)
        score += pairs[pair][packed_pit(side, 2 * pair)];
    return score;
}

/* Higher scores are tried first. */
static inline int ordering_score(const struct mancala_ordering *ordering,
                                 const struct mancala_successor *move) {
    enum { PEBBLE = 64, PIT = 20, EXTRA_TURN = 220, REPLY = 45, NOTHING_STORED = 15 };
    const int board = ordering_side(ordering->pairs[0], move->board.own) -
                      ordering_side(ordering->pairs[1], move->board.other);
    const int score = PEBBLE * move->gain + PIT * move->pit - NOTHING_STORED * (move->gain == 0);
    const int replies = packed_mobility(move->board.own);
    return score + (move->extra_turn ? board + EXTRA_TURN : -board - REPLY * replies);
}
