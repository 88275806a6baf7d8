/* The sweep, written once for both twins. The file that includes this first defines:
 *   vector        some lanes of int16_t, on which C's operators work lane by lane. A comparison
 *                 gives all ones where it holds and 0 elsewhere, so `x & test` stands for an `if`;
 *   STEP          what goes before each function;
 *   count_digits  and lanes_where, which gathers a comparison into bits.
 * Every loop is unrolled, so that arrays become registers and indexes become constants. */
#pragma once

#include "games/sudoku/solve/simd_propagate.h"

#define UNROLLED _Pragma("GCC unroll 9")

/* The vector of a field's lanes, from lane `first` on. */
#define AT(field) (*(vector *)&(field)[first])

/* For each of a box's three rows and three columns, a set of digits. */
struct triads {
    vector rows[3], columns[3];
};

STEP vector without_lowest(vector digits) {
    return digits & (digits - 1);
}

STEP vector in_two_of(const vector sets[3]) {
    return (sets[0] & sets[1]) | ((sets[0] | sets[1]) & sets[2]);
}

STEP int cell_of_box(int box, int place) {
    return (box / 3 * 3 + place / 3) * 9 + box % 3 * 3 + place % 3;
}

STEP struct triads triads_of(const vector cells[9]) {
    struct triads triads;
    UNROLLED for (int line = 0; line < 3; line++) {
        triads.rows[line] = cells[3 * line] | cells[3 * line + 1] | cells[3 * line + 2];
        triads.columns[line] = cells[line] | cells[line + 3] | cells[line + 6];
    }
    return triads;
}

STEP void store_triads(struct lanes *lanes, int first, int box, const struct triads *triads) {
    UNROLLED for (int line = 0; line < 3; line++) {
        AT(lanes->triads[box / 3][box % 3][line]) = triads->rows[line];
        AT(lanes->triads[3 + box % 3][box / 3][line]) = triads->columns[line];
    }
}

/* The digits that each triad of one box in a strip may keep. */
STEP void narrow_triads(int16_t strip[3][3][LANES], int first, int box, vector allowed[3]) {
    /* A digit may take a line here only if the other boxes can take the other two. */
    vector possible[3];
    UNROLLED for (int line = 0; line < 3; line++) {
        const int left = (box + 1) % 3, right = (box + 2) % 3;
        const int over = (line + 1) % 3, under = (line + 2) % 3;
        possible[line] = AT(strip[box][line]) & ((AT(strip[left][over]) & AT(strip[right][under])) |
                                                 (AT(strip[left][under]) & AT(strip[right][over])));
    }
    /* Three digits that can take no other line fill the triad. */
    UNROLLED for (int line = 0; line < 3; line++) {
        const vector bound = ALL_DIGITS & ~(possible[(line + 1) % 3] | possible[(line + 2) % 3]);
        allowed[line] = possible[line] & (bound | (without_lowest(without_lowest(bound)) == 0));
    }
}

/* A cell's last digit leaves the rest of the box. */
STEP void place_naked_singles(vector cells[9]) {
    vector singles[9], taken = {0};
    UNROLLED for (int place = 0; place < 9; place++) {
        singles[place] = cells[place] & (without_lowest(cells[place]) == 0);
        taken |= singles[place];
    }
    UNROLLED for (int place = 0; place < 9; place++) cells[place] =
        (cells[place] & ~taken) | singles[place];
}

/* A digit's last cell in the box loses its other digits. Returns the digits with several cells. */
STEP vector place_hidden_singles(vector cells[9]) {
    const struct triads triads = triads_of(cells);
    const vector unplaced = in_two_of(triads.rows) | in_two_of(triads.columns);
    UNROLLED for (int place = 0; place < 9; place++) {
        /* Of two that need the same cell one is dropped, and is then missed in the box. */
        const vector hidden = cells[place] & ~unplaced;
        cells[place] = (hidden & -hidden) | (cells[place] & (hidden == 0));
    }
    return unplaced;
}

