/* Exact values of all positions with few pebbles, a byte each, worked out from the fewest up.
 * Every position has a place of its own, so there are no keys and nothing is ever replaced. */
#pragma once

#include "core/search.h"
#include "games/mancala/search/packed.h"

enum { ENDGAME_PEBBLES_MAX = 30 };

struct endgame {
    uint8_t *values; /* what the mover collects; the first, for the empty board, is 0 */
    size_t room;
    int pebbles;        /* it holds the positions with at most this many */
    uint64_t next_size; /* how many positions have one more; UINT64_MAX if they do not fit */
    /* places[side][pit][n]: how many ways the holes up to that one can hold fewer than n pebbles.
     * Pits that the board lacks have 0. */
    uint32_t places[2][MANCALA_PITS_MAX][ENDGAME_PEBBLES_MAX + 2];
};

/* Forgets all but the empty board. */
void endgame_reset(struct endgame *endgame, int pit_count);

/* Adds the positions with one more pebble, unless the deadline passes first. */
void endgame_grow(struct endgame *endgame, const struct sowings *sowings,
                  const struct deadline *deadline);

/* The running totals along the holes never fall, and such sequences are counted by binomials. */
static inline uint8_t *endgame_place(const struct endgame *endgame, struct packed board) {
    const uint64_t mine = packed_running_totals(board.mine);
    const uint64_t theirs = packed_running_totals(board.theirs + (mine >> 56));
    uint32_t place = 0;
#pragma GCC unroll 8
    for (int pit = 0; pit < MANCALA_PITS_MAX; pit++)
        place += endgame->places[0][pit][packed_pit(mine, pit)] +
                 endgame->places[1][pit][packed_pit(theirs, pit)];
    return endgame->values + place;
}
