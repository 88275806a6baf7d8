/* The propagation kernel, written once for both instruction sets. Before including it, define:
 *   vector        a SIMD vector of int16_t, on which C's operators work lane by lane. A comparison
 *                 gives a mask of all ones or all zeros in each lane, so `x & test` replaces `if`;
 *   KERNEL        the attributes of each function;
 *   count_digits  a population count of each lane;
 *   lane_mask     which packs a comparison into one bit for each lane.
 * Every loop is unrolled, so that arrays become registers and indexes become constants. */

#include "games/sudoku/solve/simd_propagate.h"

#define UNROLLED _Pragma("GCC unroll 9")

/* The vector that holds a field's lanes, starting at lane `first`. */
#define AT(field) (*(vector *)&(field)[first])

/* The candidates in each of a box's three rows and three columns. */
struct triads {
    vector rows[3], columns[3];
};

KERNEL vector without_lowest(vector digits) {
    return digits & (digits - 1);
}

KERNEL vector in_two_of(const vector sets[3]) {
    return (sets[0] & sets[1]) | ((sets[0] | sets[1]) & sets[2]);
}

KERNEL int cell_of_box(int box, int place) {
    return (box / 3 * 3 + place / 3) * 9 + box % 3 * 3 + place % 3;
}

KERNEL struct triads triads_of(const vector cells[9]) {
    struct triads triads;
    UNROLLED for (int line = 0; line < 3; line++) {
        triads.rows[line] = cells[3 * line] | cells[3 * line + 1] | cells[3 * line + 2];
        triads.columns[line] = cells[line] | cells[line + 3] | cells[line + 6];
    }
    return triads;
}

KERNEL void store_triads(struct simd_grids *grids, int first, int box,
                         const struct triads *triads) {
    UNROLLED for (int line = 0; line < 3; line++) {
        AT(grids->triads[box / 3][box % 3][line]) = triads->rows[line];
        AT(grids->triads[3 + box % 3][box / 3][line]) = triads->columns[line];
    }
}

/* Computes the candidates that each triad of one box in a chute may keep. */
KERNEL void narrow_triads(int16_t chute[3][3][SIMD_LANES], int first, int box, vector allowed[3]) {
    /* A digit can use a line of this box only if the other boxes can use the other two. */
    vector possible[3];
    UNROLLED for (int line = 0; line < 3; line++) {
        const int left = (box + 1) % 3, right = (box + 2) % 3;
        const int over = (line + 1) % 3, under = (line + 2) % 3;
        possible[line] = AT(chute[box][line]) & ((AT(chute[left][over]) & AT(chute[right][under])) |
                                                 (AT(chute[left][under]) & AT(chute[right][over])));
    }
    /* If three digits are confined to a triad, it can hold no others. */
    UNROLLED for (int line = 0; line < 3; line++) {
        const vector confined =
            ALL_NINE_DIGITS & ~(possible[(line + 1) % 3] | possible[(line + 2) % 3]);
        allowed[line] =
            possible[line] & (confined | (without_lowest(without_lowest(confined)) == 0));
    }
}

/* A cell with one candidate removes that digit from the rest of the box. */
KERNEL void place_naked_singles(vector cells[9]) {
    vector singles[9], taken = {0};
    UNROLLED for (int place = 0; place < 9; place++) {
        singles[place] = cells[place] & (without_lowest(cells[place]) == 0);
        taken |= singles[place];
    }
    UNROLLED for (int place = 0; place < 9; place++) cells[place] =
        (cells[place] & ~taken) | singles[place];
}

/* A digit's only cell in the box loses its other candidates. Returns the digits not yet placed. */
KERNEL vector place_hidden_singles(vector cells[9]) {
    const struct triads triads = triads_of(cells);
    const vector unplaced = in_two_of(triads.rows) | in_two_of(triads.columns);
    UNROLLED for (int place = 0; place < 9; place++) {
        /* If two digits need one cell, one is dropped; the box then lacks it, and fails. */
        const vector hidden = cells[place] & ~unplaced;
        cells[place] = (hidden & -hidden) | (cells[place] & (hidden == 0));
    }
    return unplaced;
}