/* Singles in rows and columns need no code: narrow_triads makes them singles in a box. */
STEP void sweep_box(struct lanes *lanes, int first, int box, vector *unplaced, vector *failed) {
    struct triads allowed;
    narrow_triads(lanes->triads[box / 3], first, box % 3, allowed.rows);
    narrow_triads(lanes->triads[3 + box % 3], first, box / 3, allowed.columns);
    vector cells[9];
    UNROLLED for (int place = 0; place < 9; place++) cells[place] =
        AT(lanes->cells[cell_of_box(box, place)]) & allowed.rows[place / 3] &
        allowed.columns[place % 3];

    place_naked_singles(cells);
    *unplaced += place_hidden_singles(cells);

    UNROLLED for (int place = 0; place < 9; place++) {
        AT(lanes->cells[cell_of_box(box, place)]) = cells[place];
        *failed |= cells[place] == 0;
    }
    const struct triads triads = triads_of(cells);
    store_triads(lanes, first, box, &triads);
    *failed |= (triads.rows[0] | triads.rows[1] | triads.rows[2]) != ALL_DIGITS;
}

/* Finds the unfinished strip that is nearest to finished, and its digits with the fewest ways. */
STEP void choose_guesses(struct lanes *lanes, int first) {
    vector least = (vector){0} + INT16_MAX, best_strip = {0}, best_digits = {0};
    UNROLLED for (int strip = 0; strip < STRIPS; strip++) {
        vector one = {0}, two = {0}, three = {0}; /* digits with at least so many ways */
        UNROLLED for (int way = 0; way < STRIP_WAYS; way++) {
            const vector digits = AT(lanes->triads[strip][0][strip_ways[way][0]]) &
                                  AT(lanes->triads[strip][1][strip_ways[way][1]]) &
                                  AT(lanes->triads[strip][2][strip_ways[way][2]]);
            three |= two & digits;
            two |= one & digits;
            one |= digits;
        }
        const vector pairs = two & ~three, freedom = count_digits(two) + 2 * count_digits(three);
        const vector better = (freedom < least) & (two != 0);
        least = (least & ~better) | (freedom & better);
        best_strip = (best_strip & ~better) | ((int16_t)strip & better);
        best_digits = (best_digits & ~better) | ((pairs | (two & (pairs == 0))) & better);
    }
    AT(lanes->strip) = best_strip;
    AT(lanes->digits) = best_digits;
}

/* Sweeps one vector's worth of lanes, and adds what became of them to the outcome. */
STEP void sweep_lanes(struct lanes *lanes, int first, struct outcome *outcome) {
    /* Since the last sweep, some lanes have guessed, backed up or taken a new puzzle. */
    UNROLLED for (int box = 0; box < 9; box++) {
        vector cells[9];
        UNROLLED for (int place = 0; place < 9; place++) cells[place] =
            AT(lanes->cells[cell_of_box(box, place)]);
        const struct triads triads = triads_of(cells);
        store_triads(lanes, first, box, &triads);
    }

    /* Each box shares a strip with the one before, and so hears its news at once. */
    static const int tour[9] = {0, 1, 2, 5, 3, 4, 7, 8, 6};
    vector unplaced = {0}, failed = {0};
    UNROLLED for (int stop = 0; stop < 9; stop++)
        sweep_box(lanes, first, tour[stop], &unplaced, &failed);

    const uint32_t stuck =
        lanes_where((unplaced == AT(lanes->unplaced)) & (unplaced != 0) & ~failed);
    AT(lanes->unplaced) = unplaced;
    if (stuck)
        choose_guesses(lanes, first);
    outcome->failed |= lanes_where(failed) << first;
    outcome->solved |= lanes_where((unplaced == 0) & ~failed) << first;
    outcome->stuck |= stuck << first;
}
