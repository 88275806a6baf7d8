/* What the two builds of the engine differ in, and the pieces that all its searches use. */
#pragma once

#include "base/memory.h"
#include "games/reversi/search/bitboard_avx2.h"
#include "games/reversi/search/engine.h"

#ifdef KERNEL_AVX2
#define KERNEL static AVX2_CODE
#define find_moves vector_moves
#define find_flips vector_flips
#else
#define KERNEL static
#define find_moves board_moves
#define find_flips board_flips
#endif
#define INLINE_KERNEL KERNEL inline __attribute__((always_inline))

enum { NO_VALUE = -SQUARES * DISC - 1 }; /* below every value, in either unit */

/* A move, where it leads, and how late to try it. */
struct child {
    struct board board;
    uint64_t moves;
    int square, cost;
};

INLINE_KERNEL struct board play_square(struct board board, int square) {
    return board_after(board, square, find_flips(board, square));
}

/* A corner counts twice. */
INLINE_KERNEL int mobility(uint64_t moves) {
    return count_squares(moves) + count_squares(moves & CORNERS);
}

/* Moves the cheapest child to the front. Most nodes end after one, so a full sort is wasted. */
INLINE_KERNEL void pick_cheapest(struct child *children, int count) {
    int least = children[0].cost * SQUARES;
    for (int i = 1; i < count; i++)
        least = MIN(least, children[i].cost * SQUARES + i);
    const struct child cheapest = children[least & (SQUARES - 1)];
    children[least & (SQUARES - 1)] = children[0];
    children[0] = cheapest;
}

INLINE_KERNEL uint64_t count_replies(struct board board) {
    const int count = count_squares(find_moves(board));
    return count ? count : 1; /* a pass, or the end */
}

KERNEL uint64_t perft(struct board board, int depth) {
    if (depth <= 1)
        return depth ? count_replies(board) : 1;
    uint64_t moves = find_moves(board), total = 0;
    if (!moves)
        return find_moves(board_passed(board)) ? perft(board_passed(board), depth - 1) : 1;
    for (; moves; moves &= moves - 1) {
        const struct board next = play_square(board, first_square(moves));
        total += depth == 2 ? count_replies(next) : perft(next, depth - 1);
    }
    return total;
}

/* A guess at the final lead, in the weights' units. Only a finished game is worth 64 discs. */
KERNEL int evaluate(const struct weights *weights, struct board board) {
    const uint64_t moves = find_moves(board), replies = find_moves(board_passed(board));
    if (!moves)
        return replies ? -evaluate(weights, board_passed(board)) : board_final_lead(board) * DISC;
    const int empties = count_squares(board_empties(board));
    const int8_t *weight = weights->of[phase_of(empties)];
    union features features;
    find_features(board, &features);
    int sum = weight[OWN_MOBILITY + count_squares(moves)] +
              weight[OTHER_MOBILITY + count_squares(replies)] + weight[EMPTY_COUNT + empties];
#pragma GCC unroll 48
    for (int i = 0; i < FEATURES; i++)
        sum += weight[patterns[i / ROTATIONS].table + features.number[i]];
    return MAX(MIN(sum, 63 * DISC), -63 * DISC);
}
