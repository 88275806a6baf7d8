/* Compiled twice: see search.h. Exact null-window search of the last dozen moves, which is too near
 * the end for the evaluation to pay. Values are as in last_moves.inc. */
#pragma once

#include "games/reversi/search/last_moves.inc"

enum {
    ENDGAME_LEAST_EMPTIES = 4,
    PARITY_EMPTIES = 6,   /* with this few, moves are no longer sorted */
    TABLE_EMPTIES = 9,    /* with fewer, a search is cheaper than a probe */
    ENDGAME_EMPTIES = 11, /* with this few, the endgame search takes over */
};

#define X_SQUARES UINT64_C(0x0042000000004200) /* diagonally next to a corner */

/* Fastest-first ordering: the move that leaves the fewest replies has the smallest proof. */
INLINE_KERNEL int fastest_first_cost(int square, uint64_t replies, uint64_t odd) {
    return 8 * count_squares(replies) + 4 * count_squares(replies & BITBOARD_CORNERS) +
           2 * (int)(X_SQUARES >> square & 1) - 3 * (int)(BITBOARD_CORNERS >> square & 1) -
           2 * (int)(odd >> square & 1);
}

KERNEL int solve_fastest_first(struct reversi_searcher *searcher, struct bitboard board,
                               uint64_t moves, uint64_t odd, int alpha);

INLINE_KERNEL int solve_with(struct reversi_searcher *searcher, struct bitboard board, int empties,
                             uint64_t moves, uint64_t odd, int alpha) {
    return empties > PARITY_EMPTIES ? solve_fastest_first(searcher, board, moves, odd, alpha)
                                    : solve_by_parity(searcher, board, moves, odd, alpha);
}

/* `*move` is the hash move on entry, and the last move searched on return. */
INLINE_KERNEL int solve_moves(struct reversi_searcher *searcher, struct bitboard board,
                              uint64_t moves, uint64_t odd, int alpha, int *move) {
    const int empties = count_empties(board);
    struct bitboard boards[REVERSI_SQUARES]; /* by square, like the next two */
    uint64_t replies[REVERSI_SQUARES];
    int keys[REVERSI_SQUARES]; /* the cost, with the square in the lowest bits */
    int least = INT32_MAX, best = NO_VALUE;
    for (uint64_t left = moves; left; left &= left - 1) {
        const int square = first_square(left);
        const struct bitboard next = play_square(board, square);
        if (empties > TABLE_EMPTIES)
            __builtin_prefetch(reversi_table_bucket(searcher->table, next));
        boards[square] = next;
        replies[square] = find_moves(next);
        const int cost = fastest_first_cost(square, replies[square], odd);
        keys[square] = (square == *move ? TRY_FIRST : cost) * REVERSI_SQUARES + square;
        least = MIN(least, keys[square]);
    }
    for (;;) {
        const int square = least & (REVERSI_SQUARES - 1);
        const int value = -solve_with(searcher, boards[square], empties - 1, replies[square],
                                      odd ^ quadrant_of(square), -alpha - 1);
        best = MAX(best, value);
        moves ^= square_bit(square);
        *move = square;
        if (best > alpha || !moves)
            return best;
        least = INT32_MAX;
        for (uint64_t left = moves; left; left &= left - 1)
            least = MIN(least, keys[first_square(left)]);
    }
}

KERNEL int solve_fastest_first(struct reversi_searcher *searcher, struct bitboard board,
                               uint64_t moves, uint64_t odd, int alpha) {
    const int empties = count_empties(board);
    searcher->nodes++;
    if (!moves) {
        board = bitboard_pass(board);
        moves = find_moves(board);
        return moves ? -solve_fastest_first(searcher, board, moves, odd, -alpha - 1)
                     : -bitboard_final_lead(board);
    }
    const int bound = stability_bound(board, empties, alpha);
    if (bound <= alpha)
        return bound;

    const int draft = reversi_draft(empties, SELECTIVITY_EXACT), low = alpha * EVAL_DISC;
    int move = REVERSI_PASS;
    if (empties >= TABLE_EMPTIES) {
        const struct reversi_entry entry = reversi_table_probe(searcher->table, board);
        if (entry.draft == draft && (entry.lower > low || entry.upper <= low))
            return (entry.lower > low ? entry.lower : entry.upper) / EVAL_DISC;
        move = entry.draft == draft ? entry.move : REVERSI_PASS;
    }
    const int best = solve_moves(searcher, board, moves, odd, alpha, &move);
    if (empties >= TABLE_EMPTIES)
        reversi_table_store(searcher->table, board,
                            reversi_entry_of(best * EVAL_DISC, low, low + 1, move, draft));
    return best;
}

/* Alpha and the result are in evaluation units here. */
KERNEL int solve_endgame(struct reversi_searcher *searcher, struct bitboard board, int alpha) {
    const uint64_t odd = odd_quadrants(bitboard_empties(board));
    const int discs = round_down(alpha, EVAL_DISC) / EVAL_DISC;
    return EVAL_DISC *
           solve_with(searcher, board, count_empties(board), find_moves(board), odd, discs);
}
