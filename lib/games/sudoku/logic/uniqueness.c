/* Deadly patterns: cells with two digits each, which could all swap and leave the grid as good as
 * before. A puzzle with one solution has none, so some cell must hold one of its other marks. */
#include "base/memory.h"
#include "games/sudoku/logic/technique.h"

enum { RECTANGLE = 4, LOOP_MAX = 14, PARTNERS_MAX = 5 };

struct pattern {
    struct cell_list loop; /* empty for a grave, which is every blank cell */
    uint32_t pair;         /* the loop's digits */
    int extra;             /* tenths for the loop's length */

    struct cell_list escapes;  /* the cells that have other marks */
    uint32_t others[LIST_MAX]; /* those marks, for each of them */
    uint32_t all_others;
};

static void add_escape(struct pattern *pattern, int cell, uint32_t others) {
    pattern->others[pattern->escapes.count] = others;
    pattern->all_others |= others;
    list_add(&pattern->escapes, cell);
}

/* In a grave, any use but the plainest rates a tenth more. */
static bool offer(struct step_search *search, const struct pattern *pattern, int extra) {
    const bool grave = pattern->loop.count == 0;
    if (!draft_offer(search, pattern->extra + extra + (grave && pattern->escapes.count > 1)))
        return false;
    if (grave)
        say(search, "If each blank had two marks, and each mark two places in a unit,");
    else
        say(search, "If %C held only %D,", &pattern->loop, pattern->pair);
    say(search, " they could swap and give a second solution. There is just one, so");
    for (int i = 0; i < pattern->escapes.count; i++)
        say(search, "%s %c is %|D", i ? ", or" : "", pattern->escapes.cells[i], pattern->others[i]);
    say(search, ".");
    return true;
}

/* Two escapes that must share a digit of the pattern: one takes it, and the other escapes. */
static void use_locked_digit(struct step_search *search, const struct pattern *pattern, int unit) {
    const uint32_t *digits = search->marks->digits;
    const uint16_t *cells = pattern->escapes.cells;
    foreach (digit, digits[cells[0]] & digits[cells[1]] & ~pattern->all_others) {
        if (set_size(search->marks->positions[unit][digit]) != 2)
            continue;
        for (int i = 0; i < 2; i++)
            draft_remove(search, cells[i], ~(pattern->others[i] | set_of(digit)));
        if (offer(search, pattern, 0))
            say(search, " The other must be %d, which fits nowhere else in %u.", digit, unit);
    }
}

/* The escapes act as one cell, which makes a naked subset with some partners. */
static void use_subset(struct step_search *search, const struct pattern *pattern, int unit) {
    uint32_t digits[SUDOKU_SIDE_MAX], rest = unit_digits(search->marks, unit, digits);
    for (int i = 0; i < pattern->escapes.count; i++)
        rest &= ~set_of(search->marks->position_of[pattern->escapes.cells[i]][unit / search->side]);
    for (int size = 1; size < set_size(rest) && size <= PARTNERS_MAX; size++)
        for (struct choice subset = {digits, rest, size, size + 1, pattern->all_others};
             next_choice(&subset);) {
            draft_remove_seats(search, unit, rest & ~subset.chosen, subset.members);
            /* In a loop, the cells left over are a hidden subset, which may be easier to see. */
            const int hidden_extra = set_size(rest) - size - 1;
            if (!offer(search, pattern, pattern->loop.count ? MIN(size, hidden_extra) : size))
                continue;
            const struct cell_list partners = cells_at(search->geometry, unit, subset.chosen);
            say(search, " That cell and %C use up %D in %u.", &partners, subset.members, unit);
        }
}

static void use_pattern(struct step_search *search, const struct pattern *pattern) {
    const struct cell_list *escapes = &pattern->escapes;
    if (escapes->count == 1)
        draft_remove(search, escapes->cells[0], ~pattern->all_others);
    else if (set_has_one(pattern->all_others))
        draft_remove_seen(search, escapes, set_first(pattern->all_others));
    offer(search, pattern, 0);
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS && escapes->count > 1; kind++) {
        const int unit = unit_holding(search->geometry, escapes, kind);
        if (unit != SUDOKU_NO_UNIT && escapes->count == 2)
            use_locked_digit(search, pattern, unit);
        if (unit != SUDOKU_NO_UNIT)
            use_subset(search, pattern, unit);
    }
}

/* A loop's cells fall in two halves, by the digit that they would take, and each unit that it
 * enters has one cell of each. */
