/* Move generation and stability with AVX2. Each of the four lanes of a vector handles one
 * direction. */
#pragma once

#include "base/machine.h"
#include "games/reversi/search/lines.h"
#include "games/reversi/search/stability.h"

#if HAVE_AVX2
#include <immintrin.h>

typedef uint64_t bitboard_lanes __attribute__((vector_size(32)));

#define LANE_STEPS ((bitboard_lanes){1, 7, 8, 9})
#define LANE_MASKS                                                                                 \
    ((bitboard_lanes){BITBOARD_INNER_FILES, BITBOARD_INNER_FILES, UINT64_MAX, BITBOARD_INNER_FILES})

static inline AVX2_CODE uint64_t join_lanes(bitboard_lanes squares) {
    const __m128i halves =
        _mm256_castsi256_si128((__m256i)squares) | _mm256_extracti128_si256((__m256i)squares, 1);
    return _mm_cvtsi128_si64(halves | _mm_unpackhi_epi64(halves, halves));
}

static inline AVX2_CODE uint64_t bitboard_moves_avx2(struct bitboard board) {
    const bitboard_lanes step = LANE_STEPS, own = (bitboard_lanes){0} | board.own;
    const bitboard_lanes others = LANE_MASKS & board.other;
    const bitboard_lanes pairs_up = others & others << step, pairs_down = pairs_up >> step;
    bitboard_lanes up = others & own << step, down = others & own >> step;
    up |= others & up << step, down |= others & down >> step;
    up |= pairs_up & up << 2 * step, down |= pairs_down & down >> 2 * step;
    up |= pairs_up & up << 2 * step, down |= pairs_down & down >> 2 * step;
    return join_lanes(up << step | down >> step) & bitboard_empties(board);
}

/* AVX2 cannot find a lane's highest bit, so downward rays are filled from the nearest stop on. A
 * comparison sets every bit of the lanes in which it holds. */
static inline AVX2_CODE uint64_t bitboard_flips_avx2(struct bitboard board, int square) {
    const bitboard_lanes step = LANE_STEPS, own = (bitboard_lanes){0} | board.own;
    const bitboard_lanes others = (bitboard_lanes){0} | board.other;
    const struct reversi_rays *rays = &reversi_lines.rays[square];
    const bitboard_lanes up = (bitboard_lanes)_mm256_load_si256((const __m256i *)rays->up);
    const bitboard_lanes down = (bitboard_lanes)_mm256_load_si256((const __m256i *)rays->down);

    const bitboard_lanes stops_up = up & ~others, end_up = stops_up & -stops_up & own;
    const bitboard_lanes flips_up = up & (end_up - 1) & ~(bitboard_lanes)(end_up == 0);

    bitboard_lanes beyond = down & ~others;
    beyond |= beyond >> step;
    beyond |= beyond >> 2 * step;
    beyond |= beyond >> 4 * step;
    const bitboard_lanes run = down & ~beyond;
    return join_lanes(flips_up | (run & ~(bitboard_lanes)((run >> step & down & own) == 0)));
}

static inline AVX2_CODE uint64_t stable_discs_avx2(uint64_t discs, uint64_t empties) {
    const uint64_t west = BITBOARD_FILE_A, east = BITBOARD_FILE_H;
    const bitboard_lanes step = LANE_STEPS;
    const bitboard_lanes edges = {west | east, BITBOARD_RIM, BITBOARD_OUTER_ROWS, BITBOARD_RIM};
    bitboard_lanes may_rise = ~(bitboard_lanes){west, east, 0, west};
    bitboard_lanes may_fall = ~(bitboard_lanes){east, west, 0, east};
    bitboard_lanes up = (bitboard_lanes){0} | empties, down = up;
#pragma GCC unroll 3
    for (int doublings = 0; doublings < 3; doublings++) {
        const bitboard_lanes reach = step << doublings;
        up |= may_rise & up << reach, may_rise &= may_rise << reach;
        down |= may_fall & down >> reach, may_fall &= may_fall >> reach;
    }
    const bitboard_lanes exposed = (up | down) & ~edges;
    for (uint64_t stable = discs & ~join_lanes(exposed);;) {
        const bitboard_lanes anchors = (bitboard_lanes){0} | stable;
        const uint64_t more = discs & ~join_lanes(exposed & ~(anchors << step | anchors >> step));
        if (more == stable)
            return stable;
        stable = more;
    }
}
#endif
