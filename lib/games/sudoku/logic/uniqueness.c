/* Uniqueness techniques. A deadly pattern is a set of bivalue cells whose digits could all be
 * swapped to give a second solution. A proper puzzle has none, so at least one cell of a potential
 * pattern must hold an extra candidate. Such cells are its guardians. */
#include "base/memory.h"
#include "games/sudoku/logic/technique.h"

enum { RECTANGLE = 4, LOOP_MAX = 14, PARTNERS_MAX = 5 };

struct pattern {
    struct cell_list loop; /* empty for a BUG, which covers every blank cell */
    uint32_t pair;         /* the loop's digits */
    int extra;             /* tenths for the loop's length */

    struct cell_list guardians;     /* the cells that have extra candidates */
    uint32_t extras[CELL_LIST_MAX]; /* by guardian: those candidates */
    uint32_t all_extras;
};

static void add_guardian(struct pattern *pattern, int cell, uint32_t extras) {
    pattern->extras[pattern->guardians.count] = extras;
    pattern->all_extras |= extras;
    cell_list_add(&pattern->guardians, cell);
}

/* A BUG with several guardians rates a tenth more. */
static bool submit(struct step_search *search, const struct pattern *pattern, int extra) {
    const bool is_bug = pattern->loop.count == 0;
    if (!step_submit(search, pattern->extra + extra + (is_bug && pattern->guardians.count > 1)))
        return false;
    if (is_bug)
        explain(search, "If each blank had two marks, and each mark two places in a unit,");
    else
        explain(search, "If %C held only %D,", &pattern->loop, pattern->pair);
    explain(search, " they could swap and give a second solution. There is just one, so");
    for (int i = 0; i < pattern->guardians.count; i++)
        explain(search, "%s %c is %|D", i ? ", or" : "", pattern->guardians.cells[i],
                pattern->extras[i]);
    explain(search, ".");
    return true;
}

/* Type 4: two guardians are a conjugate pair for a digit of the pattern, so one holds that digit
 * and the other holds an extra. */
static void try_conjugate_pair(struct step_search *search, const struct pattern *pattern,
                               int unit) {
    const uint32_t *digits = search->digits;
    const uint16_t *cells = pattern->guardians.cells;
    foreach (digit, digits[cells[0]] & digits[cells[1]] & ~pattern->all_extras) {
        if (set_size(search->positions[unit][digit]) != 2)
            continue;
        for (int i = 0; i < 2; i++)
            step_remove(search, cells[i], ~(pattern->extras[i] | set_of(digit)));
        if (submit(search, pattern, 0))
            explain(search, " The other must be %d, which fits nowhere else in %u.", digit, unit);
    }
}

/* Type 3: the guardians act as one cell, which forms a naked subset with some partners. */
static void try_subset(struct step_search *search, const struct pattern *pattern, int unit) {
    uint32_t digits[SUDOKU_SIDE_MAX], rest = unit_digits(search, unit, digits);
    for (int i = 0; i < pattern->guardians.count; i++)
        rest &= ~set_of(
            search->geometry->position_of[pattern->guardians.cells[i]][unit / search->side]);
    for (int size = 1; size < set_size(rest) && size <= PARTNERS_MAX; size++) {
        struct combination subset = combinations(digits, rest, size, size + 1);
        subset.initial = pattern->all_extras;
        while (combination_next(&subset)) {
            step_remove_at(search, unit, rest & ~subset.chosen, subset.members);
            /* In a loop, the other cells form a hidden subset, which may be easier to see. */
            const int hidden_extra = set_size(rest) - size - 1;
            if (!submit(search, pattern, pattern->loop.count ? MIN(size, hidden_extra) : size))
                continue;
            const struct cell_list partners = cells_at(search, unit, subset.chosen);
            explain(search, " That cell and %C use up %D in %u.", &partners, subset.members, unit);
        }
    }
}

/* Type 1 has one guardian, and type 2 has one extra digit. */
static void try_pattern(struct step_search *search, const struct pattern *pattern) {
    const struct cell_list *guardians = &pattern->guardians;
    if (guardians->count == 1)
        step_remove(search, guardians->cells[0], ~pattern->all_extras);
    else if (set_has_one(pattern->all_extras))
        step_remove_seen(search, guardians, set_first(pattern->all_extras));
    submit(search, pattern, 0);
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS && guardians->count > 1; kind++) {
        const int unit = common_unit(search->geometry, guardians, kind);
        if (unit != SUDOKU_NO_UNIT && guardians->count == 2)
            try_conjugate_pair(search, pattern, unit);
        if (unit != SUDOKU_NO_UNIT)
            try_subset(search, pattern, unit);
    }
}