struct loop_search {
    struct step_search *search;
    uint8_t halves[SUDOKU_UNITS_MAX]; /* by unit: bit 1 and bit 2 */
};
enum { BOTH_HALVES = 3 };

static void toggle_half(struct loop_search *loops, int cell, int half) {
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
        loops->halves[loops->search->geometry->units_of[cell][kind]] ^= half;
}

/* A unit with a cell of the loop that is still without its partner, or SUDOKU_NO_UNIT. */
static int open_unit(const struct loop_search *loops, const struct cell_list *loop) {
    for (int i = loop->count - 1; i >= 0; i--)
        for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++) {
            const int unit = loops->search->geometry->units_of[loop->cells[i]][kind];
            if (loops->halves[unit] != BOTH_HALVES)
                return unit;
        }
    return SUDOKU_NO_UNIT;
}

static bool may_join(const struct loop_search *loops, const struct cell_list *loop, int cell,
                     int half) {
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
        if (loops->halves[loops->search->geometry->units_of[cell][kind]] & half)
            return false;
    for (int i = 0; i < loop->count; i++)
        if (loop->cells[i] == cell)
            return false;
    return true;
}

static void grow_loop(struct loop_search *loops, struct pattern pattern, int cell, int half) {
    struct step_search *search = loops->search;
    const uint32_t *digits = search->marks->digits;
    list_add(&pattern.loop, cell);
    if (digits[cell] != pattern.pair)
        add_escape(&pattern, cell, digits[cell] & ~pattern.pair);
    if (pattern.escapes.count > 2 && !set_has_one(pattern.all_others))
        return;

    toggle_half(loops, cell, half);
    const int unit = open_unit(loops, &pattern.loop), length = pattern.loop.count;
    const int shortest = search->technique->size;
    if (unit == SUDOKU_NO_UNIT && length >= shortest && pattern.escapes.count) {
        pattern.extra = length >= 10 ? 4 : length == 8;
        use_pattern(search, &pattern);
    } else if (unit != SUDOKU_NO_UNIT && length < (shortest == RECTANGLE ? RECTANGLE : LOOP_MAX)) {
        const int lacking = BOTH_HALVES ^ loops->halves[unit];
        foreach (position, search->marks->positions[unit][set_first(pattern.pair)]) {
            const int next = search->geometry->units[unit][position];
            if (!(pattern.pair & ~digits[next]) && may_join(loops, &pattern.loop, next, lacking))
                grow_loop(loops, pattern, next, lacking);
        }
    }
    toggle_half(loops, cell, half);
}

bool find_unique_loop(struct step_search *search) {
    struct loop_search loops = {search};
    for (int cell = 0; cell < search->geometry->cell_count; cell++)
        if (set_size(search->marks->digits[cell]) == 2)
            grow_loop(&loops, (struct pattern){.pair = search->marks->digits[cell]}, cell, 1);
    return search->found;
}

/* The cell's marks that have more than two places in every one of its units. */
static uint32_t surplus_digits(const struct sudoku_candidates *marks, int cell) {
    uint32_t surplus = marks->digits[cell];
    foreach (digit, marks->digits[cell])
        for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
            if (set_size(marks->positions[marks->geometry->units_of[cell][kind]][digit]) <= 2)
                surplus &= ~set_of(digit);
    return surplus;
}

static bool is_grave_without(const struct sudoku_candidates *marks, const struct pattern *pattern) {
    struct sudoku_candidates rest = *marks;
    for (int i = 0; i < pattern->escapes.count; i++)
        foreach (digit, pattern->others[i])
            sudoku_candidates_remove(&rest, pattern->escapes.cells[i], digit);
    for (int unit = 0; unit < marks->geometry->unit_count; unit++)
        for (int digit = 1; digit <= marks->grid.side; digit++)
            if (rest.positions[unit][digit] && set_size(rest.positions[unit][digit]) != 2)
                return false;
    return true;
}

/* The "bivalue universal grave": the whole grid is the deadly pattern, but for a few marks. */
bool find_grave(struct step_search *search) {
    const struct sudoku_candidates *marks = search->marks;
    struct pattern pattern = {0};
    for (int cell = 0; cell < search->geometry->cell_count; cell++) {
        const int count = set_size(marks->digits[cell]);
        if (count == 0 || count == 2)
            continue;
        const uint32_t surplus = surplus_digits(marks, cell);
        if (count - set_size(surplus) != 2 || pattern.escapes.count == search->side)
            return false;
        add_escape(&pattern, cell, surplus);
    }
    if (pattern.escapes.count && is_grave_without(marks, &pattern))
        use_pattern(search, &pattern);
    return search->found;
}