/* Singles in rows and columns need no code: narrow_triads turns them into singles in a box. */
KERNEL void propagate_box(struct simd_grids *grids, int first, int box, vector *unplaced,
                          vector *failed) {
    struct triads allowed;
    narrow_triads(grids->triads[box / 3], first, box % 3, allowed.rows);
    narrow_triads(grids->triads[3 + box % 3], first, box / 3, allowed.columns);
    vector cells[9];
    UNROLLED for (int place = 0; place < 9; place++) cells[place] =
        AT(grids->cells[cell_of_box(box, place)]) & allowed.rows[place / 3] &
        allowed.columns[place % 3];

    place_naked_singles(cells);
    *unplaced += place_hidden_singles(cells);

    UNROLLED for (int place = 0; place < 9; place++) {
        AT(grids->cells[cell_of_box(box, place)]) = cells[place];
        *failed |= cells[place] == 0;
    }
    const struct triads triads = triads_of(cells);
    store_triads(grids, first, box, &triads);
    *failed |= (triads.rows[0] | triads.rows[1] | triads.rows[2]) != ALL_NINE_DIGITS;
}

/* Finds the unsolved chute closest to solved, and its digits with the fewest configurations. */
KERNEL void choose_guesses(struct simd_grids *grids, int first) {
    vector fewest = (vector){0} + INT16_MAX, best_chute = {0}, best_digits = {0};
    UNROLLED for (int chute = 0; chute < SUDOKU_CHUTES; chute++) {
        if (chute < grids->first_chute)
            continue;
        vector one = {0}, two = {0}, three = {0}; /* digits with that many configurations or more */
        UNROLLED for (int i = 0; i < TRIAD_PERMUTATIONS; i++) {
            const vector digits = AT(grids->triads[chute][0][triad_permutations[i][0]]) &
                                  AT(grids->triads[chute][1][triad_permutations[i][1]]) &
                                  AT(grids->triads[chute][2][triad_permutations[i][2]]);
            three |= two & digits;
            two |= one & digits;
            one |= digits;
        }
        const vector pairs = two & ~three, freedom = count_digits(two) + 2 * count_digits(three);
        const vector better = (freedom < fewest) & (two != 0);
        fewest = (fewest & ~better) | (freedom & better);
        best_chute = (best_chute & ~better) | ((int16_t)chute & better);
        best_digits = (best_digits & ~better) | ((pairs | (two & (pairs == 0))) & better);
    }
    AT(grids->chute) = best_chute;
    AT(grids->digits) = best_digits;
}

/* Makes one pass over one vector of lanes, and adds their results to `status`. */
KERNEL void propagate_lanes(struct simd_grids *grids, int first, struct simd_status *status) {
    /* Recompute the triads: some lanes have branched, backtracked or loaded a new puzzle. */
    UNROLLED for (int box = 0; box < 9; box++) {
        vector cells[9];
        UNROLLED for (int place = 0; place < 9; place++) cells[place] =
            AT(grids->cells[cell_of_box(box, place)]);
        const struct triads triads = triads_of(cells);
        store_triads(grids, first, box, &triads);
    }

    /* In this order each box shares a chute with the last, and sees its changes at once. */
    static const int order[9] = {0, 1, 2, 5, 3, 4, 7, 8, 6};
    vector unplaced = {0}, failed = {0};
    UNROLLED for (int i = 0; i < 9; i++) propagate_box(grids, first, order[i], &unplaced, &failed);

    const vector should_guess = (unplaced == AT(grids->unplaced)) | (int16_t)-grids->is_eager;
    const uint32_t stuck = lane_mask(should_guess & (unplaced != 0) & ~failed);
    AT(grids->unplaced) = unplaced;
    if (stuck)
        choose_guesses(grids, first);
    status->failed |= lane_mask(failed) << first;
    status->solved |= lane_mask((unplaced == 0) & ~failed) << first;
    status->stuck |= stuck << first;
}
