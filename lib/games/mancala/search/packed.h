/* Move generation and evaluation for the searches. Each side is a word with one pit in each byte,
 * so a sowing is two additions. The stores are left out: they do not affect the rest of play. */
#pragma once

#include "games/mancala/mancala.h"

struct mancala_packed {
    uint64_t own, other; /* the mover's pits and the opponent's */
};

/* What sowing a given number of pebbles from a given pit adds to the board. */
struct mancala_sowing {
    uint64_t own, other;
    uint8_t stored;
    bool extra_turn;
    int8_t last; /* the mover's pit that gets the last pebble, or -1 */
};

/* Lookup tables, indexed by pebbles and pit. */
struct mancala_sowings {
    int pit_count;
    enum mancala_capture capture;
    int16_t pit_eval[MANCALA_PEBBLES_MAX + 1][MANCALA_PITS_MAX]; /* for the pit's owner */
    struct mancala_sowing of[MANCALA_PEBBLES_MAX + 1][MANCALA_PITS_MAX];
};

/* A move and the position that it leads to. */
struct mancala_successor {
    struct mancala_packed board; /* as the next player sees it; empty if the game is over */
    int16_t gain, loss; /* pebbles stored by the mover, and by the opponent if the game ends */
    int16_t eval;       /* an estimate of the mover's future lead */
    uint8_t pit;
    bool extra_turn;
};

enum { MANCALA_EVAL_SCALE = 64 }; /* evaluation units in a pebble */

void packed_init_sowings(struct mancala_sowings *sowings, const struct mancala *board);
struct mancala_packed packed_from_board(const struct mancala *board);

static inline int packed_pit(uint64_t side, int pit) {
    return (int)(side >> 8 * pit & 0xFF);
}

/* Each byte becomes the sum of itself and those before it. */
static inline uint64_t packed_prefix_sums(uint64_t side) {
    return side * 0x0101010101010101;
}

static inline int packed_sum(uint64_t side) {
    return (int)(packed_prefix_sums(side) >> 56);
}

static inline int packed_total(struct mancala_packed board) {
    return packed_sum(board.own + board.other);
}

static inline int packed_mobility(uint64_t side) {
    const uint64_t low_bits = 0x7F7F7F7F7F7F7F7F; /* adding them carries out of any byte but 0 */
    return packed_sum(((((side & low_bits) + low_bits) | side) & ~low_bits) >> 7);
}

/* The pit must not be empty. The successor is not yet evaluated. It is stored field by field,
 * because copying it just after that would stall the processor. */
static inline void packed_play(const struct mancala_sowings *sowings, struct mancala_packed board,
                               int pit, struct mancala_successor *out) {
    const struct mancala_sowing *sowing = &sowings->of[packed_pit(board.own, pit)][pit];
    uint64_t own = (board.own & ~(0xFFULL << 8 * pit)) + sowing->own;
    uint64_t other = board.other + sowing->other;
    int gain = sowing->stored, loss = 0;
    if (sowing->last >= 0 && packed_pit(own, sowing->last) == 1) {
        const int opposite = sowings->pit_count - 1 - sowing->last;
        if (packed_pit(other, opposite) || sowings->capture == MANCALA_CAPTURE_EMPTY) {
            gain += 1 + packed_pit(other, opposite);
            own -= 1ULL << 8 * sowing->last;
            other &= ~(0xFFULL << 8 * opposite);
        }
    }
    if (!own || !other) {
        gain += packed_sum(own);
        loss = packed_sum(other);
        own = other = 0;
    }
    out->extra_turn = sowing->extra_turn;
    out->board.own = sowing->extra_turn ? own : other;
    out->board.other = sowing->extra_turn ? other : own;
    out->gain = gain;
    out->loss = loss;
    out->eval = 0;
    out->pit = pit;
}

/* Lists the successors, last pit first, and returns their number. */
static inline int packed_successors(const struct mancala_sowings *sowings,
                                    struct mancala_packed board,
                                    struct mancala_successor out[static MANCALA_PITS_MAX]) {
    int count = 0;
    for (uint64_t left = board.own; left;) {
        const int pit = (63 - __builtin_clzll(left)) / 8;
        left &= ~(0xFFULL << 8 * pit);
        packed_play(sowings, board, pit, &out[count++]);
    }
    return count;
}

/* What the mover collects of `total` pebbles, if the next player to move collects `next`. */
static inline int successor_collects(const struct mancala_successor *move, int total, int next) {
    return move->extra_turn ? move->gain + next : total - move->loss - next;
}

static inline void successor_evaluate(const struct mancala_sowings *sowings,
                                      struct mancala_successor *move) {
    enum { TEMPO = 8, EXTRA_TURN_VALUE = 96 };
    int eval = TEMPO;
#pragma GCC unroll 8
    for (int pit = 0; pit < MANCALA_PITS_MAX; pit++) /* an empty pit is worth 0 */
        eval += sowings->pit_eval[packed_pit(move->board.own, pit)][pit] -
                sowings->pit_eval[packed_pit(move->board.other, pit)][pit];
    if (!move->board.own)
        eval = 0;
    else
        eval = move->extra_turn ? eval + EXTRA_TURN_VALUE : -eval;
    move->eval = MANCALA_EVAL_SCALE * (move->gain - move->loss) + eval;
}

/* A stable insertion sort, highest eval first. */
static inline void successors_sort(struct mancala_successor *moves, int count) {
    for (int i = 1; i < count; i++) {
        const struct mancala_successor move = moves[i];
        int place = i;
        for (; place > 0 && moves[place - 1].eval < move.eval; place--)
            moves[place] = moves[place - 1];
        moves[place] = move;
    }
}
