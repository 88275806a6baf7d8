/* Boards of 4x4, 6x6 and 8x8. A smaller board is the top left corner of a bitboard, so a square has
 * the same bit and the same name on every board, and discs flip by the same code. */
#pragma once

#include "games/reversi/bitboard.h"

enum { REVERSI_SIDE_MIN = 4 };

static inline bool reversi_is_side(int side) {
    return side >= REVERSI_SIDE_MIN && side <= REVERSI_SIDE && side % 2 == 0;
}

/* Columns and rows count from 0. */
static inline int square_of(int column, int row) {
    return row * REVERSI_SIDE + column;
}

/* The square at this index in the one-line format. */
static inline int sized_square(int side, int index) {
    return square_of(index % side, index / side);
}

static inline uint64_t sized_squares(int side) {
    const uint64_t columns = (square_bit(side) - 1) * BITBOARD_FILE_A;
    return columns >> REVERSI_SIDE * (REVERSI_SIDE - side);
}

static inline uint64_t sized_corners(int side) {
    const uint64_t top = square_bit(0) | square_bit(side - 1);
    return top | top << square_of(0, side - 1);
}

static inline struct bitboard sized_opening(int side) {
    const int shift = square_of(1, 1) * (REVERSI_SIDE - side) / 2;
    return (struct bitboard){.own = BITBOARD_OPENING.own >> shift,
                             .other = BITBOARD_OPENING.other >> shift};
}

static inline uint64_t sized_empties(int side, struct bitboard board) {
    return bitboard_empties(board) & sized_squares(side);
}

static inline uint64_t sized_moves(int side, struct bitboard board) {
    return bitboard_moves(board) & sized_squares(side);
}

/* The lead of the side to move in a finished game. The empty squares go to the winner. */
static inline int sized_final_lead(int side, struct bitboard board) {
    const int lead = count_squares(board.own) - count_squares(board.other);
    const int empties = count_squares(sized_empties(side, board));
    if (lead == 0)
        return 0;
    return lead > 0 ? lead + empties : lead - empties;
}
