/* Compiled twice: see search.h. The upper part of the tree: principal variation search (Marsland
 * and Campbell, 1982) with a transposition table and ProbCut. */
#pragma once

#include "games/reversi/search/endgame.inc"
#include "games/reversi/search/ordering.inc"

enum {
    SHALLOW_DEPTH = 2, /* a search this shallow does not use the table */
    ETC_DEPTH = 6,     /* the least depth for enhanced transposition cutoffs */
    ABDADA_DEPTH = 13, /* the least depth at which threads divide the moves */
    NODES_BETWEEN_POLLS = 1 << 14,
};

/* Whether the entry was searched deeply enough, and its bounds settle the window. */
INLINE_KERNEL bool table_cutoff(struct reversi_entry entry, int depth, int selectivity, int alpha,
                                int beta, int *value) {
    *value = entry.lower >= beta ? entry.lower : entry.upper;
    return entry.draft / SELECTIVITY_LEVELS >= depth &&
           entry.draft % SELECTIVITY_LEVELS >= selectivity &&
           (entry.lower >= beta || entry.upper <= alpha || entry.lower == entry.upper);
}

/* ProbCut (Buro, 1995): a shallow search stands in for a deep one if it is far from alpha. The
 * evaluation says which side of alpha to try, and whether to try at all. */
KERNEL bool probcut(struct reversi_searcher *searcher, struct node *node, int depth, int alpha,
                    int *value) {
    const int empties = count_empties(node->board), eval = node_eval(searcher, node);
    const int step = depth == empties ? EVAL_FINAL_STEP : 1;
    const int below = round_down(alpha, step), above = below + step; /* the nearest values */
    const bool is_high = eval > alpha;
    const int distance = is_high ? eval - above : below - eval;
    *value = is_high ? above : below;
    if (distance >= futility_margin(searcher->selectivity, empties, depth))
        return true;
    const int shallow = probcut_depth(depth);
    const int margin = probcut_margin(searcher->selectivity, empties, shallow, depth) - step / 2;
    const int bound = is_high ? above + margin - 1 : below - margin;
    if (distance < margin / 4 || abs(bound) >= EVAL_LARGEST)
        return false;
    const bool is_above_bound = search_roughly(searcher, node, shallow, bound, bound + 1) > bound;
    return is_above_bound == is_high;
}

/* Puts the hash move first. From ETC_DEPTH on, the table may already know that another move fails
 * high (enhanced transposition cutoff; Plaat and others, 1996), or that one fails low. */
INLINE_KERNEL int list_children(const struct reversi_searcher *searcher, struct bitboard board,
                                uint64_t moves, int hash_move, int depth, int alpha, int beta,
                                struct node *children) {
    int count = 0;
    do {
        const int square = first_square(moves);
        struct node *child = &children[count++];
        child->board = play_square(board, square); /* copying a whole node here is slower */
        child->eval = NO_VALUE;
        child->square = square;
        child->cost = square == hash_move ? TRY_FIRST : 0;
        if (depth - 1 > SHALLOW_DEPTH)
            __builtin_prefetch(reversi_table_bucket(searcher->table, child->board));
        moves &= moves - 1;
    } while (moves);
    for (struct node *child = children; depth >= ETC_DEPTH && child < children + count; child++) {
        const struct reversi_entry entry = reversi_table_probe(searcher->table, child->board);
        int value;
        if (!table_cutoff(entry, depth - 1, searcher->selectivity, -beta, -alpha, &value))
            continue;
        if (-value <= alpha)
            child->cost = TRY_LAST;
        if (-value >= beta) {
            child->cost = TRY_FIRST - 1;
            break;
        }
    }
    pick_next(children, count);
    return count;
}

/* ABDADA (Weill, 1996): all threads search the same tree. After a node's first move, any move that
 * another thread is searching is deferred. */
INLINE_KERNEL _Atomic uint32_t *busy_slot(const struct reversi_searcher *searcher,
                                          struct bitboard board) {
    return &searcher->busy[bitboard_hash(board) % ABDADA_SLOTS];
}

KERNEL void defer_busy(const struct reversi_searcher *searcher, struct node *children, int count) {
    for (int i = 0; i < count; i++)
        if (*busy_slot(searcher, children[i].board) == bitboard_hash(children[i].board))
            children[i].cost = TRY_LAST;
}

/* After the first move, a null window shows more cheaply that a move is no better. */
INLINE_KERNEL int search_child(struct reversi_searcher *searcher, struct node *child, int depth,
                               int alpha, int beta, bool is_first) {
    if (!is_first && beta - alpha > 1) {
        const int value = -search(searcher, child, depth, -alpha - 1, -alpha);
        if (value <= alpha || value >= beta)
            return value;
    }
    return -search(searcher, child, depth, -beta, -alpha);
}

