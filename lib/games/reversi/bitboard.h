/* The rules on bitboards, in portable C. Bit 0 is a1, bit 1 is b1, and bit 63 is h8, so a step
 * along any line is a shift by 1, 7, 8 or 9, and one shift moves every disc at once. */
#pragma once

#include "base/rng.h"

enum { REVERSI_SIDE = 8, REVERSI_SQUARES = 64, REVERSI_PASS = 64 };

#define BITBOARD_FILE_A UINT64_C(0x0101010101010101)
#define BITBOARD_FILE_H (BITBOARD_FILE_A << 7)
#define BITBOARD_INNER_FILES (~(BITBOARD_FILE_A | BITBOARD_FILE_H))
#define BITBOARD_CORNERS UINT64_C(0x8100000000000081)

/* The mover's discs and the opponent's. */
struct bitboard {
    uint64_t own, other;
};

#define BITBOARD_OPENING ((struct bitboard){.own = 0x0810000000, .other = 0x1008000000})

static inline uint64_t square_bit(int square) {
    return UINT64_C(1) << square;
}

static inline int count_squares(uint64_t squares) {
    return __builtin_popcountll(squares);
}

static inline int first_square(uint64_t squares) {
    return __builtin_ctzll(squares);
}

static inline int random_square(uint64_t squares, struct rng *rng) {
    for (uint32_t skipped = rng_below(rng, count_squares(squares)); skipped > 0; skipped--)
        squares &= squares - 1;
    return first_square(squares);
}

/* The squares, and every square adjacent to one. */
static inline uint64_t with_neighbours(uint64_t squares) {
    const uint64_t across =
        squares | (squares & ~BITBOARD_FILE_H) << 1 | (squares & ~BITBOARD_FILE_A) >> 1;
    return across | across << REVERSI_SIDE | across >> REVERSI_SIDE;
}

static inline uint64_t bitboard_empties(struct bitboard board) {
    return ~(board.own | board.other);
}

static inline struct bitboard bitboard_pass(struct bitboard board) {
    return (struct bitboard){.own = board.other, .other = board.own};
}

static inline struct bitboard bitboard_apply(struct bitboard board, int square, uint64_t flips) {
    return (struct bitboard){.own = board.other ^ flips,
                             .other = board.own ^ flips ^ square_bit(square)};
}

/* The lead of the side to move in a finished game. The empty squares go to the winner. */
static inline int bitboard_final_lead(struct bitboard board) {
    const int own = count_squares(board.own), other = count_squares(board.other);
    if (own == other)
        return 0;
    return own > other ? REVERSI_SQUARES - 2 * other : 2 * own - REVERSI_SQUARES;
}

/* The squares just past each run of `others` that starts next to one of `own`, in both directions.
 * A parallel prefix (Kogge-Stone) fill: two single steps and two double cover the longest run. */
static inline uint64_t fill_past_runs(uint64_t own, uint64_t others, int step) {
    const uint64_t pairs_up = others & others << step, pairs_down = pairs_up >> step;
    uint64_t up = others & own << step, down = others & own >> step;
    up |= others & up << step, down |= others & down >> step;
    up |= pairs_up & up << 2 * step, down |= pairs_down & down >> 2 * step;
    up |= pairs_up & up << 2 * step, down |= pairs_down & down >> 2 * step;
    return up << step | down >> step;
}

/* Masking out files a and h keeps a run from wrapping to the next row. */
static inline uint64_t bitboard_moves(struct bitboard board) {
    const uint64_t inner = board.other & BITBOARD_INNER_FILES;
    return (fill_past_runs(board.own, inner, 1) | fill_past_runs(board.own, inner, 7) |
            fill_past_runs(board.own, board.other, 8) | fill_past_runs(board.own, inner, 9)) &
           bitboard_empties(board);
}

/* The seven squares that follow bit 0 by each step, and the seven that come before bit 63. */
#define RAY_UP(step) (((UINT64_C(1) << 7 * (step)) - 1) / ((UINT64_C(1) << (step)) - 1) << (step))
#define RAY_DOWN(step) (RAY_UP(step) >> (step) << (63 - 7 * (step)))

/* Along a ray, the run of `others` flips if the first square past it is one of `own`. */
static inline uint64_t flips_on_line(uint64_t own, uint64_t others, uint64_t up, uint64_t down) {
    const uint64_t stops_up = up & ~others, stops_down = down & ~others;
    const uint64_t end_up = stops_up & -stops_up & own;
    const uint64_t end_down = square_bit(63 - __builtin_clzll(stops_down | 1)) & stops_down & own;
    return (up & (end_up - (end_up != 0))) | (down & -end_down << 1);
}

/* The discs that a move to this empty square flips; none if the move is illegal. */
static inline uint64_t bitboard_flips(struct bitboard board, int square) {
    const uint64_t inner = board.other & BITBOARD_INNER_FILES;
    const int rest = 63 - square;
    return flips_on_line(board.own, inner, RAY_UP(1) << square, RAY_DOWN(1) >> rest) |
           flips_on_line(board.own, inner, RAY_UP(7) << square, RAY_DOWN(7) >> rest) |
           flips_on_line(board.own, board.other, RAY_UP(8) << square, RAY_DOWN(8) >> rest) |
           flips_on_line(board.own, inner, RAY_UP(9) << square, RAY_DOWN(9) >> rest);
}

static inline struct bitboard bitboard_play(struct bitboard board, int move) {
    if (move == REVERSI_PASS)
        return bitboard_pass(board);
    return bitboard_apply(board, move, bitboard_flips(board, move));
}
