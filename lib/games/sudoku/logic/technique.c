#include "games/sudoku/logic/technique.h"

#include <string.h>

#include "base/memory.h"

void draft_place(struct step_search *search, int cell, int digit) {
    search->draft.placed = (struct sudoku_candidate){cell, digit};
}

static bool is_drafted(const struct sudoku_step *draft, int cell, int digit) {
    for (int i = 0; i < draft->removed_count; i++)
        if (draft->removed[i].cell == cell && draft->removed[i].digit == digit)
            return true;
    return false;
}

/* Removals that do not fit are left for a later step. */
void draft_remove(struct step_search *search, int cell, uint32_t digits) {
    struct sudoku_step *draft = &search->draft;
    foreach (digit, digits & search->marks->digits[cell])
        if (draft->removed_count < SUDOKU_REMOVALS_MAX && !is_drafted(draft, cell, digit))
            draft->removed[draft->removed_count++] = (struct sudoku_candidate){cell, digit};
}

void draft_remove_seats(struct step_search *search, int unit, uint32_t positions, uint32_t digits) {
    foreach (digit, digits)
        foreach (position, positions & search->marks->positions[unit][digit])
            draft_remove(search, search->geometry->units[unit][position], set_of(digit));
}

void draft_remove_seen(struct step_search *search, const struct cell_list *cells, int digit) {
    const struct sudoku_geometry *geometry = search->geometry;
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++) {
        const int unit = geometry->units_of[cells->cells[0]][kind];
        foreach (position, search->marks->positions[unit][digit])
            if (sees_all(geometry, geometry->units[unit][position], cells))
                draft_remove(search, geometry->units[unit][position], set_of(digit));
    }
}

bool draft_offer(struct step_search *search, int extra) {
    struct sudoku_step *draft = &search->draft;
    draft->technique = search->technique - sudoku_techniques;
    draft->rating = MIN(search->technique->min + extra, search->technique->max);
    const bool taken = (draft->placed.digit || draft->removed_count) &&
                       (!search->found || draft->rating < search->step->rating);
    if (taken) {
        memcpy(search->step, draft,
               offsetof(struct sudoku_step, removed) +
                   draft->removed_count * sizeof *draft->removed);
        search->found = true;
    }
    if (taken && search->explanation) {
        text_cut(&search->explanation->text, 0);
        memset(search->explanation->mentioned, 0, sizeof search->explanation->mentioned);
        const int rating = draft->rating;
        say(search, "%s (%n.%n): ", search->technique->name, rating / 10, rating % 10);
    }
    draft->placed.digit = SUDOKU_BLANK;
    draft->removed_count = 0;
    return taken;
}

struct cell_list cells_at(const struct sudoku_geometry *geometry, int unit, uint32_t positions) {
    struct cell_list list;
    list.count = 0;
    foreach (position, positions)
        list_add(&list, geometry->units[unit][position]);
    return list;
}

bool sees_all(const struct sudoku_geometry *geometry, int cell, const struct cell_list *cells) {
    for (int i = cells->count - 1; i >= 0; i--)
        if (!sudoku_sees(geometry, cell, cells->cells[i]))
            return false;
    return true;
}

int unit_holding(const struct sudoku_geometry *geometry, const struct cell_list *cells, int kind) {
    const int unit = geometry->units_of[cells->cells[0]][kind];
    for (int i = 1; i < cells->count; i++)
        if (geometry->units_of[cells->cells[i]][kind] != unit)
            return SUDOKU_NO_UNIT;
    return unit;
}

uint32_t seats_within(const struct sudoku_geometry *geometry, int unit, int other) {
    const int kind = other / geometry->side;
    uint32_t positions = 0;
    for (int position = 0; position < geometry->side; position++)
        positions |= (uint32_t)(geometry->units_of[geometry->units[unit][position]][kind] == other)
                     << position;
    return positions;
}

uint32_t unit_digits(const struct sudoku_candidates *marks, int unit, uint32_t *digits) {
    uint32_t blank = 0;
    for (int position = 0; position < marks->grid.side; position++) {
        digits[position] = marks->digits[marks->geometry->units[unit][position]];
        blank |= (uint32_t)(digits[position] != 0) << position;
    }
    return blank;
}

/* Nested loops, one for each pick, kept in arrays so that they can be left and resumed. */
bool next_choice(struct choice *choice) {
    if (choice->depth == 0) {
        choice->untried[0] = 0;
        foreach (i, choice->usable)
            if (choice->sets[i] && set_size(choice->sets[i] | choice->given) <= choice->spread)
                choice->untried[0] |= set_of(i);
        choice->unions[0] = choice->given;
        choice->depth = 1;
    }
    while (choice->depth > 0) {
        const int level = choice->depth - 1;
        if (!choice->untried[level]) {
            choice->depth--;
            continue;
        }
        const int pick = set_first(choice->untried[level]);
        choice->untried[level] ^= set_of(pick);
        choice->chosen = choice->picks[level] | set_of(pick);
        choice->members = choice->unions[level] | choice->sets[pick];
        const int spread = set_size(choice->members);
        if (choice->depth == choice->size && spread == choice->spread)
            return true;
        if (choice->depth < choice->size && spread <= choice->spread) {
            choice->untried[level + 1] = choice->untried[level];
            choice->picks[level + 1] = choice->chosen;
            choice->unions[level + 1] = choice->members;
            choice->depth++;
        }
    }
    return false;
}
