/* Compiled twice: see search.h. The evaluation of a board, from scratch and by incremental update.
 */
#pragma once

#include "games/reversi/search/kernel.inc"

KERNEL int evaluate(const struct reversi_searcher *searcher, struct bitboard board);

/* Not inlined, so that the indices are read from memory: taking them out of vectors is slower. */
KERNEL __attribute__((noinline)) int sum_weights(const struct eval_weights *weights,
                                                 const union eval_features *features,
                                                 struct eval_counts counts) {
    const int8_t *weight = weights->of[eval_phase(counts.empties)];
    int sum = weight[WEIGHTS_OWN_MOBILITY + counts.moves] +
              weight[WEIGHTS_OTHER_MOBILITY + counts.replies] +
              weight[WEIGHTS_EMPTY_COUNT + counts.empties];
#pragma GCC unroll 48
    for (int i = 0; i < EVAL_FEATURES; i++)
        sum += weight[eval_weight_index(features, i)];
    return sum;
}

INLINE_KERNEL int evaluate_features(const struct reversi_searcher *searcher, struct bitboard board,
                                    const union eval_features *features) {
    const uint64_t moves = find_moves(board), replies = find_moves(bitboard_pass(board));
    if (!moves)
        return replies ? -evaluate(searcher, bitboard_pass(board))
                       : bitboard_final_lead(board) * EVAL_DISC;
    const struct eval_counts counts = {.moves = count_squares(moves),
                                       .replies = count_squares(replies),
                                       .empties = count_empties(board)};
    const int value = searcher->network ? run_network(searcher->network, features, counts)
                                        : sum_weights(searcher->weights, features, counts);
    return MAX(MIN(value, EVAL_LARGEST), -EVAL_LARGEST);
}

/* Estimates the final lead, in evaluation units. */
KERNEL int evaluate(const struct reversi_searcher *searcher, struct bitboard board) {
    union eval_features features;
    eval_find_features(board, &features);
    return evaluate_features(searcher, board, &features);
}

/* The same as evaluate, for the board after a move. `passed` holds the features as if the mover had
 * passed instead: each flipped disc's digit then rises from 1 to 2, and the new disc's from 0. */
INLINE_KERNEL int evaluate_move(const struct reversi_searcher *searcher,
                                const union eval_features *passed, struct bitboard board,
                                struct bitboard next, unsigned square) {
    const union eval_features *placed =
        &eval_row_features[square / REVERSI_SIDE][1 << square % REVERSI_SIDE];
    union eval_features features;
#pragma GCC unroll 3
    for (int i = 0; i < EVAL_FEATURES / 16; i++)
        features.block[i] = passed->block[i] + 2 * placed->block[i];
    eval_add_squares(&features, board.other ^ next.own, 1);
    return evaluate_features(searcher, next, &features);
}
