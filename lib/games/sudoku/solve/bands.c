/* A 9x9 solver on bitboards, after the band solvers of Zhou Yundong and Jason Linhart.
 *
 * A band is three rows of the grid, so one digit's candidates in one band fit in 27 bits: bit
 * 9 * row + column. A triad is the three cells where a row crosses a box. In each band a digit
 * occupies three of the nine triads, one in each row and each box, and a lookup table gives the
 * triads that can still be part of such a placement. */
#include <pthread.h>

#include "games/sudoku/set.h"
#include "games/sudoku/solve/solve.h"

/* In octal, each digit is a triad and each three digits are a row. */
enum { BANDS = 3, DIGITS = 9, BAND_CELLS = 27, ROW = 0777, BAND = 0777777777, COLUMN = 01001001 };

/* This solver hands over to CDCL after this many conflicts. That is several times what the
 * hardest known puzzles need, and still only a millisecond or two. */
enum { MAX_CONFLICTS = 10000 };

struct bitboards {
    uint32_t candidates[BANDS][DIGITS];
    uint32_t unsolved[BANDS]; /* cells whose digit is not yet known */
    uint32_t changed;         /* bit 9 * band + digit: those candidates must be propagated again */
};

/* Each table is indexed by nine bits. */
static uint8_t triads_of_row[512]; /* a row's cells: the triads that they touch */
static uint32_t usable_cells[512]; /* a band's triads: the cells of those that are usable */
static uint32_t spared_cells[512]; /* a band's columns: the cells left to the other bands */
static uint16_t lone_cell[512];    /* a row's cells: the same if there is only one, else 0 */

static void make_tables(void) {
    for (uint32_t bits = 0; bits < 512; bits++) {
        spared_cells[bits] = BAND;
        for (int box = 0; box < 3; box++) {
            const uint32_t triad = bits & 7U << 3 * box;
            triads_of_row[bits] |= (triad != 0) << box;
            if (!(triad & (triad - 1)))
                spared_cells[bits] &= ~(triad * COLUMN);
        }
        lone_cell[bits] = bits & (bits - 1) ? 0 : bits;
        for (int i = 0; i < TRIAD_PERMUTATIONS; i++) {
            uint32_t triads = 0, cells = 0;
            for (int row = 0; row < 3; row++) {
                triads |= 1U << (3 * row + triad_permutations[i][row]);
                cells |= 7U << 3 * (3 * row + triad_permutations[i][row]);
            }
            usable_cells[bits] |= (bits & triads) == triads ? cells : 0;
        }
    }
}

static inline void keep_only(struct bitboards *board, int band, int digit, uint32_t cells) {
    board->changed |= (uint32_t)((board->candidates[band][digit] & ~cells) != 0)
                      << (DIGITS * band + digit);
    board->candidates[band][digit] &= cells;
}

/* Removes the digit from the rest of the cell's row. propagate_digit does everything else. */
static inline void place(struct bitboards *board, int band, int digit, uint32_t cell) {
    uint32_t row = ROW;
    if (!(cell & ROW))
        row = cell & ROW << 9 ? ROW << 9 : ROW << 18;
    board->candidates[band][digit] &= ~row | cell;
    board->changed |= 1U << (DIGITS * band + digit);
}

/* Propagates one digit's candidates in one band. False if the digit has no placement there. */
static inline bool propagate_digit(struct bitboards *board, int band, int digit) {
    uint32_t candidates = board->candidates[band][digit];
    candidates &=
        usable_cells[triads_of_row[candidates & ROW] | triads_of_row[candidates >> 9 & ROW] << 3 |
                     triads_of_row[candidates >> 18] << 6];
    if (!candidates)
        return false;
    const uint32_t top = candidates & ROW, middle = candidates >> 9 & ROW,
                   bottom = candidates >> 18;
    const uint32_t spared = spared_cells[top | middle | bottom];
    keep_only(board, band == 2 ? 0 : band + 1, digit, spared);
    keep_only(board, band == 0 ? 2 : band - 1, digit, spared);

    const uint32_t solved =
        (lone_cell[top] | lone_cell[middle] << 9 | lone_cell[bottom] << 18) & board->unsolved[band];
    if (solved) {
        board->unsolved[band] &= ~solved;
#pragma GCC unroll 9
        for (int other = 0; other < DIGITS; other++)
            keep_only(board, band, other, ~solved);
    }
    board->candidates[band][digit] = candidates;
    board->changed &= ~(1U << (DIGITS * band + digit));
    return true;
}

