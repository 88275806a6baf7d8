/* Alternating chains: "if this, then not that, so this...", each fact following from just the one
 * before. A chain may deny its own start, or come back round to it as a cycle. */
#include <stdlib.h>

#include "sudoku/trail.h"

/* In a cycle either every "is" holds or every "is not" fails, so each pair of them has the mark. */
static void draft_cycle(struct trail *trail) {
    struct sudoku_search *search = trail->search;
    for (int i = trail->return_via; i != NO_FACT; i = trail->facts[trail->facts[i].cause].cause) {
        const struct fact *off = &trail->facts[i], *on = &trail->facts[off->cause];
        if (on->cell == off->cell)
            draft_remove(search, on->cell, ~(set_of(on->digit) | set_of(off->digit)));
        else
            draft_remove_seen(search, &(struct cell_list){2, {on->cell, off->cell}}, on->digit);
    }
}

static bool try_cycle(struct trail *trail, int extra) {
    const struct fact *start = &trail->facts[0];
    draft_cycle(trail);
    if (!draft_offer(trail->search, extra))
        return false;
    trail_say(trail, trail->return_via, trail->return_via);
    say(trail->search,
        " That makes %c %d again. In such a ring, if a cell misses its digit, the one that it"
        " would have ruled out comes true.",
        start->cell, start->digit);
    return true;
}

static bool try_denial(struct trail *trail, int extra) {
    const struct fact *start = &trail->facts[0];
    if (start->holds)
        draft_remove(trail->search, start->cell, set_of(start->digit));
    else
        draft_place(trail->search, start->cell, start->digit);
    if (!draft_offer(trail->search, extra))
        return false;
    trail_say(trail, trail->clash[1], trail->clash[1]);
    say(trail->search, " That denies what was supposed.");
    return true;
}

/* Returns the length past which no chain can be easier than the best so far. */
static int try_trail(struct trail *trail, int limit) {
    const bool mixed = trail->rules == (TRAIL_CELLS | TRAIL_UNITS);
    if (trail->return_via != NO_FACT && trail->facts[0].holds) {
        const int length = trail->facts[trail->return_via].length, extra = length_extra(length);
        if (try_cycle(trail, mixed || extra == 0 ? extra : extra - 1))
            limit = length;
    }
    /* The scale counts a denial that goes by cells alone as a mixed chain. */
    if (trail->clash[1] != NO_FACT && trail->rules & TRAIL_UNITS) {
        const int length = trail->facts[trail->clash[1]].length;
        if (try_denial(trail, length_extra(length)))
            limit = length + 2;
    }
    return limit;
}

static bool find_chain(struct sudoku_search *search, unsigned rules) {
    struct trail *trail = trail_new(search, rules);
    int limit = TRAIL_MAX;
    for (int cell = 0; cell < search->geometry->cell_count; cell++)
        foreach (digit, search->marks->digits[cell])
            for (int holds = 0; holds <= 1; holds++) {
                trail_follow(trail, cell, digit, holds, limit);
                limit = try_trail(trail, limit);
            }
    free(trail);
    return search->found;
}

bool find_x_cycle(struct sudoku_search *search) {
    return find_chain(search, TRAIL_UNITS);
}

bool find_y_cycle(struct sudoku_search *search) {
    return find_chain(search, TRAIL_CELLS);
}

bool find_alternating_chain(struct sudoku_search *search) {
    return find_chain(search, TRAIL_CELLS | TRAIL_UNITS);
}
