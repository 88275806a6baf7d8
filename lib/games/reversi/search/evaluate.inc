/* Compiled twice: see search.h. The evaluation of a board, from scratch and by incremental update.
 */
#pragma once

#include "games/reversi/search/kernel.inc"

KERNEL int evaluate(const struct eval_weights *weights, struct bitboard board);

/* Not inlined, so that the indices are read from memory: taking them out of vectors is slower. */
KERNEL __attribute__((noinline)) int sum_patterns(const int8_t *weight,
                                                  const union eval_features *features) {
    int sum = 0;
#pragma GCC unroll 48
    for (int i = 0; i < EVAL_FEATURES; i++)
        sum += weight[eval_patterns[i / EVAL_ROTATIONS].table + (size_t)features->index[i]];
    return sum;
}

INLINE_KERNEL int sum_weights(const struct eval_weights *weights, struct bitboard board,
                              const union eval_features *features) {
    const uint64_t moves = find_moves(board), replies = find_moves(bitboard_pass(board));
    if (!moves)
        return replies ? -evaluate(weights, bitboard_pass(board))
                       : bitboard_final_lead(board) * EVAL_DISC;
    const int empties = count_empties(board);
    const int8_t *weight = weights->of[eval_phase(empties)];
    const int sum = weight[WEIGHTS_OWN_MOBILITY + count_squares(moves)] +
                    weight[WEIGHTS_OTHER_MOBILITY + count_squares(replies)] +
                    weight[WEIGHTS_EMPTY_COUNT + empties] + sum_patterns(weight, features);
    return MAX(MIN(sum, EVAL_LARGEST), -EVAL_LARGEST);
}

/* Estimates the final lead, in evaluation units. */
KERNEL int evaluate(const struct eval_weights *weights, struct bitboard board) {
    union eval_features features;
    eval_find_features(board, &features);
    return sum_weights(weights, board, &features);
}

/* The same as evaluate, for the board after a move. `passed` holds the features as if the mover had
 * passed instead: each flipped disc's digit then rises from 1 to 2, and the new disc's from 0. */
INLINE_KERNEL int evaluate_move(const struct eval_weights *weights,
                                const union eval_features *passed, struct bitboard board,
                                struct bitboard next, unsigned square) {
    const union eval_features *placed =
        &eval_row_features[square / REVERSI_SIDE][1 << square % REVERSI_SIDE];
    union eval_features features;
#pragma GCC unroll 3
    for (int i = 0; i < EVAL_FEATURES / 16; i++)
        features.block[i] = passed->block[i] + 2 * placed->block[i];
    eval_add_squares(&features, board.other ^ next.own, 1);
    return sum_weights(weights, next, &features);
}
