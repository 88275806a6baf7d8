/* Compiled twice: see search.h. Exact null-window search of the last dozen moves, where nearly all
 * of a proof's nodes are. The nearer the end, the cheaper the move ordering must be. */
#pragma once

#include "games/reversi/search/kernel.inc"

enum { PARITY_EMPTIES = 6, TABLE_EMPTIES = 9 };

/* Extends `squares` to whole lines in the direction of `step` (a Kogge-Stone fill). `low` and
 * `high` are the squares where a line leaves the board, going down and going up. */
INLINE_KERNEL uint64_t fill_line(uint64_t squares, int step, uint64_t low, uint64_t high) {
    uint64_t up = squares, down = squares, may_rise = ~low, may_fall = ~high;
#pragma GCC unroll 3
    for (int reach = step; reach <= 4 * step; reach *= 2) {
        up |= may_rise & up << reach, may_rise &= may_rise << reach;
        down |= may_fall & down >> reach, may_fall &= may_fall >> reach;
    }
    return up | down;
}

/* A subset of the discs that can never be flipped. In each of the four directions, such a disc is
 * on a full line, on the edge, or next to another stable disc. */
KERNEL uint64_t stable_discs(uint64_t discs, uint64_t empties) {
    const uint64_t west = BITBOARD_FILE_A, east = BITBOARD_FILE_H, rows = 0xFF000000000000FF;
    const uint64_t rim = west | east | rows;
    const uint64_t safe_1 = ~fill_line(empties, 1, west, east) | west | east;
    const uint64_t safe_7 = ~fill_line(empties, 7, east, west) | rim;
    const uint64_t safe_8 = ~fill_line(empties, 8, 0, 0) | rows;
    const uint64_t safe_9 = ~fill_line(empties, 9, west, east) | rim;
    for (uint64_t stable = 0;;) {
        const uint64_t more =
            discs & (safe_1 | stable << 1 | stable >> 1) & (safe_7 | stable << 7 | stable >> 7) &
            (safe_8 | stable << 8 | stable >> 8) & (safe_9 | stable << 9 | stable >> 9);
        if (more == stable)
            return stable;
        stable = more;
    }
}

