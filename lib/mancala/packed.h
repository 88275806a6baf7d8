/* Mancala for searching: each side is a word with a pit in each byte, and a sowing is two
 * additions. The stores are left out, since what is still to be won does not depend on them. */
#pragma once

#include "mancala/mancala.h"

struct packed {
    uint64_t mine, theirs; /* of the side to move, and of the other */
};

/* What sowing some number of pebbles from some pit adds. */
struct sowing {
    uint64_t mine, theirs;
    uint8_t stored;
    bool again;
    int8_t last; /* the mover's pit that it ends in, or -1 */
};

struct sowings {
    int pit_count;
    enum mancala_capture capture;
    int16_t worth[MANCALA_PEBBLES_MAX + 1][MANCALA_PITS_MAX]; /* to its owner, in SHARES */
    struct sowing of[MANCALA_PEBBLES_MAX + 1][MANCALA_PITS_MAX];
};

/* Where a move leads. */
struct sequel {
    struct packed board; /* as whoever moves next sees it; empty if the game is over */
    int16_t gain, loss;  /* pebbles stored by the mover, and at the end by the other player */
    int16_t promise;     /* a guess at the mover's lead from here on, in SHARES of a pebble */
    uint8_t pit;
    bool again;
};

enum { SHARES = 64, MOVE_WORTH = 8, FREE_MOVE_WORTH = 96 };

void sowings_prepare(struct sowings *sowings, const struct mancala *board);
struct packed packed_of(const struct mancala *board);

static inline int packed_pit(uint64_t side, int pit) {
    return (int)(side >> 8 * pit & 0xFF);
}

static inline int packed_sum(uint64_t side) {
    return (int)(side * 0x0101010101010101 >> 56);
}

static inline int packed_moves(uint64_t side) {
    const uint64_t low_bits = 0x7F7F7F7F7F7F7F7F; /* adding them carries out of any byte but 0 */
    return packed_sum(((((side & low_bits) + low_bits) | side) & ~low_bits) >> 7);
}

/* Lists where each move leads, in no order and with no promise yet. Returns how many. */
static inline int packed_sequels(const struct sowings *sowings, struct packed board,
                                 struct sequel out[static MANCALA_PITS_MAX]) {
    int count = 0;
    for (uint64_t left = board.mine; left;) {
        const int pit = (63 - __builtin_clzll(left)) / 8;
        const struct sowing *sowing = &sowings->of[packed_pit(left, pit)][pit];
        left &= ~(0xFFULL << 8 * pit);
        uint64_t mine = (board.mine & ~(0xFFULL << 8 * pit)) + sowing->mine;
        uint64_t theirs = board.theirs + sowing->theirs;
        int gain = sowing->stored, loss = 0;
        if (sowing->last >= 0 && packed_pit(mine, sowing->last) == 1) {
            const int across = sowings->pit_count - 1 - sowing->last;
            if (packed_pit(theirs, across) || sowings->capture == CAPTURE_EMPTY) {
                gain += 1 + packed_pit(theirs, across);
                mine -= 1ULL << 8 * sowing->last;
                theirs &= ~(0xFFULL << 8 * across);
            }
        }
        if (!mine || !theirs) {
            gain += packed_sum(mine);
            loss = packed_sum(theirs);
            mine = theirs = 0;
        }
        out[count++] = (struct sequel){sowing->again ? (struct packed){mine, theirs}
                                                     : (struct packed){theirs, mine},
                                       gain,
                                       loss,
                                       0,
                                       pit,
                                       sowing->again};
    }
    return count;
}

static inline void sequel_guess(const struct sowings *sowings, struct sequel *sequel) {
    int guess = MOVE_WORTH;
    for (int pit = 0; pit < sowings->pit_count; pit++)
        guess += sowings->worth[packed_pit(sequel->board.mine, pit)][pit] -
                 sowings->worth[packed_pit(sequel->board.theirs, pit)][pit];
    if (!sequel->board.mine)
        guess = 0;
    else
        guess = sequel->again ? guess + FREE_MOVE_WORTH : -guess;
    sequel->promise = SHARES * (sequel->gain - sequel->loss) + guess;
}

/* Most promising first; equals keep their order. */
static inline void sequels_sort(struct sequel *sequels, int count) {
    for (int i = 1; i < count; i++) {
        const struct sequel sequel = sequels[i];
        int place = i;
        for (; place > 0 && sequels[place - 1].promise < sequel.promise; place--)
            sequels[place] = sequels[place - 1];
        sequels[place] = sequel;
    }
}