KERNEL int search_moves(struct reversi_searcher *searcher, const struct node *node, uint64_t moves,
                        int hash_move, int depth, int alpha, int beta) {
    const bool shared = searcher->busy && depth >= ABDADA_DEPTH;
    struct node children[REVERSI_SQUARES];
    const int count =
        list_children(searcher, node->board, moves, hash_move, depth, alpha, beta, children);
    const int first_unordered = children[0].cost <= TRY_FIRST;
    int best = NO_VALUE, best_square = REVERSI_PASS, value;
    for (int i = 0; i < count && best < beta; i++) {
        struct node *child = &children[i];
        if (i == first_unordered && i < count - 1) /* wait until the hash move has failed */
            order_moves(searcher, node, child, count - i, depth, MAX(alpha, best), beta);
        if (shared && i > 0) {
            const struct reversi_entry entry = reversi_table_probe(searcher->table, node->board);
            if (table_cutoff(entry, depth, searcher->selectivity, alpha, beta, &value))
                return value;
            defer_busy(searcher, child, count - i);
        }
        if (i >= first_unordered)
            pick_next(child, count - i);
        if (shared)
            *busy_slot(searcher, child->board) = bitboard_hash(child->board);
        value = search_child(searcher, child, depth - 1, MAX(alpha, best), beta, i == 0);
        if (shared)
            *busy_slot(searcher, child->board) = 0;
        if (searcher->stopped)
            return alpha;
        if (value > best) {
            best = value;
            best_square = child->square;
        }
    }
    const int draft = reversi_draft(depth, searcher->selectivity);
    reversi_table_store(searcher->table, node->board,
                        reversi_entry_of(best, alpha, beta, best_square, draft));
    return best;
}

/* A shallow search, rounded if the searcher counts in whole discs. */
INLINE_KERNEL int search_leaves(struct reversi_searcher *searcher, struct node *node, int depth,
                                int alpha, int beta) {
    if (!searcher->whole_discs)
        return shallow_search(searcher, node, depth, alpha, beta);
    const int half = EVAL_DISC / 2;
    return EVAL_DISC *
           eval_to_discs(shallow_search(searcher, node, depth, alpha - half, beta + half));
}

KERNEL int search(struct reversi_searcher *searcher, struct node *node, int depth, int alpha,
                  int beta) {
    const struct bitboard board = node->board;
    const int empties = count_empties(board);
    const bool to_end = depth == empties, is_null_window = beta - alpha == 1;
    const bool is_endgame = to_end && empties <= ENDGAME_EMPTIES;
    if (is_endgame && is_null_window && empties >= ENDGAME_LEAST_EMPTIES)
        return solve_endgame(searcher, board, alpha);
    if (depth <= SHALLOW_DEPTH && !to_end)
        return search_leaves(searcher, node, depth, alpha, beta);
    if (++searcher->nodes >= searcher->next_poll) {
        searcher->next_poll = searcher->nodes + NODES_BETWEEN_POLLS;
        searcher->stopped |= searcher->must_stop && searcher->must_stop(searcher);
    }
    if (searcher->stopped)
        return alpha;
    const uint64_t moves = find_moves(board);
    if (!moves) {
        struct node passed = node_of(bitboard_pass(board));
        return find_moves(passed.board) ? -search(searcher, &passed, depth, -beta, -alpha)
                                        : bitboard_final_lead(board) * EVAL_DISC;
    }

    int value = EVAL_DISC * REVERSI_SQUARES;
    if (to_end)
        value = EVAL_DISC * stability_bound(board, empties, alpha / EVAL_DISC);
    if (value <= alpha)
        return value;
    const struct reversi_entry entry = reversi_table_probe(searcher->table, board);
    if (table_cutoff(entry, depth, searcher->selectivity, alpha, beta, &value))
        return value;
    const bool may_prune = searcher->selectivity < SELECTIVITY_EXACT && !is_endgame;
    if (may_prune && is_null_window && probcut(searcher, node, depth, alpha, &value))
        return value;
    /* An estimate's best move need not have a small proof. */
    const bool has_hash_move = !to_end || entry.draft / SELECTIVITY_LEVELS == empties;
    return search_moves(searcher, node, moves, has_hash_move ? entry.move : REVERSI_PASS, depth,
                        alpha, beta);
}

KERNEL int shallow_search_board(struct reversi_searcher *searcher, struct bitboard board, int depth,
                                int alpha, int beta) {
    struct node node = node_of(board);
    return shallow_search(searcher, &node, depth, alpha, beta);
}

KERNEL int search_board(struct reversi_searcher *searcher, struct bitboard board, int depth,
                        int alpha, int beta) {
    struct node node = node_of(board);
    return search(searcher, &node, depth, alpha, beta);
}

const struct reversi_kernel KERNEL_NAME = {
    .perft = perft, .shallow_search = shallow_search_board, .search = search_board};
