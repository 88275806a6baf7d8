/* The endgame database: the exact value of every position with few pebbles, one byte each, built
 * up one pebble at a time. A perfect hash indexes it, so it has no keys and no replacement. */
#pragma once

#include "games/mancala/search/packed.h"

enum { ENDGAME_PEBBLES_MAX = 30 };

struct mancala_endgame {
    uint8_t *values; /* pebbles that the mover collects; values[0] is the empty board */
    size_t capacity;
    int pebbles;        /* it holds every position with at most this many pebbles */
    uint64_t next_size; /* how many positions have one more; UINT64_MAX if they do not fit */
    /* [side][pit][n]: in how many ways the pits up to this one can hold fewer than n pebbles.
     * Pits that the board lacks have 0. */
    uint32_t binomials[2][MANCALA_PITS_MAX][ENDGAME_PEBBLES_MAX + 2];
};

/* Drops every position but the empty board. */
void endgame_reset(struct mancala_endgame *endgame, int pit_count);

/* Adds the positions with one more pebble, unless the deadline passes first. */
void endgame_grow(struct mancala_endgame *endgame, const struct mancala_sowings *sowings,
                  const struct deadline *deadline);

/* Ranks the prefix sums of the pits, which never decrease, by the combinatorial number system. */
static inline uint8_t *endgame_entry(const struct mancala_endgame *endgame,
                                     struct mancala_packed board) {
    const uint64_t own = packed_prefix_sums(board.own);
    const uint64_t other = packed_prefix_sums(board.other + (own >> 56));
    uint32_t index = 0;
#pragma GCC unroll 8
    for (int pit = 0; pit < MANCALA_PITS_MAX; pit++)
        index += endgame->binomials[0][pit][packed_pit(own, pit)] +
                 endgame->binomials[1][pit][packed_pit(other, pit)];
    return endgame->values + index;
}
