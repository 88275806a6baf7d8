#include "games/sudoku/solve/band_count.h"

#include <string.h>

#include "games/sudoku/solve/solve.h"

enum { DIGITS = 9 };

/* The ways to put one digit in the band, as sets of cells with bit 9 * row + column. */
struct placements {
    uint32_t cells[TRIAD_PERMUTATIONS + 1]; /* ended by an empty set */
};

/* The ways to choose a placement for each of the digits, with no cell used twice. */
static uint32_t count_packings(const struct placements *digits, int digit_count, uint32_t used) {
    if (digit_count == 0)
        return 1;
    uint32_t count = 0;
    for (const uint32_t *cells = digits->cells; *cells; cells++)
        if (!(*cells & used))
            count += count_packings(digits + 1, digit_count - 1, used | *cells);
    return count;
}

/* The loops have no branches, since none could be predicted. */
static uint32_t count_fillings(struct band_triads triads) {
    struct placements open[DIGITS];
    int open_count = 0;
    uint32_t used = 0, overlap = 0;
    for (int digit = 0; digit < DIGITS; digit++) {
        uint32_t in_row[3][3]; /* by box and row: the digit's cell, if it may be there */
#pragma GCC unroll 3
        for (int box = 0; box < 3; box++) {
            const uint64_t bits = triads.boxes[box] >> digit;
            const int column = 3 * box + (int)((bits >> 36 & 1) + (bits >> 44 & 2));
#pragma GCC unroll 3
            for (int row = 0; row < 3; row++)
                in_row[box][row] = (bits >> 9 * row & 1) << (9 * row + column);
        }
        uint32_t *cells = open[open_count].cells;
        int count = 0;
#pragma GCC unroll 6
        for (int i = 0; i < TRIAD_PERMUTATIONS; i++) {
            const uint8_t *rows = triad_permutations[i];
            const uint32_t a = in_row[0][rows[0]], b = in_row[1][rows[1]], c = in_row[2][rows[2]];
            cells[count] = a | b | c;
            count += (a != 0) & (b != 0) & (c != 0);
        }
        cells[count] = 0;
        const uint32_t forced = count == 1 ? cells[0] : 0;
        overlap |= used & forced;
        used |= forced;
        open_count += count != 1;
    }
    return overlap ? 0 : count_packings(open, open_count, used);
}

uint32_t band_count(struct band_memo *memo, struct band_triads triads) {
    uint64_t hash = 0;
    for (int box = 0; box < 3; box++)
        hash = ((hash ^ hash >> 32) + triads.boxes[box]) * UINT64_C(0x9E3779B97F4A7C15);
    struct band_memo_entry *entry = &memo->entries[hash >> (64 - BAND_MEMO_BITS)];
    if (memcmp(&entry->triads, &triads, sizeof triads) != 0)
        *entry = (struct band_memo_entry){.triads = triads, .count = count_fillings(triads)};
    return entry->count;
}