/* The cells of a unique loop alternate in parity, by the digit that each would take. Every unit
 * that the loop enters has one cell of each parity. */
struct loop_search {
    struct step_search *search;
    uint8_t parities[SUDOKU_UNITS_MAX]; /* by unit: a set of the values 1 and 2 */
};
enum { BOTH_PARITIES = 3 };

static void toggle_parity(struct loop_search *loops, int cell, int parity) {
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
        loops->parities[loops->search->geometry->units_of[cell][kind]] ^= parity;
}

/* A unit that has only one cell of the loop so far, or SUDOKU_NO_UNIT. */
static int open_unit(const struct loop_search *loops, const struct cell_list *loop) {
    for (int i = loop->count - 1; i >= 0; i--)
        for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++) {
            const int unit = loops->search->geometry->units_of[loop->cells[i]][kind];
            if (loops->parities[unit] != BOTH_PARITIES)
                return unit;
        }
    return SUDOKU_NO_UNIT;
}

static bool may_join(const struct loop_search *loops, const struct cell_list *loop, int cell,
                     int parity) {
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
        if (loops->parities[loops->search->geometry->units_of[cell][kind]] & parity)
            return false;
    for (int i = 0; i < loop->count; i++)
        if (loop->cells[i] == cell)
            return false;
    return true;
}

static void grow_loop(struct loop_search *loops, struct pattern pattern, int cell, int parity) {
    struct step_search *search = loops->search;
    const uint32_t *digits = search->digits;
    cell_list_add(&pattern.loop, cell);
    if (digits[cell] != pattern.pair)
        add_guardian(&pattern, cell, digits[cell] & ~pattern.pair);
    if (pattern.guardians.count > 2 && !set_has_one(pattern.all_extras))
        return;

    toggle_parity(loops, cell, parity);
    const int unit = open_unit(loops, &pattern.loop), length = pattern.loop.count;
    const int shortest = search->technique->size;
    if (unit == SUDOKU_NO_UNIT && length >= shortest && pattern.guardians.count) {
        pattern.extra = length >= 10 ? 4 : length == 8;
        try_pattern(search, &pattern);
    } else if (unit != SUDOKU_NO_UNIT && length < (shortest == RECTANGLE ? RECTANGLE : LOOP_MAX)) {
        const int lacking = BOTH_PARITIES ^ loops->parities[unit];
        foreach (position, search->positions[unit][set_first(pattern.pair)]) {
            const int next = search->units[unit][position];
            if (!(pattern.pair & ~digits[next]) && may_join(loops, &pattern.loop, next, lacking))
                grow_loop(loops, pattern, next, lacking);
        }
    }
    toggle_parity(loops, cell, parity);
}

bool find_unique_loop(struct step_search *search) {
    struct loop_search loops = {.search = search};
    for (int cell = 0; cell < search->geometry->cell_count; cell++)
        if (set_size(search->digits[cell]) == 2)
            grow_loop(&loops, (struct pattern){.pair = search->digits[cell]}, cell, 1);
    return search->found;
}

/* The cell's candidates that have more than two positions in each of its units. */
static uint32_t surplus_digits(const struct step_search *search, int cell) {
    uint32_t surplus = search->digits[cell];
    foreach (digit, search->digits[cell])
        for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
            if (set_size(search->positions[search->geometry->units_of[cell][kind]][digit]) <= 2)
                surplus &= ~set_of(digit);
    return surplus;
}

static bool is_bug_without_extras(const struct sudoku_candidates *candidates,
                                  const struct pattern *pattern) {
    struct sudoku_candidates rest = *candidates;
    for (int i = 0; i < pattern->guardians.count; i++)
        foreach (digit, pattern->extras[i])
            sudoku_candidates_remove(&rest, pattern->guardians.cells[i], digit);
    for (int unit = 0; unit < candidates->geometry->unit_count; unit++)
        for (int digit = 1; digit <= candidates->grid.side; digit++)
            if (rest.positions[unit][digit] && set_size(rest.positions[unit][digit]) != 2)
                return false;
    return true;
}

/* Bivalue Universal Grave (BUG): but for a few extras, the whole grid is a deadly pattern. */
bool find_bug(struct step_search *search) {
    struct pattern pattern = {0};
    for (int cell = 0; cell < search->geometry->cell_count; cell++) {
        const int count = set_size(search->digits[cell]);
        if (count == 0 || count == 2)
            continue;
        const uint32_t surplus = surplus_digits(search, cell);
        if (count - set_size(surplus) != 2 || pattern.guardians.count == search->side)
            return false;
        add_guardian(&pattern, cell, surplus);
    }
    if (pattern.guardians.count && is_bug_without_extras(search->candidates, &pattern))
        try_pattern(search, &pattern);
    return search->found;
}
