#include "games/sudoku/solve/band_count.h"

#include <string.h>

#include "games/sudoku/set.h"
#include "games/sudoku/solve/solve.h"

/* A word holds three fields of nine bits: digits by row or by column, or cells by row. */
enum { DIGITS = 9, FIELD = 0777, EACH_FIELD = 01001001, COLUMNS_SHIFT = 27 };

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

/* The cells of a configuration: one row of each box. */
static inline uint32_t configuration_cells(const uint8_t rows[static 3]) {
    return 07U << 9 * rows[0] | 070U << 9 * rows[1] | 0700U << 9 * rows[2];
}

/* The cells of the digit's three columns. */
static uint32_t column_cells(struct band_triads triads, int digit) {
    uint32_t columns = 0;
#pragma GCC unroll 3
    for (int box = 0; box < 3; box++) {
        const uint64_t bits = triads.boxes[box] >> (COLUMNS_SHIFT + digit) & EACH_FIELD;
        columns |= (uint32_t)(bits | bits >> 8 | bits >> 16) % 8 << 3 * box;
    }
    return columns * EACH_FIELD;
}

/* The lowest bit of each field that is not 0. Adding 0377 carries into the field's top bit. */
static inline uint32_t nonzero_fields(uint32_t fields) {
    const uint32_t low_bits = 0377 * EACH_FIELD;
    return (((fields & low_bits) + low_bits) | fields) >> 8 & EACH_FIELD;
}

/* The cells of the digits that have one configuration each, all found at once. */
static uint32_t forced_cells(struct band_triads triads, const uint32_t *allowed, uint32_t forced) {
    uint32_t cells = 0;
#pragma GCC unroll 3
    for (int box = 0; box < 3; box++) {
        uint32_t by_row = 0;
#pragma GCC unroll 6
        for (int i = 0; i < TRIAD_PERMUTATIONS; i++)
            by_row |= allowed[i] << 9 * triad_permutations[i][box];
#pragma GCC unroll 3
        for (int column = 0; column < 3; column++) {
            const uint32_t digits = triads.boxes[box] >> (COLUMNS_SHIFT + 9 * column) & forced;
            cells |= nonzero_fields(by_row & digits * EACH_FIELD) << (3 * box + column);
        }
    }
    return cells;
}

static uint32_t count_fillings(struct band_triads triads) {
    uint32_t allowed[TRIAD_PERMUTATIONS]; /* the digits that each configuration suits */
    uint32_t once = 0, twice = 0;
#pragma GCC unroll 6
    for (int i = 0; i < TRIAD_PERMUTATIONS; i++) {
        const uint8_t *rows = triad_permutations[i];
        allowed[i] = triads.boxes[0] >> 9 * rows[0] & triads.boxes[1] >> 9 * rows[1] &
                     triads.boxes[2] >> 9 * rows[2] & FIELD;
        twice |= once & allowed[i];
        once |= allowed[i];
    }
    struct placements open[DIGITS];
    int open_count = 0;
    foreach (digit, twice) {
        const uint32_t columns = column_cells(triads, digit);
        uint32_t *cells = open[open_count++].cells;
#pragma GCC unroll 6
        for (int i = 0; i < TRIAD_PERMUTATIONS; i++) {
            *cells = columns & configuration_cells(triad_permutations[i]);
            cells += allowed[i] >> digit & 1;
        }
        *cells = 0;
    }
    /* The other digits fill three cells each, unless two clash or one has no configuration. */
    const uint32_t used = forced_cells(triads, allowed, once & ~twice);
    if (__builtin_popcount(used) != 3 * (DIGITS - open_count))
        return 0;
    return count_packings(open, open_count, used);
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
