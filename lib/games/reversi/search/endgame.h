/* Exact search of the last dozen moves, where nearly all of a proof's nodes are. The nearer the
 * end, the less it pays to think about the order of moves. */
#pragma once

#include "games/reversi/search/kernel.h"

enum { FEW_EMPTIES = 6, TABLE_EMPTIES = 9 };

/* Adds every square from which `step`s, one way or the other, lead to one of `squares`. `low` and
 * `high` are the squares where the line leaves the board, going down and going up. */
INLINE_KERNEL uint64_t spread_along(uint64_t squares, int step, uint64_t low, uint64_t high) {
    uint64_t up = squares, down = squares, may_rise = ~low, may_fall = ~high;
#pragma GCC unroll 3
    for (int reach = step; reach <= 4 * step; reach *= 2) {
        up |= may_rise & up << reach, may_rise &= may_rise << reach;
        down |= may_fall & down >> reach, may_fall &= may_fall >> reach;
    }
    return up | down;
}

/* Some of the discs that can never be flipped: on each of its four lines, such a disc has no
 * empty square, or stands beside the edge or beside another like it. */
KERNEL uint64_t stable_discs(uint64_t discs, uint64_t empties) {
    const uint64_t west = WEST_COLUMN, east = EAST_COLUMN, rows = 0xFF000000000000FF;
    const uint64_t rim = west | east | rows;
    const uint64_t safe_1 = ~spread_along(empties, 1, west, east) | west | east;
    const uint64_t safe_7 = ~spread_along(empties, 7, east, west) | rim;
    const uint64_t safe_8 = ~spread_along(empties, 8, 0, 0) | rows;
    const uint64_t safe_9 = ~spread_along(empties, 9, west, east) | rim;
    for (uint64_t stable = 0;;) {
        const uint64_t more =
            discs & (safe_1 | stable << 1 | stable >> 1) & (safe_7 | stable << 7 | stable >> 7) &
            (safe_8 | stable << 8 | stable >> 8) & (safe_9 | stable << 9 | stable >> 9);
        if (more == stable)
            return stable;
        stable = more;
    }
}

/* The most that the side to move can win by, if there is a chance that this is alpha or less. */
INLINE_KERNEL int ceiling(struct board board, int empties, int alpha) {
    if (alpha < 2 * empties - 4 || SQUARES - 2 * count_squares(board.other) > alpha)
        return SQUARES;
    return SQUARES - 2 * count_squares(stable_discs(board.other, board_empties(board)));
}

/* The bits 0x04 and 0x20 of a square's number say which half of its row and column it is in. */
INLINE_KERNEL uint64_t quarter_of(int square) {
    return UINT64_C(0x0F0F0F0F) << (square & 0x24);
}

/* The quarters of the board with an odd number of empty squares. Who moves first in one tends to
 * move last in it too. */
INLINE_KERNEL uint64_t odd_quarters(uint64_t empties) {
    uint64_t odd = 0;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const uint64_t quarter = quarter_of(i % 2 * 4 + i / 2 * 32);
        odd |= quarter & -(uint64_t)(count_squares(empties & quarter) & 1);
    }
    return odd;
}

INLINE_KERNEL int solve_last(struct board board, int square, int alpha) {
    const int lead = 2 * count_squares(board.own) - 63;
    const int gained = count_squares(find_flips(board, square));
    if (gained)
        return lead + 2 * gained + 1;
    const int if_no_one_moves = lead > 0 ? lead + 1 : lead - 1;
    if (if_no_one_moves <= alpha)
        return if_no_one_moves;
    const int lost = count_squares(find_flips(board_passed(board), square));
    return lost ? lead - 2 * lost - 1 : if_no_one_moves;
}

/* NO_VALUE if the side to move must pass. */
INLINE_KERNEL int try_last_two(struct board board, int first, int second, int alpha) {
    const uint64_t flips = find_flips(board, first), second_flips = find_flips(board, second);
    int best = flips ? -solve_last(board_after(board, first, flips), second, -alpha - 1) : NO_VALUE;
    if (best <= alpha && second_flips) {
        const int value = -solve_last(board_after(board, second, second_flips), first, -alpha - 1);
        best = MAX(best, value);
    }
    return best;
}

