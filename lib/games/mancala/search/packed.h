/* Mancala for searching: each side is a word with a pit in each byte, and a sowing is two
 * additions. The stores are left out, since what is still to be won does not depend on them. */
#pragma once

#include "games/mancala/mancala.h"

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

/* Each byte becomes the sum of itself and those before it. */
static inline uint64_t packed_running_totals(uint64_t side) {
    return side * 0x0101010101010101;
}

static inline int packed_sum(uint64_t side) {
    return (int)(packed_running_totals(side) >> 56);
}

static inline int packed_total(struct packed board) {
    return packed_sum(board.mine + board.theirs);
}

static inline int packed_moves(uint64_t side) {
    const uint64_t low_bits = 0x7F7F7F7F7F7F7F7F; /* adding them carries out of any byte but 0 */
    return packed_sum(((((side & low_bits) + low_bits) | side) & ~low_bits) >> 7);
}

/* Where sowing a pit that is not empty leads, with no promise yet. */
static inline struct sequel packed_sequel(const struct sowings *sowings, struct packed board,
                                          int pit) {
    const struct sowing *sowing = &sowings->of[packed_pit(board.mine, pit)][pit];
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
    const struct packed next =
        sowing->again ? (struct packed){mine, theirs} : (struct packed){theirs, mine};
    return (struct sequel){next, gain, loss, .pit = pit, .again = sowing->again};
}

/* Lists where each move leads, last pit first. Returns how many. */
static inline int packed_sequels(const struct sowings *sowings, struct packed board,
                                 struct sequel out[static MANCALA_PITS_MAX]) {
    int count = 0;
    for (uint64_t left = board.mine; left;) {
        const int pit = (63 - __builtin_clzll(left)) / 8;
        left &= ~(0xFFULL << 8 * pit);
        out[count++] = packed_sequel(sowings, board, pit);
    }
    return count;
}

/* What the mover collects of `total` pebbles, if whoever moves after this collects `next`. */
static inline int sequel_collects(const struct sequel *sequel, int total, int next) {
    return sequel->again ? sequel->gain + next : total - sequel->loss - next;
}

static inline void sequel_guess(const struct sowings *sowings, struct sequel *sequel) {
    int guess = MOVE_WORTH;
#pragma GCC unroll 8
    for (int pit = 0; pit < MANCALA_PITS_MAX; pit++) /* an empty pit is worth 0 */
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
