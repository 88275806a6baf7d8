#include "games/sudoku/logic/technique.h"

#include <stdarg.h>
#include <string.h>

#include "base/memory.h"

void step_place(struct step_search *search, int cell, int digit) {
    search->pending.placed = (struct sudoku_candidate){.cell = cell, .digit = digit};
}

static bool is_removed(const struct sudoku_step *step, int cell, int digit) {
    for (int i = 0; i < step->removed_count; i++)
        if (step->removed[i].cell == cell && step->removed[i].digit == digit)
            return true;
    return false;
}

/* Eliminations beyond SUDOKU_REMOVALS_MAX are left for a later step. */
void step_remove(struct step_search *search, int cell, uint32_t digits) {
    struct sudoku_step *step = &search->pending;
    foreach (digit, digits & search->digits[cell])
        if (step->removed_count < SUDOKU_REMOVALS_MAX && !is_removed(step, cell, digit))
            step->removed[step->removed_count++] =
                (struct sudoku_candidate){.cell = cell, .digit = digit};
}

void step_remove_at(struct step_search *search, int unit, uint32_t positions, uint32_t digits) {
    foreach (digit, digits)
        foreach (position, positions & search->positions[unit][digit])
            step_remove(search, search->units[unit][position], set_of(digit));
}

void step_remove_seen(struct step_search *search, const struct cell_list *cells, int digit) {
    const struct sudoku_geometry *geometry = search->geometry;
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++) {
        const int unit = geometry->units_of[cells->cells[0]][kind];
        foreach (position, search->positions[unit][digit])
            if (sees_all(geometry, geometry->units[unit][position], cells))
                step_remove(search, geometry->units[unit][position], set_of(digit));
    }
}

bool step_submit(struct step_search *search, int extra) {
    struct sudoku_step *step = &search->pending;
    step->technique = search->technique - sudoku_techniques;
    step->rating = MIN(search->technique->min + extra, search->technique->max);
    const bool accepted = (step->placed.digit || step->removed_count) &&
                          (!search->found || step->rating < search->best->rating);
    if (accepted) {
        memcpy(search->best, step,
               offsetof(struct sudoku_step, removed) + step->removed_count * sizeof *step->removed);
        search->found = true;
    }
    if (accepted && search->explanation) {
        text_truncate(&search->explanation->text, 0);
        memset(search->explanation->mentioned, 0, sizeof search->explanation->mentioned);
        const int rating = step->rating;
        if (!search->explanation->in_words)
            explain(search, "%s (%n.%n): ", search->technique->name, rating / 10, rating % 10);
    }
    step->placed.digit = SUDOKU_BLANK;
    step->removed_count = 0;
    return accepted;
}

struct sudoku_name sudoku_explained_cell(const struct sudoku_explanation *explanation, int side,
                                         int cell) {
    struct sudoku_name name = sudoku_cell_name(side, cell);
    if (explanation->in_words)
        snprintf(name.text, sizeof name.text, "row %u column %u", (uint8_t)(cell / side + 1),
                 (uint8_t)(cell % side + 1));
    return name;
}

/* Appends item `index` of a list such as "a, b and c". */
static void add_item(struct text *text, const char *item, int index, int count, bool is_or) {
    if (index > 0)
        text_add(text, index < count - 1 ? ", " : is_or ? " or " : " and ");
    text_add(text, item);
}

static void explain_cells(struct step_search *search, const struct cell_list *list, bool is_or) {
    for (int i = 0; i < list->count; i++) {
        const struct sudoku_name name =
            sudoku_explained_cell(search->explanation, search->side, list->cells[i]);
        add_item(&search->explanation->text, name.text, i, list->count, is_or);
        search->explanation->mentioned[list->cells[i]] = true;
    }
}

static void explain_digits(struct step_search *search, uint32_t digits, bool is_or) {
    int index = 0;
    foreach (digit, digits) {
        const char symbol[] = {sudoku_symbol(&search->candidates->grid, digit), '\0'};
        add_item(&search->explanation->text, symbol, index++, set_size(digits), is_or);
    }
}

void explain(struct step_search *search, const char *format, ...) {
    if (!search->explanation)
        return;
    struct text *text = &search->explanation->text;
    va_list values;
    va_start(values, format);
    for (; *format; format++) {
        if (*format != '%') {
            text_add_char(text, *format);
            continue;
        }
        const bool is_or = *++format == '|';
        format += is_or;
        if (*format == 'c')
            explain_cells(search, &(struct cell_list){1, {va_arg(values, int)}}, is_or);
        else if (*format == 'C')
            explain_cells(search, va_arg(values, const struct cell_list *), is_or);
        else if (*format == 'd')
            explain_digits(search, set_of(va_arg(values, int)), is_or);
        else if (*format == 'D')
            explain_digits(search, va_arg(values, uint32_t), is_or);
        else if (*format == 'u')
            text_add(text, sudoku_unit_name(search->side, va_arg(values, int)).text);
        else if (*format == 'n')
            text_printf(text, "%d", va_arg(values, int));
        else
            text_add(text, va_arg(values, const char *));
    }
    va_end(values);
}

