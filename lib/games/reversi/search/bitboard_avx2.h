/* The AVX2 twins of board_moves and board_flips. Each of a vector's four lanes takes one line. */
#pragma once

#include "base/machine.h"
#include "games/reversi/bitboard.h"

#if HAVE_AVX2
#include <immintrin.h>

typedef uint64_t lines __attribute__((vector_size(32)));

#define LINE_STEPS ((lines){1, 7, 8, 9})
#define LINE_INTERIORS ((lines){INNER_COLUMNS, INNER_COLUMNS, UINT64_MAX, INNER_COLUMNS})

static inline AVX2_CODE uint64_t join_lines(lines squares) {
    const __m128i halves =
        _mm256_castsi256_si128((__m256i)squares) | _mm256_extracti128_si256((__m256i)squares, 1);
    return _mm_cvtsi128_si64(halves | _mm_unpackhi_epi64(halves, halves));
}

static inline AVX2_CODE uint64_t vector_moves(struct board board) {
    const lines step = LINE_STEPS, own = (lines){0} | board.own;
    const lines others = LINE_INTERIORS & board.other;
    const lines pairs_up = others & others << step, pairs_down = pairs_up >> step;
    lines up = others & own << step, down = others & own >> step;
    up |= others & up << step, down |= others & down >> step;
    up |= pairs_up & up << 2 * step, down |= pairs_down & down >> 2 * step;
    up |= pairs_up & up << 2 * step, down |= pairs_down & down >> 2 * step;
    return join_lines(up << step | down >> step) & board_empties(board);
}

/* AVX2 cannot find a lane's highest bit, so going down, the stops are smeared over all that lies
 * beyond the nearest. A comparison gives all ones in the lanes where it holds. */
static inline AVX2_CODE uint64_t vector_flips(struct board board, int square) {
    const lines step = LINE_STEPS, own = (lines){0} | board.own;
    const lines others = LINE_INTERIORS & board.other;
    const lines up = (lines){RAY_UP(1), RAY_UP(7), RAY_UP(8), RAY_UP(9)} << square;
    const lines down = (lines){RAY_DOWN(1), RAY_DOWN(7), RAY_DOWN(8), RAY_DOWN(9)} >> (63 - square);

    const lines stops_up = up & ~others, end_up = stops_up & -stops_up & own;
    const lines flips_up = up & (end_up - 1) & ~(lines)(end_up == 0);

    lines beyond = down & ~others;
    beyond |= beyond >> step;
    beyond |= beyond >> 2 * step;
    beyond |= beyond >> 4 * step;
    const lines run = down & ~beyond;
    return join_lines(flips_up | (run & ~(lines)((run >> step & own) == 0)));
}
#endif
