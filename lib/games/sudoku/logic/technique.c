#include "games/sudoku/logic/technique.h"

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
        explain(search, "%s (%n.%n): ", search->technique->name, rating / 10, rating % 10);
    }
    step->placed.digit = SUDOKU_BLANK;
    step->removed_count = 0;
    return accepted;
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
