/* Compiled twice: see search.h. Move ordering in the upper part of the tree. */
#pragma once

#include "games/reversi/search/shallow.inc"

KERNEL int search(struct reversi_searcher *searcher, struct node *node, int depth, int alpha,
                  int beta);

/* A search that only guides another, and so may be as selective as any. */
KERNEL int search_roughly(struct reversi_searcher *searcher, struct node *node, int depth,
                          int alpha, int beta) {
    const int selectivity = searcher->selectivity;
    searcher->selectivity = SELECTIVITY_FAST;
    const int value = search(searcher, node, depth, alpha, beta);
    searcher->selectivity = selectivity;
    return value;
}

/* A larger subtree repays deeper ordering, unless every move is likely to fail low. */
INLINE_KERNEL int ordering_depth(const struct node *node, int depth, int alpha) {
    const bool to_end = depth == count_empties(node->board);
    const bool looks_lost = node->eval != NO_VALUE && node->eval < alpha - 12 * EVAL_DISC;
    const int for_proof = depth < 16 ? 0 : depth / 2 - 6, for_estimate = MIN((depth - 5) / 4, 4);
    return MAX((to_end ? for_proof : for_estimate) - 2 * looks_lost, 0);
}

/* In a proof, the first move should be the one that fails high soonest, which need not be the best.
 * So a lead over alpha counts for less once it looks safe, and leaving few replies always counts.
 * The weights are fitted to the sizes of subtrees in self-play endgames. */
INLINE_KERNEL int proof_cost(const struct node *child, int lead_over_alpha) {
    const struct bitboard board = child->board;
    const uint64_t replies = find_moves(board);
    const uint64_t potential_replies = with_neighbours(board.other) & bitboard_empties(board);
    const uint64_t spare_moves = find_moves(bitboard_pass(board)) & ~replies;
    const int mobility = 10 * count_squares(replies) + 3 * count_squares(potential_replies) +
                         2 * count_squares(replies & BITBOARD_CORNERS) -
                         5 * count_squares(spare_moves);
    return EVAL_DISC * mobility + child->eval - 2 * lead_over_alpha -
           4 * MIN(lead_over_alpha, 5 * EVAL_DISC);
}

/* Gives each child a cost from a shallow search. Far from the window, a bound is enough. */
KERNEL void order_moves(struct reversi_searcher *searcher, const struct node *node,
                        struct node *children, int count, int depth, int alpha, int beta) {
    const bool to_end = depth == count_empties(node->board);
    const int shallow = ordering_depth(node, depth, alpha);
    const int low = alpha - 8 * EVAL_DISC, high = beta + 20 * EVAL_DISC;
    const int threshold = round_down(alpha, EVAL_FINAL_STEP) + EVAL_FINAL_STEP / 2;
    union eval_features passed;
    eval_find_features(bitboard_pass(node->board), &passed);
    for (struct node *child = children; child < children + count; child++) {
        if (child->cost == TRY_LAST)
            continue;
        searcher->nodes++;
        child->eval = evaluate_move(searcher, &passed, node->board, child->board, child->square);
        const int value =
            shallow ? -search_roughly(searcher, child, shallow, -high, -low) : -child->eval;
        child->cost = to_end ? proof_cost(child, value - threshold) : -value;
    }
}
