/* Compiled twice: see search.h. Exact null-window search of the last few moves, where most of a
 * proof's nodes are, and where move ordering must cost almost nothing. Values are in discs, and
 * fail-soft: one above alpha is a lower bound, and any other an upper bound. */
#pragma once

#include "games/reversi/search/kernel.inc"

/* Stability cutoff: an upper bound from the opponent's stable discs, if it might reach alpha. */
INLINE_KERNEL int stability_bound(struct bitboard board, int empties, int alpha) {
    if (alpha < 2 * empties - 8 || REVERSI_SQUARES - 2 * count_squares(board.other) > alpha)
        return REVERSI_SQUARES;
    return REVERSI_SQUARES - 2 * count_squares(find_stable(board.other, bitboard_empties(board)));
}

/* The bits 0x04 and 0x20 of a square's number say which half of its row and column it is in. */
INLINE_KERNEL uint64_t quadrant_of(int square) {
    return UINT64_C(0x0F0F0F0F) << (square & 0x24);
}

/* Parity: whoever moves first in a quadrant with an odd number of empties tends to move last. */
INLINE_KERNEL uint64_t odd_quadrants(uint64_t empties) {
    uint64_t odd = 0;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const uint64_t quadrant = quadrant_of(i % 2 * 4 + i / 2 * 32);
        odd |= quadrant & -(uint64_t)(count_squares(empties & quadrant) & 1);
    }
    return odd;
}

/* The squares that touch none of the others. A move to such a hole opens no reply beside it. */
INLINE_KERNEL uint64_t isolated(uint64_t squares) {
    const uint64_t beside = (squares & ~BITBOARD_FILE_H) << 1 | (squares & ~BITBOARD_FILE_A) >> 1;
    const uint64_t across = squares | beside;
    return squares & ~(beside | across << REVERSI_SIDE | across >> REVERSI_SIDE);
}

/* The final lead of the side to move, who has the discs `own`, with one square left. */
INLINE_KERNEL int solve_last(uint64_t own, int square) {
    const int lead = 2 * count_squares(own) - (REVERSI_SQUARES - 1);
    const int gained = count_last_flips(own, square);
    if (gained)
        return lead + 2 * gained + 1;
    const int lost = count_last_flips(~own, square);
    const int if_no_one_moves = lead > 0 ? lead + 1 : lead - 1;
    return lost ? lead - 2 * lost - 1 : if_no_one_moves;
}

/* NO_VALUE if the side to move must pass. */
INLINE_KERNEL int try_last_two(struct bitboard board, int first, int second, int alpha) {
    const uint64_t flips = find_flips(board, first), second_flips = find_flips(board, second);
    const int best = flips ? -solve_last(board.other ^ flips, second) : NO_VALUE;
    if (best > alpha || !second_flips)
        return best;
    const int value = -solve_last(board.other ^ second_flips, first);
    return MAX(best, value);
}

INLINE_KERNEL int solve_last_two(struct bitboard board, uint64_t empties, int alpha) {
    const int first = first_square(empties), second = first_square(empties & (empties - 1));
    int value = try_last_two(board, first, second, alpha);
    if (value != NO_VALUE)
        return value;
    value = try_last_two(bitboard_pass(board), first, second, -alpha - 1);
    return value != NO_VALUE ? -value : bitboard_final_lead(board);
}

/* A pass changes the sign, since a function that called itself could not be inlined. */
INLINE_KERNEL int solve_last_three(struct bitboard board, uint64_t empties, uint64_t odd,
                                   int alpha) {
    uint64_t moves = find_moves(board);
    int sign = 1, best = NO_VALUE;
    if (!moves) {
        board = bitboard_pass(board);
        moves = find_moves(board);
        if (!moves)
            return -bitboard_final_lead(board);
        sign = -1;
        alpha = -alpha - 1;
    }
    do {
        const int square = first_square(prefer(moves, odd));
        const uint64_t left = empties ^ square_bit(square);
        const int value = -solve_last_two(play_square(board, square), left, -alpha - 1);
        best = MAX(best, value);
        moves ^= square_bit(square);
    } while (moves && best <= alpha);
    return sign * best;
}

/* For 4 or more empty squares. Corners and holes are searched first, and then odd quadrants. */
KERNEL int solve_by_parity(struct reversi_searcher *searcher, struct bitboard board, uint64_t moves,
                           uint64_t odd, int alpha) {
    const uint64_t empties = bitboard_empties(board);
    const int count = count_squares(empties);
    searcher->nodes++;
    if (!moves) {
        board = bitboard_pass(board);
        moves = find_moves(board);
        return moves ? -solve_by_parity(searcher, board, moves, odd, -alpha - 1)
                     : -bitboard_final_lead(board);
    }
    const int bound = stability_bound(board, count, alpha);
    if (bound <= alpha)
        return bound;
    const uint64_t safe = BITBOARD_CORNERS | isolated(empties);
    int best = NO_VALUE;
    do {
        const int square = first_square(prefer(prefer(moves, safe), odd));
        const struct bitboard next = play_square(board, square);
        const uint64_t left = empties ^ square_bit(square), next_odd = odd ^ quadrant_of(square);
        const int value =
            count == 4 ? -solve_last_three(next, left, next_odd, -alpha - 1)
                       : -solve_by_parity(searcher, next, find_moves(next), next_odd, -alpha - 1);
        best = MAX(best, value);
        moves ^= square_bit(square);
    } while (moves && best <= alpha);
    return best;
}
