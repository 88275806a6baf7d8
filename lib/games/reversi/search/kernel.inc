/* Compiled twice: see search.h. The macros that differ between the builds, perft and evaluation. */
#pragma once

#include "base/memory.h"
#include "games/reversi/search/bitboard_avx2.h"
#include "games/reversi/search/search.h"

#ifdef KERNEL_AVX2
#define KERNEL_NAME reversi_avx2_kernel
#define KERNEL static AVX2_CODE
#define find_moves bitboard_moves_avx2
#define find_flips bitboard_flips_avx2
#else
#define KERNEL_NAME reversi_portable_kernel
#define KERNEL static
#define find_moves bitboard_moves
#define find_flips bitboard_flips
#endif
#define INLINE_KERNEL KERNEL inline __attribute__((always_inline))

enum { NO_VALUE = -EVAL_INFINITE }; /* below every value, in discs or in evaluation units */

struct successor {
    struct bitboard board;
    uint64_t replies;
    int square, cost; /* for move ordering: the lowest cost is searched first */
};

INLINE_KERNEL struct bitboard play_square(struct bitboard board, int square) {
    return bitboard_apply(board, square, find_flips(board, square));
}

INLINE_KERNEL struct successor successor_of(struct bitboard board, int square) {
    const struct bitboard next = play_square(board, square);
    return (struct successor){.board = next, .replies = find_moves(next), .square = square};
}

/* Weighted mobility: a corner counts twice. */
INLINE_KERNEL int mobility(uint64_t moves) {
    return count_squares(moves) + count_squares(moves & BITBOARD_CORNERS);
}

/* One step of a selection sort. Most nodes cut off after one move, so a full sort is wasted. */
INLINE_KERNEL void pick_next(struct successor *successors, int count) {
    int least = successors[0].cost * REVERSI_SQUARES;
    for (int i = 1; i < count; i++)
        least = MIN(least, successors[i].cost * REVERSI_SQUARES + i);
    const struct successor cheapest = successors[least & (REVERSI_SQUARES - 1)];
    successors[least & (REVERSI_SQUARES - 1)] = successors[0];
    successors[0] = cheapest;
}

INLINE_KERNEL uint64_t count_replies(struct bitboard board) {
    const int count = count_squares(find_moves(board));
    return count ? count : 1; /* a pass, or the end */
}

KERNEL uint64_t perft(struct bitboard board, int depth) {
    if (depth <= 1)
        return depth ? count_replies(board) : 1;
    uint64_t moves = find_moves(board), total = 0;
    if (!moves)
        return find_moves(bitboard_pass(board)) ? perft(bitboard_pass(board), depth - 1) : 1;
    for (; moves; moves &= moves - 1) {
        const struct bitboard next = play_square(board, first_square(moves));
        total += depth == 2 ? count_replies(next) : perft(next, depth - 1);
    }
    return total;
}

/* Estimates the final lead, in evaluation units. Only a finished game is worth 64 discs. */
KERNEL int evaluate(const struct eval_weights *weights, struct bitboard board) {
    const uint64_t moves = find_moves(board), replies = find_moves(bitboard_pass(board));
    if (!moves)
        return replies ? -evaluate(weights, bitboard_pass(board))
                       : bitboard_final_lead(board) * EVAL_DISC;
    const int empties = count_squares(bitboard_empties(board));
    const int8_t *weight = weights->of[eval_phase(empties)];
    union eval_features features;
    eval_find_features(board, &features);
    int sum = weight[WEIGHTS_OWN_MOBILITY + count_squares(moves)] +
              weight[WEIGHTS_OTHER_MOBILITY + count_squares(replies)] +
              weight[WEIGHTS_EMPTY_COUNT + empties];
#pragma GCC unroll 48
    for (int i = 0; i < EVAL_FEATURES; i++)
        sum += weight[eval_patterns[i / EVAL_ROTATIONS].table + features.index[i]];
    return MAX(MIN(sum, 63 * EVAL_DISC), -63 * EVAL_DISC);
}
