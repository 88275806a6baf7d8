/* Compiled twice: see search.h. The macros that differ between the builds, and perft. */
#pragma once

#include <stdlib.h>

#include "base/memory.h"
#include "games/reversi/search/bitboard_avx2.h"
#include "games/reversi/search/network_avx2.h"
#include "games/reversi/search/search.h"

#ifdef KERNEL_AVX2
#define KERNEL_NAME reversi_avx2_kernel
#define KERNEL static AVX2_CODE
#define find_moves bitboard_moves_avx2
#define find_flips bitboard_flips_avx2
#define find_stable stable_discs_avx2
#define run_network network_value_avx2
#else
#define KERNEL_NAME reversi_portable_kernel
#define KERNEL static
#define find_moves bitboard_moves
#define find_flips bitboard_flips
#define find_stable stable_discs
#define run_network network_value
#endif
#define INLINE_KERNEL KERNEL inline __attribute__((always_inline))

enum { NO_VALUE = -EVAL_INFINITE }; /* below every value, in discs or in evaluation units */
enum { TRY_FIRST = -(1 << 20), TRY_LAST = 1 << 20 }; /* as costs in move ordering */

INLINE_KERNEL struct bitboard play_square(struct bitboard board, int square) {
    return bitboard_apply(board, square, find_flips(board, square));
}

INLINE_KERNEL int count_empties(struct bitboard board) {
    return count_squares(bitboard_empties(board));
}

/* The preferred moves, or all the moves if none is preferred. */
INLINE_KERNEL uint64_t prefer(uint64_t moves, uint64_t preferred) {
    return moves & preferred ? moves & preferred : moves;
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
