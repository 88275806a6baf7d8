/* Stable discs, which can never be flipped, in portable C. bitboard_avx2.h has the vector twin. */
#pragma once

#include "games/reversi/bitboard.h"

#define BITBOARD_OUTER_ROWS UINT64_C(0xFF000000000000FF)
#define BITBOARD_RIM (BITBOARD_FILE_A | BITBOARD_FILE_H | BITBOARD_OUTER_ROWS)

/* Extends `squares` to whole lines in the direction of `step` (a Kogge-Stone fill). `low` and
 * `high` are the squares where a line leaves the board, going down and going up. */
static inline uint64_t fill_line(uint64_t squares, int step, uint64_t low, uint64_t high) {
    uint64_t up = squares, down = squares, may_rise = ~low, may_fall = ~high;
#pragma GCC unroll 3
    for (int reach = step; reach <= 4 * step; reach *= 2) {
        up |= may_rise & up << reach, may_rise &= may_rise << reach;
        down |= may_fall & down >> reach, may_fall &= may_fall >> reach;
    }
    return up | down;
}

/* A subset of the stable discs among `discs`. In each of the four directions, such a disc is on a
 * full line, on the edge, or next to another stable disc. */
static inline uint64_t stable_discs(uint64_t discs, uint64_t empties) {
    const uint64_t west = BITBOARD_FILE_A, east = BITBOARD_FILE_H;
    const uint64_t safe_1 = ~fill_line(empties, 1, west, east) | west | east;
    const uint64_t safe_7 = ~fill_line(empties, 7, east, west) | BITBOARD_RIM;
    const uint64_t safe_8 = ~fill_line(empties, 8, 0, 0) | BITBOARD_OUTER_ROWS;
    const uint64_t safe_9 = ~fill_line(empties, 9, west, east) | BITBOARD_RIM;
    for (uint64_t stable = 0;;) {
        const uint64_t more =
            discs & (safe_1 | stable << 1 | stable >> 1) & (safe_7 | stable << 7 | stable >> 7) &
            (safe_8 | stable << 8 | stable >> 8) & (safe_9 | stable << 9 | stable >> 9);
        if (more == stable)
            return stable;
        stable = more;
    }
}