INLINE_KERNEL int solve_last_two(struct board board, int alpha) {
    const uint64_t empties = board_empties(board);
    const int first = first_square(empties), second = first_square(empties & (empties - 1));
    int value = try_last_two(board, first, second, alpha);
    if (value != NO_VALUE)
        return value;
    value = try_last_two(board_passed(board), first, second, -alpha - 1);
    return value != NO_VALUE ? -value : board_final_lead(board);
}

/* From three empty squares to FEW_EMPTIES: moves in odd quarters go first. */
KERNEL int solve_few(struct searcher *searcher, struct board board, uint64_t moves, int empties,
                     uint64_t odd, int alpha) {
    searcher->nodes++;
    if (!moves) {
        board = board_passed(board), moves = find_moves(board);
        return moves ? -solve_few(searcher, board, moves, empties, odd, -alpha - 1)
                     : -board_final_lead(board);
    }
    int best = empties > 3 ? ceiling(board, empties, alpha) : SQUARES;
    if (best <= alpha)
        return best;
    for (best = NO_VALUE; moves && best <= alpha;) {
        const int square = first_square(moves & odd ? moves & odd : moves);
        const struct board next = play_square(board, square);
        const int value = empties == 3 ? -solve_last_two(next, -alpha - 1)
                                       : -solve_few(searcher, next, find_moves(next), empties - 1,
                                                    odd ^ quarter_of(square), -alpha - 1);
        best = MAX(best, value);
        moves ^= square_bit(square);
    }
    return best;
}

/* Fastest first: the move that leaves the fewest replies has the smallest proof. */
KERNEL int solve_many(struct searcher *searcher, struct board board, uint64_t moves, int empties,
                      int alpha) {
    const uint64_t odd = odd_quarters(board_empties(board));
    if (empties <= FEW_EMPTIES)
        return solve_few(searcher, board, moves, empties, odd, alpha);
    searcher->nodes++;
    if (!moves) {
        board = board_passed(board), moves = find_moves(board);
        return moves ? -solve_many(searcher, board, moves, empties, -alpha - 1)
                     : -board_final_lead(board);
    }
    int best = ceiling(board, empties, alpha), count = 0, square = PASS;
    if (best <= alpha)
        return best;

    const bool tabled = empties >= TABLE_EMPTIES;
    const int draft = CAUTIONS * empties + CAUTION_FULL;
    if (tabled)
        __builtin_prefetch(table_bucket(searcher->table, board));
    struct child children[SQUARES];
    for (; moves; moves &= moves - 1) {
        const int move = first_square(moves);
        const struct board next = play_square(board, move);
        const uint64_t replies = find_moves(next);
        const int cost = 8 * mobility(replies) - 4 * (int)(odd >> move & 1) -
                         4 * (int)(CORNERS >> move & 1) +
                         2 * count_squares(with_neighbours(next.other) & board_empties(next));
        children[count++] = (struct child){next, replies, move, cost};
    }
    if (tabled) {
        const struct entry known = table_find(searcher->table, board);
        if (known.draft == draft && (known.lower > alpha || known.upper <= alpha))
            return known.lower > alpha ? known.lower : known.upper;
        for (int i = 0; known.move != PASS && i < count; i++)
            children[i].cost -= children[i].square == known.move ? 1000 : 0;
    }
    best = NO_VALUE;
    for (struct child *child = children; count > 0 && best <= alpha; child++, count--) {
        pick_cheapest(child, count);
        const int value =
            -solve_many(searcher, child->board, child->moves, empties - 1, -alpha - 1);
        best = MAX(best, value), square = child->square;
    }
    if (tabled)
        reversi_table_store(searcher->table, board, draft, alpha, best, square);
    return best;
}