/* Stability cutoff: an upper bound from the opponent's stable discs, if it might reach alpha. */
INLINE_KERNEL int stability_bound(struct bitboard board, int empties, int alpha) {
    if (alpha < 2 * empties - 4 || REVERSI_SQUARES - 2 * count_squares(board.other) > alpha)
        return REVERSI_SQUARES;
    return REVERSI_SQUARES - 2 * count_squares(stable_discs(board.other, bitboard_empties(board)));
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

INLINE_KERNEL int solve_last(struct bitboard board, int square, int alpha) {
    const int lead = 2 * count_squares(board.own) - 63;
    const int gained = count_squares(find_flips(board, square));
    if (gained)
        return lead + 2 * gained + 1;
    const int if_no_one_moves = lead > 0 ? lead + 1 : lead - 1;
    if (if_no_one_moves <= alpha)
        return if_no_one_moves;
    const int lost = count_squares(find_flips(bitboard_pass(board), square));
    return lost ? lead - 2 * lost - 1 : if_no_one_moves;
}

/* NO_VALUE if the side to move must pass. */
INLINE_KERNEL int try_last_two(struct bitboard board, int first, int second, int alpha) {
    const uint64_t flips = find_flips(board, first), second_flips = find_flips(board, second);
    int best = NO_VALUE;
    if (flips)
        best = -solve_last(bitboard_apply(board, first, flips), second, -alpha - 1);
    if (best <= alpha && second_flips) {
        const int value =
            -solve_last(bitboard_apply(board, second, second_flips), first, -alpha - 1);
        best = MAX(best, value);
    }
    return best;
}

INLINE_KERNEL int solve_last_two(struct bitboard board, int alpha) {
    const uint64_t empties = bitboard_empties(board);
    const int first = first_square(empties), second = first_square(empties & (empties - 1));
    int value = try_last_two(board, first, second, alpha);
    if (value != NO_VALUE)
        return value;
    value = try_last_two(bitboard_pass(board), first, second, -alpha - 1);
    return value != NO_VALUE ? -value : bitboard_final_lead(board);
}

/* For 3 to PARITY_EMPTIES empty squares. Moves in odd quadrants are searched first. */
KERNEL int solve_by_parity(struct reversi_searcher *searcher, struct bitboard board, uint64_t moves,
                           int empties, uint64_t odd, int alpha) {
    searcher->nodes++;
    if (!moves) {
        board = bitboard_pass(board);
        moves = find_moves(board);
        return moves ? -solve_by_parity(searcher, board, moves, empties, odd, -alpha - 1)
                     : -bitboard_final_lead(board);
    }
    int best = empties > 3 ? stability_bound(board, empties, alpha) : REVERSI_SQUARES;
    if (best <= alpha)
        return best;
    for (best = NO_VALUE; moves && best <= alpha;) {
        const int square = first_square(moves & odd ? moves & odd : moves);
        const struct bitboard next = play_square(board, square);
        const int value = empties == 3
                              ? -solve_last_two(next, -alpha - 1)
                              : -solve_by_parity(searcher, next, find_moves(next), empties - 1,
                                                 odd ^ quadrant_of(square), -alpha - 1);
        best = MAX(best, value);
        moves ^= square_bit(square);
    }
    return best;
}

/* Fastest-first ordering: the move that leaves the fewest replies has the smallest proof. */
KERNEL int solve_fastest_first(struct reversi_searcher *searcher, struct bitboard board,
                               uint64_t moves, int empties, int alpha) {
    const uint64_t odd = odd_quadrants(bitboard_empties(board));
    if (empties <= PARITY_EMPTIES)
        return solve_by_parity(searcher, board, moves, empties, odd, alpha);
    searcher->nodes++;
    if (!moves) {
        board = bitboard_pass(board);
        moves = find_moves(board);
        return moves ? -solve_fastest_first(searcher, board, moves, empties, -alpha - 1)
                     : -bitboard_final_lead(board);
    }
    int best = stability_bound(board, empties, alpha), count = 0, square = REVERSI_PASS;
    if (best <= alpha)
        return best;

    const bool uses_table = empties >= TABLE_EMPTIES;
    const int draft = SELECTIVITY_LEVELS * empties + SELECTIVITY_EXACT;
    if (uses_table)
        __builtin_prefetch(reversi_table_bucket(searcher->table, board));
    struct successor successors[REVERSI_SQUARES];
    for (; moves; moves &= moves - 1) {
        struct successor next = successor_of(board, first_square(moves));
        const uint64_t frontier = with_neighbours(next.board.other) & bitboard_empties(next.board);
        next.cost = 8 * mobility(next.replies) + 2 * count_squares(frontier) -
                    4 * (int)(odd >> next.square & 1) -
                    4 * (int)(BITBOARD_CORNERS >> next.square & 1);
        successors[count++] = next;
    }
    if (uses_table) {
        const struct reversi_entry entry = reversi_table_probe(searcher->table, board);
        if (entry.draft == draft && (entry.lower > alpha || entry.upper <= alpha))
            return entry.lower > alpha ? entry.lower : entry.upper;
        for (int i = 0; entry.move != REVERSI_PASS && i < count; i++)
            successors[i].cost -= successors[i].square == entry.move ? 1000 : 0;
    }
    best = NO_VALUE;
    for (struct successor *next = successors; count > 0 && best <= alpha; next++, count--) {
        pick_next(next, count);
        const int value =
            -solve_fastest_first(searcher, next->board, next->replies, empties - 1, -alpha - 1);
        best = MAX(best, value);
        square = next->square;
    }
    if (uses_table)
        reversi_table_store(searcher->table, board, draft, alpha, best, square);
    return best;
}
