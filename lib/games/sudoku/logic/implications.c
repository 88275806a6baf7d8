#include "games/sudoku/logic/implications.h"

#include <string.h>

#include "base/memory.h"

struct trail *trail_new(struct step_search *search, unsigned rules) {
    struct trail *trail = allocate(1, sizeof *trail);
    trail->search = search;
    trail->rules = rules;
    trail->marks = *search->marks;
    return trail;
}

static void rest_on(struct trail *trail, int index, int ground) {
    for (int word = 0; word < TRAIL_WORDS; word++)
        trail->grounds[index][word] |= trail->grounds[ground][word];
}

/* A last digit, or last place, rests on the ruling out of each of the others. */
static void rest_on_rivals(struct trail *trail, int index) {
    struct fact *fact = &trail->facts[index];
    const struct sudoku_candidates *marks = trail->search->marks;
    const bool in_cell = fact->unit == SUDOKU_NO_UNIT;
    foreach (rival,
             in_cell ? marks->digits[fact->cell] : marks->positions[fact->unit][fact->digit]) {
        const int cell = in_cell ? fact->cell : marks->geometry->units[fact->unit][rival];
        const int digit = in_cell ? rival : fact->digit;
        if (cell != fact->cell || digit != fact->digit)
            rest_on(trail, index, trail_find(trail, cell, digit, false));
    }
    fact->length = 0;
    for (int word = 0; word <= index / 64; word++)
        fact->length +=
            set_size(trail->grounds[index][word]) + set_size(trail->grounds[index][word] >> 32);
}

static void add_fact(struct trail *trail, struct fact fact) {
    const int known = trail_find(trail, fact.cell, fact.digit, fact.holds);
    if (known != NO_FACT || trail->count == TRAIL_MAX || trail->clash[0] != NO_FACT)
        return;

    const int index = trail->count++;
    if (fact.cause == NO_FACT)
        memset(trail->grounds[index], 0, sizeof trail->grounds[index]);
    else
        memcpy(trail->grounds[index], trail->grounds[fact.cause], sizeof trail->grounds[index]);
    trail->grounds[index][index / 64] |= (uint64_t)1 << index % 64;
    fact.length = fact.cause == NO_FACT ? 1 : trail->facts[fact.cause].length + 1;
    trail->facts[index] = fact;
    trail->positions[fact.cell][fact.digit][fact.holds] = index + 1;

    const bool cumulative = trail->rules & TRAIL_CUMULATIVE;
    if (cumulative && fact.holds && index > 0)
        rest_on_rivals(trail, index);
    const int denied = trail_find(trail, fact.cell, fact.digit, !fact.holds);
    if (cumulative ? denied != NO_FACT : denied == 0) {
        trail->clash[0] = denied;
        trail->clash[1] = index;
    }
}

static void follow_placing(struct trail *trail, int index) {
    const struct sudoku_candidates *marks = &trail->marks;
    const int cell = trail->facts[index].cell, digit = trail->facts[index].digit;
    /* Ruling out the cell's other digits leads somewhere only by way of a unit. */
    if (trail->rules & TRAIL_CELLS && trail->rules & TRAIL_UNITS)
        foreach (other, marks->digits[cell] & ~set_of(digit))
            add_fact(trail, (struct fact){cell, other, false, index, SUDOKU_NO_UNIT});
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++) {
        const int unit = marks->geometry->units_of[cell][kind];
        foreach (position, marks->positions[unit][digit] & ~set_of(marks->position_of[cell][kind]))
            add_fact(trail, (struct fact){marks->geometry->units[unit][position], digit, false,
                                          index, unit});
    }
}

static void follow_ruling_out(struct trail *trail, int index) {
    struct sudoku_candidates *marks = &trail->marks;
    const int cell = trail->facts[index].cell, digit = trail->facts[index].digit;
    const uint32_t digits = marks->digits[cell] & ~set_of(digit);
    if (trail->rules & TRAIL_CELLS && set_has_one(digits))
        add_fact(trail, (struct fact){cell, set_first(digits), true, index, SUDOKU_NO_UNIT});
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS && trail->rules & TRAIL_UNITS; kind++) {
        const int unit = marks->geometry->units_of[cell][kind];
        const uint32_t positions =
            marks->positions[unit][digit] & ~set_of(marks->position_of[cell][kind]);
        if (set_has_one(positions))
            add_fact(trail, (struct fact){marks->geometry->units[unit][set_first(positions)], digit,
                                          true, index, unit});
    }
    if (trail->rules & TRAIL_CUMULATIVE)
        sudoku_candidates_remove(marks, cell, digit);
}

static void forget(struct trail *trail) {
    const struct sudoku_candidates *marks = trail->search->marks;
    for (; trail->count > 0; trail->count--) {
        const struct fact *fact = &trail->facts[trail->count - 1];
        trail->positions[fact->cell][fact->digit][fact->holds] = 0;
        if (!(trail->rules & TRAIL_CUMULATIVE))
            continue;
        trail->marks.digits[fact->cell] = marks->digits[fact->cell];
        for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++) {
            const int unit = marks->geometry->units_of[fact->cell][kind];
            trail->marks.positions[unit][fact->digit] = marks->positions[unit][fact->digit];
        }
    }
    trail->clash[0] = trail->clash[1] = NO_FACT;
}

void trail_follow(struct trail *trail, int cell, int digit, bool holds, int limit) {
    forget(trail);
    add_fact(trail, (struct fact){cell, digit, holds, NO_FACT, SUDOKU_NO_UNIT});
    for (int next = 0; next < trail->count && trail->clash[0] == NO_FACT; next++) {
        if (trail->facts[next].length >= limit)
            continue;
        if (trail->facts[next].holds)
            follow_placing(trail, next);
        else
            follow_ruling_out(trail, next);
    }
}

static void say_fact(struct step_search *search, const struct fact *fact) {
    say(search, fact->holds ? "%c is %d" : "%c is not %d", fact->cell, fact->digit);
}

/* Of what is ruled out, only the ends are told: the rest is plain from the digits placed. */
void trail_say(struct trail *trail, int last, int other_last) {
    struct step_search *search = trail->search;
    const char *joint = ", then ";
    say(search, "If ");
    say_fact(search, &trail->facts[0]);
    for (int i = 1; i <= MAX(last, other_last); i++) {
        const struct fact *fact = &trail->facts[i];
        const uint64_t grounds = trail->grounds[last][i / 64] | trail->grounds[other_last][i / 64];
        if (!(grounds >> i % 64 & 1) || (!fact->holds && i != last && i != other_last))
            continue;
        say(search, joint);
        say_fact(search, fact);
        if (!fact->holds)
            say(search, " (because of %c)", trail->facts[fact->cause].cell);
        else if (fact->unit == SUDOKU_NO_UNIT)
            say(search, " (its last mark)");
        else
            say(search, " (the last place in %u)", fact->unit);
        joint = ", ";
    }
    say(search, ".");
}

/* A tenth each time the length, less its two ends, passes 4, 6, 8, 12, 16, 24, 32 and so on. */
int length_extra(int length) {
    int extra = 0;
    for (int bound = 4; length - 2 > bound; extra++)
        bound = extra % 2 ? bound * 4 / 3 : bound * 3 / 2;
    return extra;
}
