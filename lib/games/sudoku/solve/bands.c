/* A 9x9 solver on bit masks, after the band solvers of Zhou Yundong and Jason Linhart.
 *
 * A band is three rows of the grid, so one digit's places in one band fit 27 bits: bit
 * 9 * row + column. A row crosses a box in a triad of cells. In each band a digit takes three of
 * the nine triads, one in each row and each box, and a small table knows which can still be used.
 */
#include <pthread.h>
#include <string.h>

#include "games/sudoku/solve/search.h"

/* In octal, a figure is a triad, and three figures are a row. */
enum { BANDS = 3, DIGITS = 9, BAND_CELLS = 27, ROW = 0777, BAND = 0777777777, COLUMN = 01001001 };

struct board {
    uint32_t places[BANDS][DIGITS];
    uint32_t open[BANDS]; /* cells whose digit is not yet settled */
    uint32_t changed;     /* bit 9 * band + digit: those places must be looked at again */
};

struct walk {
    struct sudoku_inquiry *inquiry;
    uint64_t dead_ends;
};

static uint8_t triads_of_row[512]; /* a row's cells: which of its three triads they touch */
static uint32_t usable_cells[512]; /* a band's triads: the cells of those that can be used */
static uint32_t spared_cells[512]; /* a band's columns: what that leaves to the other bands */
static uint16_t lone_cell[512];    /* a row's cells: the same if there is just one, else none */

