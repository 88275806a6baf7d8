/* Compiled twice: see search.h. The midgame: null-window alpha-beta with a transposition table,
 * ProbCut, and move ordering by shallow searches. */
#pragma once

#include "games/reversi/search/endgame.inc"

enum {
    SHALLOW_DEPTH = 2,    /* a search this shallow does not use the table */
    ENDGAME_EMPTIES = 11, /* with this few, the endgame search takes over */
    ETC_DEPTH = 6,        /* the least depth for enhanced transposition cutoffs */
    ABDADA_DEPTH = 13,    /* the least depth at which threads divide the moves */
    NODES_BETWEEN_POLLS = 1 << 14,
    TRY_LAST = 1 << 20, /* as a successor's cost */
};

KERNEL int null_window_search(struct reversi_searcher *searcher, struct bitboard board, int depth,
                              int alpha);

KERNEL int list_successors(struct bitboard board, uint64_t moves, struct successor *list) {
    int count = 0;
    for (; moves; moves &= moves - 1, count++) {
        list[count] = successor_of(board, first_square(moves));
        list[count].cost = mobility(list[count].replies);
    }
    return count;
}

KERNEL int shallow_search(struct reversi_searcher *searcher, struct bitboard board, int depth,
                          int alpha, int beta) {
    searcher->nodes++;
    if (depth == 0)
        return evaluate(searcher->weights, board);
    uint64_t moves = find_moves(board);
    int best = NO_VALUE;
    if (!moves)
        return find_moves(bitboard_pass(board))
                   ? -shallow_search(searcher, bitboard_pass(board), depth, -beta, -alpha)
                   : bitboard_final_lead(board) * EVAL_DISC;
    if (depth == 1) {
        for (; moves && best < beta; moves &= moves - 1, searcher->nodes++) {
            const int value = -evaluate(searcher->weights, play_square(board, first_square(moves)));
            best = MAX(best, value);
        }
        return best;
    }
    struct successor list[REVERSI_SQUARES];
    const int count = list_successors(board, moves, list);
    for (int i = 0; i < count; i++, searcher->nodes++)
        list[i].cost = evaluate(searcher->weights, list[i].board);
    for (int i = 0; i < count && best < beta; i++) {
        pick_next(list + i, count - i);
        const int value =
            -shallow_search(searcher, list[i].board, depth - 1, -beta, -MAX(alpha, best));
        best = MAX(best, value);
    }
    return best;
}

/* Whether the entry was searched deeply enough, and its bounds lie on one side of alpha. */
INLINE_KERNEL bool table_cutoff(struct reversi_entry entry, int depth, int selectivity, int alpha,
                                int *value) {
    *value = entry.lower > alpha ? entry.lower : entry.upper;
    return entry.draft / SELECTIVITY_LEVELS >= depth &&
           entry.draft % SELECTIVITY_LEVELS >= selectivity &&
           (entry.lower > alpha || entry.upper <= alpha);
}

/* ProbCut (Buro, 1995): a shallow search stands in for a deep one if it is far from alpha. The
 * margin is a multiple of the standard deviation of their difference. */
KERNEL bool probcut(struct reversi_searcher *searcher, struct bitboard board, int depth,
                    int empties, int alpha, int *value) {
    static const int tenths_of_deviation[SELECTIVITY_EXACT] = {10, 16, 24};
    const int shallow = depth / 5 * 2 + depth % 2, selectivity = searcher->selectivity;
    const int deviation = /* in tenths of a disc, fitted to self-play */
        (depth == empties ? 54 : 44) - MIN(empties, 45) * 2 / 5 + 2 * (depth - 2 * shallow);
    const int margin = (deviation * tenths_of_deviation[selectivity] + 50) / 100;
    const int eval = evaluate(searcher->weights, board) / EVAL_DISC;
    searcher->selectivity = SELECTIVITY_FAST;
    const bool fails_high =
        eval > alpha && alpha + margin < REVERSI_SQUARES - 1 &&
        null_window_search(searcher, board, shallow, alpha + margin) > alpha + margin;
    const bool fails_low =
        eval <= alpha && alpha - margin > -REVERSI_SQUARES &&
        null_window_search(searcher, board, shallow, alpha - margin) <= alpha - margin;
    searcher->selectivity = selectivity;
    *value = alpha + fails_high;
    return fails_high || fails_low;
}

/* Orders by mobility and a shallow search, which is deeper when the subtree is larger. */
KERNEL void order_moves(struct reversi_searcher *searcher, struct successor *list, int count,
                        int depth, int empties, int alpha) {
    const bool to_end = depth == empties;
    const int sort_depth = MIN(MAX(to_end ? (depth - 14) / 3 : (depth - 5) / 4, 0), 4);
    const int beta = (12 - alpha) * EVAL_DISC;
    for (struct successor *next = list; next < list + count; next++) {
        next->cost *= to_end ? 2 * EVAL_DISC : EVAL_DISC / 2;
        next->cost += shallow_search(searcher, next->board, sort_depth, NO_VALUE, beta);
    }
}

