/* Wings: a few cells, one of which must hold a certain digit. */
#include <stdlib.h>

#include "base/memory.h"
#include "games/sudoku/logic/technique.h"

static bool try_pincers(struct step_search *search, int pivot, int first, int second) {
    const uint32_t *digits = search->marks->digits, shared = digits[first] & digits[second];
    const bool in_pivot = search->technique->size == 3;
    if (!set_has_one(shared) ||
        digits[pivot] != ((digits[first] ^ digits[second]) | (in_pivot ? shared : 0)))
        return false;
    const struct cell_list holders = {2 + in_pivot, {first, second, pivot}};
    draft_remove_seen(search, &holders, set_first(shared));
    if (!draft_offer(search, 0))
        return false;
    say(search, "%c is %|D. If it is %D, %c is %D; if it is %D, %c is %D.", pivot, digits[pivot],
        digits[first] ^ shared, first, shared, digits[second] ^ shared, second, shared);
    say(search, " Either way, %|C is %D.", &holders, shared);
    return true;
}

/* A pivot with `size` marks, and two pincers that it sees, with two marks each. */
bool find_small_wing(struct step_search *search) {
    const struct sudoku_geometry *geometry = search->geometry;
    const uint32_t *digits = search->marks->digits;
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

/* n cells of a unit with n + 1 digits between them: if one digit goes, they need all the rest. */
struct body {
    int unit;
    uint32_t positions, digits;
};

static struct cell_list holders_in(const struct step_search *search, const struct body *body,
                                   int digit) {
    return cells_at(search->geometry, body->unit,
                    body->positions & search->marks->positions[body->unit][digit]);
}

/* Whether this digit, in the tip, would leave the body without it. */
static bool ties(const struct step_search *search, const struct body *body, int tip, int digit) {
    const struct cell_list holders = holders_in(search, body, digit);
    return sees_all(search->geometry, tip, &holders);
}

/* A wing is harder to see when its fullest cell has a middling number of marks. */
static int wing_extra(const struct step_search *search, const struct body *body) {
    const int size = search->technique->size, middle = (size + 2) / 2;
    int fullest = 0;
    foreach (position, body->positions) {
        const int cell = search->geometry->units[body->unit][position];
        fullest = MAX(fullest, set_size(search->marks->digits[cell]));
    }
    return MAX(0, size - middle - abs(middle - fullest));
}

/* The tip is a cell with two of the body's digits. */
static void try_tip(struct step_search *search, const struct body *body, int tip) {
    const uint32_t pair = search->marks->digits[tip];
    uint32_t tied = 0;
    foreach (digit, pair)
        tied |= ties(search, body, tip, digit) ? set_of(digit) : 0;
    if (!tied)
        return;
    const uint32_t held = tied == pair ? body->digits : pair ^ tied;
    foreach (digit, held) {
        struct cell_list holders = holders_in(search, body, digit);
        if (set_has(pair, digit))
            list_add(&holders, tip);
        draft_remove_seen(search, &holders, digit);
    }
    if (!draft_offer(search, wing_extra(search, body)))
        return;
    const struct cell_list cells = cells_at(search->geometry, body->unit, body->positions);
    say(search, "%C can hold only %D, and %c is %|D.", &cells, body->digits, tip, pair);
    if (tied == pair)
        say(search, " Whichever it is, they lose that digit and need all the others.");
    else
        say(search, " If it is %D, they lose that digit and need all the others.", tied);
    say(search, " Either way, these %n cells hold %D.", cells.count + 1, held);
}

/* A body and a tip, `size` cells in all. */
bool find_large_wing(struct step_search *search) {
    const struct sudoku_geometry *geometry = search->geometry;
    const int size = search->technique->size;
    int tips[SUDOKU_CELLS_MAX], tip_count = 0;
    for (int cell = 0; cell < geometry->cell_count; cell++)
        if (set_size(search->marks->digits[cell]) == 2)
            tips[tip_count++] = cell;
    for (int unit = 0; unit < geometry->unit_count && tip_count; unit++) {
        uint32_t digits[SUDOKU_SIDE_MAX];
        const uint32_t blank = unit_digits(search->marks, unit, digits);
        for (struct choice cells = {digits, blank, size - 1, size}; next_choice(&cells);) {
            const struct body body = {unit, cells.chosen, cells.members};
            for (int i = 0; i < tip_count; i++)
                if (!(search->marks->digits[tips[i]] & ~body.digits))
                    try_tip(search, &body, tips[i]);
        }
    }
    return search->found;
}