static void make_tables(void) {
    static const int boxes_of_rows[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                            {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    for (uint32_t bits = 0; bits < 512; bits++) {
        spared_cells[bits] = BAND;
        for (int box = 0; box < 3; box++) {
            const uint32_t triad = bits & 7U << 3 * box;
            triads_of_row[bits] |= (triad != 0) << box;
            if (!(triad & (triad - 1)))
                spared_cells[bits] &= ~(triad * COLUMN);
        }
        lone_cell[bits] = bits & (bits - 1) ? 0 : bits;
        for (int way = 0; way < 6; way++) {
            uint32_t triads = 0, cells = 0;
            for (int row = 0; row < 3; row++) {
                triads |= 1U << (3 * row + boxes_of_rows[way][row]);
                cells |= 7U << 3 * (3 * row + boxes_of_rows[way][row]);
            }
            usable_cells[bits] |= (bits & triads) == triads ? cells : 0;
        }
    }
}

static inline void keep_only(struct board *board, int band, int digit, uint32_t cells) {
    board->changed |= (uint32_t)((board->places[band][digit] & ~cells) != 0)
                      << (DIGITS * band + digit);
    board->places[band][digit] &= cells;
}

/* Leaves the digit just that cell in its row. The rest follows in narrow(). */
static inline void place(struct board *board, int band, int digit, uint32_t cell) {
    const uint32_t row = cell & ROW ? ROW : cell & ROW << 9 ? ROW << 9 : ROW << 18;
    board->places[band][digit] &= ~row | cell;
    board->changed |= 1U << (DIGITS * band + digit);
}

/* Draws what follows from one digit's places in one band. False if it cannot be placed. */
static inline bool narrow(struct board *board, int band, int digit) {
    uint32_t places = board->places[band][digit];
    places &= usable_cells[triads_of_row[places & ROW] | triads_of_row[places >> 9 & ROW] << 3 |
                           triads_of_row[places >> 18] << 6];
    if (!places)
        return false;
    const uint32_t top = places & ROW, middle = places >> 9 & ROW, bottom = places >> 18;
    const uint32_t spared = spared_cells[top | middle | bottom];
    keep_only(board, band == 2 ? 0 : band + 1, digit, spared);
    keep_only(board, band == 0 ? 2 : band - 1, digit, spared);

    const uint32_t settled =
        (lone_cell[top] | lone_cell[middle] << 9 | lone_cell[bottom] << 18) & board->open[band];
    if (settled) {
        board->open[band] &= ~settled;
#pragma GCC unroll 9
        for (int other = 0; other < DIGITS; other++)
            keep_only(board, band, other, ~settled);
    }
    board->places[band][digit] = places;
    board->changed &= ~(1U << (DIGITS * band + digit));
    return true;
}

/* Places the digits of cells that have one left, and finds the cells that have two. */
static inline bool place_singles(struct board *board, int band, uint32_t *pairs) {
    uint32_t one = 0, two = 0, three = 0; /* cells with at least so many digits */
#pragma GCC unroll 9
    for (int digit = 0; digit < DIGITS; digit++) {
        three |= two & board->places[band][digit];
        two |= one & board->places[band][digit];
        one |= board->places[band][digit];
    }
    *pairs = two & ~three;
    const uint32_t singles = ~two & board->open[band];
    for (int digit = 0; singles && digit < DIGITS; digit++)
        for (uint32_t cells = singles & board->places[band][digit]; cells; cells &= cells - 1)
            place(board, band, digit, cells & -cells);
    return one == BAND;
}

static bool propagate(struct board *board, uint32_t pairs[BANDS]) {
    do {
        /* In rounds, so that several changes to the same places are dealt with at once. */
        while (board->changed)
            for (uint32_t round = board->changed; round; round &= round - 1) {
                const unsigned index = __builtin_ctz(round);
                if (!narrow(board, index / DIGITS, index % DIGITS))
                    return false;
            }
        for (int band = 0; band < BANDS; band++)
            if (!place_singles(board, band, &pairs[band]))
                return false;
    } while (board->changed);
    return true;
}

static void record_solution(const struct board *board, struct walk *walk) {
    walk->dead_ends = 0;
    if (walk->inquiry->count++ > 0)
        return;
    for (int band = 0; band < BANDS; band++)
        for (int digit = 0; digit < DIGITS; digit++)
            for (uint32_t cells = board->places[band][digit]; cells; cells &= cells - 1)
                walk->inquiry->first[BAND_CELLS * band + __builtin_ctz(cells)] = digit + 1;
}

/* The first band that has any of the cells, or BANDS. */
static int first_band(const uint32_t cells[BANDS]) {
    return cells[0] ? 0 : cells[1] ? 1 : cells[2] ? 2 : BANDS;
}

/* Returns whether the search should go on. */
static bool explore(struct board *board, struct walk *walk) {
    uint32_t pairs[BANDS];
    while (propagate(board, pairs)) {
        const uint32_t *choices = first_band(pairs) < BANDS ? pairs : board->open;
        const int band = first_band(choices);
        if (band == BANDS) {
            record_solution(board, walk);
            return walk->inquiry->count < walk->inquiry->limit;
        }
        const uint32_t cell = choices[band] & -choices[band];
        int digit = 0;
        while (!(board->places[band][digit] & cell))
            digit++;
        struct board guess = *board;
        place(&guess, band, digit, cell);
        if (!explore(&guess, walk))
            return false;
        keep_only(board, band, digit, ~cell);
    }
    return ++walk->dead_ends <= walk->inquiry->effort;
}

static void set_up(struct board *board, const struct sudoku_inquiry *inquiry) {
    for (int band = 0; band < BANDS; band++) {
        uint32_t givens[DIGITS + 1] = {0};
        for (int cell = 0; cell < BAND_CELLS; cell++)
            givens[inquiry->puzzle->cells[BAND_CELLS * band + cell]] |= 1U << cell;
        board->open[band] = BAND;
        for (int digit = 0; digit < DIGITS; digit++) {
            /* Of two that clash in a row one is dropped, which leaves its cell with no digit. */
            uint32_t places = 0;
            for (uint32_t row = ROW; row & BAND; row <<= 9) {
                const uint32_t given = givens[digit + 1] & row;
                places |= given ? given & -given : givens[SUDOKU_BLANK] & row;
            }
            board->places[band][digit] = places;
        }
    }
    board->changed = BAND;
    if (inquiry->banned_digit != SUDOKU_BLANK)
        keep_only(board, inquiry->banned_cell / BAND_CELLS, inquiry->banned_digit - 1,
                  ~(1U << inquiry->banned_cell % BAND_CELLS));
}

bool sudoku_search_bands(struct sudoku_inquiry *inquiry) {
    static pthread_once_t tables_made = PTHREAD_ONCE_INIT;
    pthread_once(&tables_made, make_tables);
    struct board board;
    struct walk walk = {inquiry};
    set_up(&board, inquiry);
    inquiry->count = 0;
    explore(&board, &walk);
    return walk.dead_ends <= inquiry->effort;
}
