/* The rules on bitboards, in portable C. Bit 0 is a1, bit 1 is b1, and bit 63 is h8, so a step
 * along any line is a shift by 1, 7, 8 or 9, and one shift moves every disc at once. */
#pragma once

#include <stdbool.h>

#include "base/rng.h"

enum { SIDE = 8, SQUARES = 64, PASS = 64 };

#define WEST_COLUMN UINT64_C(0x0101010101010101)
#define EAST_COLUMN (WEST_COLUMN << 7)
#define INNER_COLUMNS (~(WEST_COLUMN | EAST_COLUMN))
#define CORNERS UINT64_C(0x8100000000000081)

/* The discs of the side to move, and of the other side. */
struct board {
    uint64_t own, other;
};

#define OPENING_BOARD ((struct board){0x0000000810000000, 0x0000001008000000})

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

/* The squares, and all that touch them. */
static inline uint64_t with_neighbours(uint64_t squares) {
    const uint64_t across = squares | (squares & ~EAST_COLUMN) << 1 | (squares & ~WEST_COLUMN) >> 1;
    return across | across << SIDE | across >> SIDE;
}

static inline uint64_t board_empties(struct board board) {
    return ~(board.own | board.other);
}

static inline struct board board_passed(struct board board) {
    return (struct board){board.other, board.own};
}

static inline struct board board_after(struct board board, int square, uint64_t flips) {
    return (struct board){board.other ^ flips, board.own ^ flips ^ square_bit(square)};
}

/* The lead of the side to move in a finished game. The empty squares go to the winner. */
static inline int board_final_lead(struct board board) {
    const int own = count_squares(board.own), other = count_squares(board.other);
    return own > other ? SQUARES - 2 * other : own < other ? 2 * own - SQUARES : 0;
}

/* The squares just past each run of `others` that starts beside one of `own`, both ways along a
 * line. A run is at most six long: two single steps and two double ones. */
static inline uint64_t past_runs(uint64_t own, uint64_t others, int step) {
    const uint64_t pairs_up = others & others << step, pairs_down = pairs_up >> step;
    uint64_t up = others & own << step, down = others & own >> step;
    up |= others & up << step, down |= others & down >> step;
    up |= pairs_up & up << 2 * step, down |= pairs_down & down >> 2 * step;
    up |= pairs_up & up << 2 * step, down |= pairs_down & down >> 2 * step;
    return up << step | down >> step;
}

/* Leaving out columns a and h keeps a run from wrapping round to the next row. */
static inline uint64_t board_moves(struct board board) {
    const uint64_t inner = board.other & INNER_COLUMNS;
    return (past_runs(board.own, inner, 1) | past_runs(board.own, inner, 7) |
            past_runs(board.own, board.other, 8) | past_runs(board.own, inner, 9)) &
           board_empties(board);
}

/* The seven squares that follow bit 0 by each step, and the seven that come before bit 63. */
#define RAY_UP(step) (((UINT64_C(1) << 7 * (step)) - 1) / ((UINT64_C(1) << (step)) - 1) << (step))
#define RAY_DOWN(step) (RAY_UP(step) >> (step) << (63 - 7 * (step)))

/* A ray's run of `others` ends at the nearest square that is not theirs, and flips if that square
 * is `own`. */
static inline uint64_t flips_on_line(uint64_t own, uint64_t others, uint64_t up, uint64_t down) {
    const uint64_t stops_up = up & ~others, stops_down = down & ~others;
    const uint64_t end_up = stops_up & -stops_up & own;
    const uint64_t end_down = square_bit(63 - __builtin_clzll(stops_down | 1)) & stops_down & own;
    return (up & (end_up - (end_up != 0))) | (down & -end_down << 1);
}

/* The discs that a move to this empty square turns over; none if it is not legal. */
static inline uint64_t board_flips(struct board board, int square) {
    const uint64_t inner = board.other & INNER_COLUMNS;
    const int rest = 63 - square;
    return flips_on_line(board.own, inner, RAY_UP(1) << square, RAY_DOWN(1) >> rest) |
           flips_on_line(board.own, inner, RAY_UP(7) << square, RAY_DOWN(7) >> rest) |
           flips_on_line(board.own, board.other, RAY_UP(8) << square, RAY_DOWN(8) >> rest) |
           flips_on_line(board.own, inner, RAY_UP(9) << square, RAY_DOWN(9) >> rest);
}

static inline struct board board_play(struct board board, int move) {
    return move == PASS ? board_passed(board) : board_after(board, move, board_flips(board, move));
}