/* Lists the cells that lose this digit, in reading order. */
static void explain_removals(struct step_search *search, const uint32_t *removed, int digit) {
    int count = 0, index = 0;
    for (int cell = 0; cell < search->geometry->cell_count; cell++)
        count += set_has(removed[cell], digit);
    for (int cell = 0; cell < search->geometry->cell_count; cell++)
        if (set_has(removed[cell], digit))
            add_item(&search->explanation->text,
                     sudoku_explained_cell(search->explanation, search->side, cell).text, index++,
                     count, false);
}

void explain_conclusion(struct step_search *search) {
    const struct sudoku_step *step = search->best;
    if (step->placed.digit) {
        explain(search, " So %c is %d.", step->placed.cell, step->placed.digit);
        return;
    }
    uint32_t removed[SUDOKU_CELLS_MAX] = {0}, digits = 0;
    for (int i = 0; i < step->removed_count; i++) {
        removed[step->removed[i].cell] |= set_of(step->removed[i].digit);
        digits |= set_of(step->removed[i].digit);
    }
    foreach (digit, digits) {
        explain(search, digit == set_first(digits) ? " So remove %d from " : "; %d from ", digit);
        explain_removals(search, removed, digit);
    }
    explain(search, ".");
}

struct cell_list cells_at(const struct step_search *search, int unit, uint32_t positions) {
    struct cell_list list;
    list.count = 0;
    foreach (position, positions)
        cell_list_add(&list, search->units[unit][position]);
    return list;
}

bool sees_all(const struct sudoku_geometry *geometry, int cell, const struct cell_list *cells) {
    for (int i = cells->count - 1; i >= 0; i--)
        if (!sudoku_sees(geometry, cell, cells->cells[i]))
            return false;
    return true;
}

int common_unit(const struct sudoku_geometry *geometry, const struct cell_list *cells, int kind) {
    const int unit = geometry->units_of[cells->cells[0]][kind];
    for (int i = 1; i < cells->count; i++)
        if (geometry->units_of[cells->cells[i]][kind] != unit)
            return SUDOKU_NO_UNIT;
    return unit;
}

uint32_t unit_overlap(const struct sudoku_geometry *geometry, int unit, int other) {
    const int kind = other / geometry->side;
    uint32_t positions = 0;
    for (int position = 0; position < geometry->side; position++)
        positions |= (uint32_t)(geometry->units_of[geometry->units[unit][position]][kind] == other)
                     << position;
    return positions;
}

uint32_t unit_digits(const struct step_search *search, int unit, uint32_t *digits) {
    uint32_t blank = 0;
    for (int position = 0; position < search->side; position++) {
        digits[position] = search->digits[search->units[unit][position]];
        blank |= (uint32_t)(digits[position] != 0) << position;
    }
    return blank;
}

/* Nested loops, one for each set chosen, with their state on stacks so that they can be resumed. */
bool combination_next(struct combination *iterator) {
    if (iterator->depth == 0) {
        iterator->untried[0] = 0;
        foreach (i, iterator->usable)
            if (iterator->sets[i] &&
                set_size(iterator->sets[i] | iterator->initial) <= iterator->union_size)
                iterator->untried[0] |= set_of(i);
        iterator->unions[0] = iterator->initial;
        iterator->depth = 1;
    }
    while (iterator->depth > 0) {
        const int level = iterator->depth - 1;
        if (!iterator->untried[level]) {
            iterator->depth--;
            continue;
        }
        const int pick = set_first(iterator->untried[level]);
        iterator->untried[level] ^= set_of(pick);
        iterator->chosen = iterator->picks[level] | set_of(pick);
        iterator->members = iterator->unions[level] | iterator->sets[pick];
        const int count = set_size(iterator->members);
        if (iterator->depth == iterator->size && count == iterator->union_size)
            return true;
        if (iterator->depth < iterator->size && count <= iterator->union_size) {
            iterator->untried[level + 1] = iterator->untried[level];
            iterator->picks[level + 1] = iterator->chosen;
            iterator->unions[level + 1] = iterator->members;
            iterator->depth++;
        }
    }
    return false;
}
