/* Wings: a few cells, one of which must hold a certain digit. */
#include <stdlib.h>

#include "base/memory.h"
#include "games/sudoku/logic/technique.h"

static bool try_pincers(struct step_search *search, int pivot, int first, int second) {
    const uint32_t *digits = search->digits, shared = digits[first] & digits[second];
    const bool in_pivot = search->technique->size == 3;
    if (!set_has_one(shared) ||
        digits[pivot] != ((digits[first] ^ digits[second]) | (in_pivot ? shared : 0)))
        return false;
    const struct cell_list holders = {.count = 2 + in_pivot, .cells = {first, second, pivot}};
    step_remove_seen(search, &holders, set_first(shared));
    if (!step_submit(search, 0))
        return false;
    explain(search, "%c is %|D. If it is %D, %c is %D; if it is %D, %c is %D.", pivot,
            digits[pivot], digits[first] ^ shared, first, shared, digits[second] ^ shared, second,
            shared);
    explain(search, " Either way, %|C is %D.", &holders, shared);
    return true;
}

/* XY-wing and XYZ-wing: a pivot with `size` candidates, and two bivalue pincers that it sees. */
bool find_small_wing(struct step_search *search) {
    const struct sudoku_geometry *geometry = search->geometry;
    const uint32_t *digits = search->digits;
    for (int pivot = 0; pivot < geometry->cell_count; pivot++) {
        if (set_size(digits[pivot]) != search->technique->size)
            continue;
        int pincers[SUDOKU_PEERS_MAX], count = 0;
        for (int i = 0; i < geometry->peer_count; i++)
            if (set_size(digits[geometry->peers[pivot][i]]) == 2)
                pincers[count++] = geometry->peers[pivot][i];
        for (int i = 0; i < count; i++)
            for (int j = i + 1; j < count; j++)
                if (try_pincers(search, pivot, pincers[i], pincers[j]))
                    return true;
    }
    return false;
}

/* An almost locked set (ALS): n cells of a unit with n + 1 candidates between them. If it loses one
 * digit, it must hold all the others. */
struct als {
    int unit;
    uint32_t positions, digits;
};

static struct cell_list holders_in(const struct step_search *search, const struct als *als,
                                   int digit) {
    return cells_at(search, als->unit, als->positions & search->positions[als->unit][digit]);
}

/* Whether the digit is a restricted common: placing it in `cell` would remove it from the ALS. */
static bool is_restricted(const struct step_search *search, const struct als *als, int cell,
                          int digit) {
    const struct cell_list holders = holders_in(search, als, digit);
    return sees_all(search->geometry, cell, &holders);
}

/* A wing is hardest to see when its fullest cell has a middling number of candidates. */
static int wing_extra(const struct step_search *search, const struct als *als) {
    const int size = search->technique->size, middle = (size + 2) / 2;
    int fullest = 0;
    foreach (position, als->positions) {
        const int cell = search->units[als->unit][position];
        fullest = MAX(fullest, set_size(search->digits[cell]));
    }
    return MAX(0, size - middle - abs(middle - fullest));
}

/* The ALS-XZ rule, for a bivalue cell whose candidates are both in the ALS. */
static void try_als_xz(struct step_search *search, const struct als *als, int cell) {
    const uint32_t pair = search->digits[cell];
    uint32_t restricted = 0;
    foreach (digit, pair)
        restricted |= is_restricted(search, als, cell, digit) ? set_of(digit) : 0;
    if (!restricted)
        return;
    const uint32_t held = restricted == pair ? als->digits : pair ^ restricted;
    foreach (digit, held) {
        struct cell_list holders = holders_in(search, als, digit);
        if (set_has(pair, digit))
            cell_list_add(&holders, cell);
        step_remove_seen(search, &holders, digit);
    }
    if (!step_submit(search, wing_extra(search, als)))
        return;
    const struct cell_list cells = cells_at(search, als->unit, als->positions);
    explain(search, "%C can hold only %D, and %c is %|D.", &cells, als->digits, cell, pair);
    if (restricted == pair)
        explain(search, " Whichever it is, they lose that digit and need all the others.");
    else
        explain(search, " If it is %D, they lose that digit and need all the others.", restricted);
    explain(search, " Either way, these %n cells hold %D.", cells.count + 1, held);
}

/* WXYZ-wing and larger: an ALS and a bivalue cell, `size` cells in all. */
bool find_large_wing(struct step_search *search) {
    const struct sudoku_geometry *geometry = search->geometry;
    const int size = search->technique->size;
    int bivalues[SUDOKU_CELLS_MAX], count = 0;
    for (int cell = 0; cell < geometry->cell_count; cell++)
        if (set_size(search->digits[cell]) == 2)
            bivalues[count++] = cell;
    for (int unit = 0; unit < geometry->unit_count && count; unit++) {
        uint32_t digits[SUDOKU_SIDE_MAX];
        const uint32_t blank = unit_digits(search, unit, digits);
        struct combination cells = combinations(digits, blank, size - 1, size);
        while (combination_next(&cells)) {
            const struct als als = {
                .unit = unit, .positions = cells.chosen, .digits = cells.members};
            for (int i = 0; i < count; i++)
                if (!(search->digits[bivalues[i]] & ~als.digits))
                    try_als_xz(search, &als, bivalues[i]);
        }
    }
    return search->found;
}