/* Places naked singles, and finds the bivalue cells. False if some cell has no candidate. */
static inline bool place_singles(struct bitboards *board, int band, uint32_t *bivalue) {
    uint32_t one = 0, two = 0, three = 0; /* cells with at least that many candidates */
#pragma GCC unroll 9
    for (int digit = 0; digit < DIGITS; digit++) {
        three |= two & board->candidates[band][digit];
        two |= one & board->candidates[band][digit];
        one |= board->candidates[band][digit];
    }
    *bivalue = two & ~three;
    const uint32_t singles = ~two & board->unsolved[band];
    for (int digit = 0; singles && digit < DIGITS; digit++)
        for (uint32_t cells = singles & board->candidates[band][digit]; cells; cells &= cells - 1)
            place(board, band, digit, cells & -cells);
    return one == BAND;
}

static bool propagate(struct bitboards *board, uint32_t bivalue[BANDS]) {
    do {
        /* Work in rounds, so that several changes to one bitboard cost one update. */
        while (board->changed)
            for (uint32_t round = board->changed; round; round &= round - 1) {
                const unsigned index = __builtin_ctz(round);
                if (!propagate_digit(board, index / DIGITS, index % DIGITS))
                    return false;
            }
        for (int band = 0; band < BANDS; band++)
            if (!place_singles(board, band, &bivalue[band]))
                return false;
    } while (board->changed);
    return true;
}

static void record_solution(const struct bitboards *board, struct sudoku_search *search) {
    if (search->count++ > 0 || !search->solution)
        return;
    *search->solution = *search->puzzle;
    for (int band = 0; band < BANDS; band++)
        for (int digit = 0; digit < DIGITS; digit++)
            for (uint32_t cells = board->candidates[band][digit]; cells; cells &= cells - 1)
                search->solution->cells[BAND_CELLS * band + __builtin_ctz(cells)] = digit + 1;
}

/* The first band that has any of the cells, or BANDS. */
static int first_band(const uint32_t cells[BANDS]) {
    if (cells[0] || cells[1])
        return cells[0] ? 0 : 1;
    return cells[2] ? 2 : BANDS;
}

/* Depth-first search, branching on a bivalue cell if there is one. Returns whether to go on. */
static bool explore(struct bitboards *board, struct sudoku_search *search, uint64_t *conflicts) {
    uint32_t bivalue[BANDS];
    while (propagate(board, bivalue)) {
        const uint32_t *choices = first_band(bivalue) < BANDS ? bivalue : board->unsolved;
        const int band = first_band(choices);
        if (band == BANDS) {
            *conflicts = 0;
            record_solution(board, search);
            return search->count < search->limit;
        }
        const uint32_t cell = choices[band] & -choices[band];
        int digit = 0;
        while (!(board->candidates[band][digit] & cell))
            digit++;
        struct bitboards guess = *board;
        place(&guess, band, digit, cell);
        if (!explore(&guess, search, conflicts))
            return false;
        keep_only(board, band, digit, ~cell);
    }
    return ++*conflicts <= MAX_CONFLICTS;
}

static void ban(struct bitboards *board, int cell, int digit) {
    keep_only(board, cell / BAND_CELLS, digit - 1, ~(1U << cell % BAND_CELLS));
}

static void load_puzzle(struct bitboards *board, const struct sudoku_search *search) {
    for (int band = 0; band < BANDS; band++) {
        uint32_t givens[DIGITS + 1] = {0};
        for (int cell = 0; cell < BAND_CELLS; cell++)
            givens[search->puzzle->cells[BAND_CELLS * band + cell]] |= 1U << cell;
        board->unsolved[band] = BAND;
        for (int digit = 0; digit < DIGITS; digit++) {
            /* If two givens clash in a row, one is dropped, leaving its cell no candidate. */
            uint32_t candidates = 0;
            for (uint32_t row = ROW; row & BAND; row <<= 9) {
                const uint32_t given = givens[digit + 1] & row;
                candidates |= given ? given & -given : givens[SUDOKU_BLANK] & row;
            }
            board->candidates[band][digit] = candidates;
        }
    }
    board->changed = BAND;
    for (int cell = 0; search->puzzle->has_marks && cell < SUDOKU_CLASSIC_CELLS; cell++)
        foreach (digit, search->puzzle->cells[cell] ? 0 : search->puzzle->ruled_out[cell])
            ban(board, cell, digit);
    if (search->banned.digit != SUDOKU_BLANK)
        ban(board, search->banned.cell, search->banned.digit);
}

bool sudoku_search_bands(struct sudoku_search *search) {
    static pthread_once_t tables_made = PTHREAD_ONCE_INIT;
    pthread_once(&tables_made, make_tables);
    struct bitboards board;
    uint64_t conflicts = 0;
    load_puzzle(&board, search);
    search->count = 0;
    explore(&board, search, &conflicts);
    return conflicts <= MAX_CONFLICTS;
}