/* ABDADA (Weill, 1996): all threads search the same tree. After a node's first move, any move that
 * another thread is searching is deferred. */
INLINE_KERNEL _Atomic uint32_t *busy_slot(const struct reversi_searcher *searcher,
                                          struct bitboard board) {
    return &searcher->busy[bitboard_hash(board) % ABDADA_SLOTS];
}

KERNEL void pick_next_not_busy(const struct reversi_searcher *searcher, struct successor *list,
                               int count) {
    for (int i = 0; i < count; i++)
        if (*busy_slot(searcher, list[i].board) == bitboard_hash(list[i].board))
            list[i].cost = TRY_LAST;
    pick_next(list, count);
}

KERNEL int search_marked_busy(struct reversi_searcher *searcher, struct bitboard board, int depth,
                              int alpha) {
    *busy_slot(searcher, board) = bitboard_hash(board);
    const int value = null_window_search(searcher, board, depth, alpha);
    *busy_slot(searcher, board) = 0;
    return value;
}

KERNEL int search_moves(struct reversi_searcher *searcher, struct bitboard board, uint64_t moves,
                        int hash_move, int depth, int alpha) {
    const bool shared = searcher->busy && depth >= ABDADA_DEPTH;
    struct successor list[REVERSI_SQUARES];
    const int count = list_successors(board, moves, list), selectivity = searcher->selectivity;
    int best = NO_VALUE, square = REVERSI_PASS, value;

    /* Enhanced transposition cutoff: the table may already know a move that fails high. */
    for (int i = 0; depth >= ETC_DEPTH && i < count; i++)
        __builtin_prefetch(reversi_table_bucket(searcher->table, list[i].board));
    for (int i = 0; depth >= ETC_DEPTH && i < count; i++) {
        const struct reversi_entry entry = reversi_table_probe(searcher->table, list[i].board);
        if (table_cutoff(entry, depth - 1, selectivity, -alpha - 1, &value) && -value > alpha)
            hash_move = list[i].square;
    }

    for (int i = 0; i < count; i++)
        list[i].cost = list[i].square == hash_move ? -TRY_LAST : list[i].cost;
    const int first_unordered = hash_move != REVERSI_PASS;
    for (int i = 0; i < count && best <= alpha; i++) {
        if (i == first_unordered && i < count - 1) /* wait until the hash move has failed */
            order_moves(searcher, list + i, count - i, depth,
                        count_squares(bitboard_empties(board)), alpha);
        if (shared && i > 0) {
            const struct reversi_entry entry = reversi_table_probe(searcher->table, board);
            if (table_cutoff(entry, depth, selectivity, alpha, &value))
                return value;
            pick_next_not_busy(searcher, list + i, count - i);
        } else {
            pick_next(list + i, count - i);
        }
        value = shared ? -search_marked_busy(searcher, list[i].board, depth - 1, -alpha - 1)
                       : -null_window_search(searcher, list[i].board, depth - 1, -alpha - 1);
        if (searcher->stopped)
            return alpha;
        best = MAX(best, value);
        square = list[i].square;
    }
    const int draft = SELECTIVITY_LEVELS * depth + selectivity;
    reversi_table_store(searcher->table, board, draft, alpha, best, square);
    return best;
}

KERNEL int null_window_search(struct reversi_searcher *searcher, struct bitboard board, int depth,
                              int alpha) {
    const int empties = count_squares(bitboard_empties(board));
    if (depth <= SHALLOW_DEPTH && (depth < empties || empties <= SHALLOW_DEPTH)) {
        const int beta =
            alpha * EVAL_DISC + EVAL_DISC / 2; /* the least value that rounds above alpha */
        return eval_to_discs(shallow_search(searcher, board, depth, beta - 1, beta));
    }
    const uint64_t moves = find_moves(board);
    if (depth == empties && empties <= ENDGAME_EMPTIES)
        return solve_fastest_first(searcher, board, moves, empties, alpha);
    if (++searcher->nodes >= searcher->next_poll) {
        searcher->next_poll = searcher->nodes + NODES_BETWEEN_POLLS;
        searcher->stopped |= searcher->must_stop && searcher->must_stop(searcher);
    }
    if (searcher->stopped)
        return alpha;
    if (!moves)
        return find_moves(bitboard_pass(board))
                   ? -null_window_search(searcher, bitboard_pass(board), depth, -alpha - 1)
                   : bitboard_final_lead(board);

    int value = depth == empties ? stability_bound(board, empties, alpha) : REVERSI_SQUARES;
    if (value <= alpha)
        return value;
    const struct reversi_entry entry = reversi_table_probe(searcher->table, board);
    if (table_cutoff(entry, depth, searcher->selectivity, alpha, &value))
        return value;
    if (searcher->selectivity < SELECTIVITY_EXACT &&
        probcut(searcher, board, depth, empties, alpha, &value))
        return value;
    return search_moves(searcher, board, moves, entry.move, depth, alpha);
}

const struct reversi_kernel KERNEL_NAME = {
    .perft = perft, .shallow_search = shallow_search, .null_window_search = null_window_search};
