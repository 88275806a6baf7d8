/* Forcing chains: a mark is false if it leads to a clash, and a fact is true if it follows from
 * every digit of a cell, or from every place for a digit in a unit. */
#include <limits.h>
#include <stdlib.h>

#include "base/memory.h"
#include "games/sudoku/logic/implications.h"

/* Suppositions of which one must be true. */
struct cases {
    int unit; /* SUDOKU_NO_UNIT for the digits of a cell */
    int count;
    struct sudoku_candidate items[SUDOKU_SIDE_MAX];
};

struct forcing {
    struct step_search *search;
    struct trail *trail;

    /* The trail of each mark is followed once and kept, as it serves in four sets of cases. */
    struct fact *facts;
    size_t fact_count, fact_capacity;
    struct span {
        uint32_t start, end;
    } spans[SUDOKU_CELLS_MAX][SUDOKU_SIDE_MAX + 1];
    struct tally {
        uint16_t cases, length;
    } tallies[SUDOKU_CELLS_MAX][SUDOKU_SIDE_MAX + 1][2];

    /* The shortest argument so far. One case alone is a mark that leads to a clash. */
    int length;
    struct cases cases;
    struct fact outcome;
};

static void follow_mark(struct forcing *forcing, int cell, int digit) {
    struct trail *trail = forcing->trail;
    trail_follow(trail, cell, digit, true, TRAIL_MAX);
    if (trail->clash[0] != NO_FACT) {
        const int length =
            trail->facts[trail->clash[0]].length + trail->facts[trail->clash[1]].length;
        if (length < forcing->length) {
            forcing->length = length;
            forcing->cases = (struct cases){SUDOKU_NO_UNIT, 1, {{cell, digit}}};
            forcing->outcome = (struct fact){cell, digit, false};
        }
    }
    forcing->facts = reserve(forcing->facts, &forcing->fact_capacity,
                             forcing->fact_count + trail->count, sizeof *forcing->facts);
    forcing->spans[cell][digit].start = forcing->fact_count;
    for (int i = 0; i < trail->count; i++)
        if (trail->facts[i].length < forcing->length)
            forcing->facts[forcing->fact_count++] = trail->facts[i];
    forcing->spans[cell][digit].end = forcing->fact_count;
}

static struct tally *tally_of(struct forcing *forcing, const struct fact *fact) {
    return &forcing->tallies[fact->cell][fact->digit][fact->holds];
}

/* Looks for facts on the trails of all the cases. */
static void compare_cases(struct forcing *forcing, const struct cases *cases) {
    if (cases->count < 2)
        return;
    for (int i = 0; i < cases->count; i++) {
        const struct span span = forcing->spans[cases->items[i].cell][cases->items[i].digit];
        for (uint32_t at = span.start; at < span.end; at++) {
            struct tally *tally = tally_of(forcing, &forcing->facts[at]);
            if (tally->cases == i) {
                tally->cases++;
                tally->length += forcing->facts[at].length;
            }
        }
    }
    const struct span first = forcing->spans[cases->items[0].cell][cases->items[0].digit];
    for (uint32_t at = first.start; at < first.end; at++) {
        struct tally *tally = tally_of(forcing, &forcing->facts[at]);
        if (tally->cases == cases->count && tally->length < forcing->length) {
            forcing->length = tally->length;
            forcing->cases = *cases;
            forcing->outcome = forcing->facts[at];
        }
        *tally = (struct tally){0};
    }
}

static void compare_all_cases(struct forcing *forcing) {
    const struct sudoku_candidates *marks = forcing->search->marks;
    for (int cell = 0; cell < marks->geometry->cell_count; cell++) {
        struct cases cases = {SUDOKU_NO_UNIT};
        foreach (digit, marks->digits[cell])
            cases.items[cases.count++] = (struct sudoku_candidate){cell, digit};
        compare_cases(forcing, &cases);
    }
    for (int unit = 0; unit < marks->geometry->unit_count; unit++)
        for (int digit = 1; digit <= marks->grid.side; digit++) {
            struct cases cases = {unit};
            foreach (position, marks->positions[unit][digit])
                cases.items[cases.count++] =
                    (struct sudoku_candidate){marks->geometry->units[unit][position], digit};
            compare_cases(forcing, &cases);
        }
}

static void say_argument(struct forcing *forcing) {
    struct step_search *search = forcing->search;
    struct trail *trail = forcing->trail;
    const struct cases *cases = &forcing->cases;
    const struct sudoku_candidate first = cases->items[0];
    const struct fact *outcome = &forcing->outcome;
    if (cases->count == 1) {
        trail_follow(trail, first.cell, first.digit, true, TRAIL_MAX);
        trail_say(trail, trail->clash[0], trail->clash[1]);
        say(search, " That is a contradiction at %c.", trail->facts[trail->clash[0]].cell);
        return;
    }
    if (cases->unit == SUDOKU_NO_UNIT) {
        say(search, "%c is %|D.", first.cell, search->marks->digits[first.cell]);
    } else {
        const struct cell_list cells = cells_at(search->geometry, cases->unit,
                                                search->marks->positions[cases->unit][first.digit]);
        say(search, "In %u, the %d fits only in %|C.", cases->unit, first.digit, &cells);
    }
    for (int i = 0; i < cases->count; i++) {
        trail_follow(trail, cases->items[i].cell, cases->items[i].digit, true, TRAIL_MAX);
        const int last = trail_find(trail, outcome->cell, outcome->digit, outcome->holds);
        if (last > 0) {
            say(search, " ");
            trail_say(trail, last, last);
        }
    }
    say(search, " Every case ends the same.");
}

static bool find_forcing(struct step_search *search, unsigned rules) {
    struct forcing *forcing = allocate(1, sizeof *forcing);
    forcing->search = search;
    forcing->trail = trail_new(search, rules);
    forcing->length = INT_MAX;
    for (int cell = 0; cell < search->geometry->cell_count; cell++)
        foreach (digit, search->marks->digits[cell])
            follow_mark(forcing, cell, digit);
    if (rules & TRAIL_CELLS)
        compare_all_cases(forcing);

    const struct fact outcome = forcing->outcome;
    if (outcome.holds)
        draft_place(search, outcome.cell, outcome.digit);
    else
        draft_remove(search, outcome.cell, set_of(outcome.digit));
    if (outcome.digit && draft_offer(search, length_extra(forcing->length)) && search->explanation)
        say_argument(forcing);
    free(forcing->facts);
    free(forcing->trail);
    free(forcing);
    return search->found;
}

bool find_nishio(struct step_search *search) {
    return find_forcing(search, TRAIL_UNITS | TRAIL_CUMULATIVE);
}

bool find_forcing_chains(struct step_search *search) {
    return find_forcing(search, TRAIL_CELLS | TRAIL_UNITS);
}

bool find_forcing_net(struct step_search *search) {
    return find_forcing(search, TRAIL_CELLS | TRAIL_UNITS | TRAIL_CUMULATIVE);
}
