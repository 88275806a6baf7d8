/* Alternating chains: "if this, then not that, so this...", each fact following from just the one
 * before. A chain may deny its own start, or come back round to it as a cycle. */
#include <stdlib.h>

#include "base/memory.h"
#include "games/sudoku/logic/implications.h"

enum { BOTH_RULES = TRAIL_CELLS | TRAIL_UNITS };

struct chaining {
    struct step_search *search;
    struct trail *trail;
    int limit; /* no longer chain can be easier than the best so far */

    /* The marks that lead back to the start: without any one of them, it must hold. */
    int closer_count;
    struct fact closers[SUDOKU_UNIT_KINDS + 1];
};

/* Two marks that cannot both hold, yet in a cycle one does: so none that both rule out can. */
static void draft_between(struct step_search *search, const struct fact *a, const struct fact *b) {
    if (a->cell == b->cell)
        draft_remove(search, a->cell, ~(set_of(a->digit) | set_of(b->digit)));
    else
        draft_remove_seen(search, &(struct cell_list){2, {a->cell, b->cell}}, a->digit);
}

static bool rules_out(const struct trail *trail, const struct fact *a, const struct fact *b) {
    return a->digit == b->digit ? sudoku_sees(trail->search->geometry, a->cell, b->cell)
                                : a->cell == b->cell && trail->rules == BOTH_RULES;
}

static void try_cycle(struct chaining *chaining, int last, const struct fact *closer) {
    struct step_search *search = chaining->search;
    struct trail *trail = chaining->trail;
    const struct fact *facts = trail->facts;
    const int length = facts[last].length + 1;
    if (length > chaining->limit || !rules_out(trail, &facts[last], closer))
        return;
    draft_between(search, &facts[last], closer);
    for (int on = last; on > 0; on = facts[facts[on].cause].cause) {
        const struct fact *off = &facts[facts[on].cause];
        draft_between(search, &facts[off->cause], off);
    }
    /* On the scale, a cycle by one rule starts a tenth below the chains. */
    if (!draft_offer(search, MAX(0, length_extra(length) - (trail->rules != BOTH_RULES))))
        return;
    chaining->limit = length;
    trail_say(trail, last, last);
    say(search,
        " That rules %d out of %c, which leads back to the start. In such a ring, either all"
        " these cells hold these digits, or none does and the marks that they rule out come true.",
        closer->digit, closer->cell);
}

/* The scale counts a denial that goes by cells alone as an alternating chain. */
static void try_denial(struct chaining *chaining) {
    struct trail *trail = chaining->trail;
    const struct fact *start = &trail->facts[0];
    const int last = trail->clash[1];
    if (last == NO_FACT || trail->rules == TRAIL_CELLS)
        return;
    if (start->holds)
        draft_remove(chaining->search, start->cell, set_of(start->digit));
    else
        draft_place(chaining->search, start->cell, start->digit);
    if (!draft_offer(chaining->search, length_extra(trail->facts[last].length)))
        return;
    chaining->limit = trail->facts[last].length;
    trail_say(trail, last, last);
    say(chaining->search, " That denies what was supposed.");
}

static void try_mark(struct chaining *chaining, int cell, int digit) {
    struct trail *trail = chaining->trail;
    trail_follow(trail, cell, digit, false, chaining->limit);
    try_denial(chaining);
    chaining->closer_count = 0;
    for (int i = 1; i < trail->count && trail->facts[i].holds; i++)
        chaining->closers[chaining->closer_count++] = trail->facts[i];

    trail_follow(trail, cell, digit, true, chaining->limit);
    for (int i = 1; i < trail->count; i++)
        for (int j = 0; j < chaining->closer_count && trail->facts[i].holds; j++)
            try_cycle(chaining, i, &chaining->closers[j]);
    try_denial(chaining);
}

static bool find_chain(struct step_search *search, unsigned rules) {
    struct chaining chaining = {search, trail_new(search, rules), TRAIL_MAX};
    for (int cell = 0; cell < search->geometry->cell_count; cell++)
        foreach (digit, search->marks->digits[cell])
            try_mark(&chaining, cell, digit);
    free(chaining.trail);
    return search->found;
}

bool find_x_cycle(struct step_search *search) {
    return find_chain(search, TRAIL_UNITS);
}

bool find_y_cycle(struct step_search *search) {
    return find_chain(search, TRAIL_CELLS);
}

bool find_alternating_chain(struct step_search *search) {
    return find_chain(search, BOTH_RULES);
}
