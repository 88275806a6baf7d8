/* Tables about the lines through each square, which save the kernels from computing them. */
#pragma once

#include "games/reversi/bitboard.h"

/* For the steps 1, 7, 8 and 9: the squares above and below a square, as far as the edge. */
struct reversi_rays {
    _Alignas(64) uint64_t up[4], down[4];
};

struct reversi_lines {
    struct reversi_rays rays[REVERSI_SQUARES];
    uint64_t diagonals[REVERSI_SQUARES][2];
    /* How many discs a move flips along a line that is otherwise full: by the move's place in the
     * line, and by the mover's discs in it. */
    uint8_t last_flips[REVERSI_SIDE][256];
};

extern struct reversi_lines reversi_lines;

/* Fills reversi_lines, once. */
void reversi_lines_init(void);

/* How many discs a move to the last empty square flips. Multiplication gathers a line's discs into
 * the top byte (Isenberg's kindergarten bitboards). The plain way is to count bitboard_flips. */
static inline int count_last_flips(uint64_t own, int square) {
    const unsigned column = (unsigned)square % REVERSI_SIDE, row = (unsigned)square / REVERSI_SIDE;
    const uint8_t *across = reversi_lines.last_flips[column], *down = reversi_lines.last_flips[row];
    const uint64_t *diagonals = reversi_lines.diagonals[square];
    return across[own >> REVERSI_SIDE * row & 255] +
           down[(own >> column & BITBOARD_FILE_A) * 0x0102040810204080 >> 56] +
           across[(own & diagonals[0]) * BITBOARD_FILE_A >> 56] +
           across[(own & diagonals[1]) * BITBOARD_FILE_A >> 56];
}
