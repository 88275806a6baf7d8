#include "games/sudoku/solve/cover.h"

#include <stdlib.h>

#include "base/memory.h"

enum { UNITS_MAX = SUDOKU_UNIT_KINDS * SUDOKU_SIDE_MAX };

/* Needs are numbered unit * side + digit - 1, and the cells' come after those. */
static int need_of_cell(const struct sudoku_geometry *geometry, int cell) {
    return geometry->unit_count * geometry->side + cell;
}

/* Finds the digits that each unit lacks, as bits from 0. False if the givens clash. */
static bool find_lacking(const struct sudoku *puzzle, uint32_t lacking[UNITS_MAX]) {
    const struct sudoku_geometry *geometry = sudoku_geometry(puzzle->side);
    for (int unit = 0; unit < geometry->unit_count; unit++)
        lacking[unit] = (1U << puzzle->side) - 1;
    for (int cell = 0; cell < geometry->cell_count; cell++)
        for (int kind = 0; puzzle->cells[cell] && kind < SUDOKU_UNIT_KINDS; kind++) {
            const uint32_t digit = 1U << (puzzle->cells[cell] - 1);
            if (!(lacking[geometry->units_of[cell][kind]] & digit))
                return false;
            lacking[geometry->units_of[cell][kind]] ^= digit;
        }
    return true;
}

static void add_cell(struct cover *cover, const struct sudoku_geometry *geometry, int cell,
                     uint32_t digits) {
    const int side = cover->side, row = cell / side, column = cell % side;
    const int in_box =
        row % geometry->box_height * geometry->box_width + column % geometry->box_width;
    const uint8_t *units = geometry->units_of[cell];
    cover->needs[cover->need_count++] = need_of_cell(geometry, cell);
    for (; digits; digits &= digits - 1) {
        const int bit = __builtin_ctz(digits), index = cover->candidate_count++;
        const struct cover_candidate candidate = {
            cell,
            bit + 1,
            {units[SUDOKU_ROW] * side + bit, units[SUDOKU_COLUMN] * side + bit,
             units[SUDOKU_BOX] * side + bit, need_of_cell(geometry, cell)},
            {column, row, in_box, bit}};
        cover->candidates[index] = candidate;
        for (int kind = 0; kind < COVER_NEED_KINDS; kind++)
            cover->members[candidate.needs[kind] * side + candidate.slots[kind]] = index;
        cover_toggle(cover, index);
    }
}

bool cover_build(struct cover *cover, const struct sudoku *puzzle) {
    const struct sudoku_geometry *geometry = sudoku_geometry(puzzle->side);
    const int side = puzzle->side, all_needs = COVER_NEED_KINDS * geometry->cell_count;
    uint32_t lacking[UNITS_MAX] = {0};
    if (!find_lacking(puzzle, lacking))
        return false;
    const int blanks = sudoku_blank_count(puzzle);
    *cover = (struct cover){.side = side,
                            .candidates = allocate(blanks * side + 1, sizeof *cover->candidates),
                            .needs = allocate(all_needs, sizeof *cover->needs),
                            .blank_count = blanks,
                            .members = allocate(all_needs * side, sizeof *cover->members),
                            .open = allocate(all_needs, sizeof *cover->open)};
    for (int cell = 0; cell < geometry->cell_count; cell++) {
        const uint8_t *units = geometry->units_of[cell];
        if (puzzle->cells[cell] == SUDOKU_BLANK)
            add_cell(cover, geometry, cell,
                     lacking[units[0]] & lacking[units[1]] & lacking[units[2]]);
    }
    for (int unit = 0; unit < geometry->unit_count; unit++)
        for (uint32_t digits = lacking[unit]; digits; digits &= digits - 1)
            cover->needs[cover->need_count++] = unit * side + __builtin_ctz(digits);
    return true;
}

void cover_free(struct cover *cover) {
    free(cover->candidates);
    free(cover->needs);
    free(cover->members);
    free(cover->open);
}

/* Needs that must each have a slot of their own. */
struct matching {
    const uint32_t *open;
    int stride;
    uint32_t free, tried;
    uint8_t holder[SUDOKU_SIDE_MAX];
};

/* Finds the need a slot, moving others aside if it must (Kuhn, 1955). */
static bool position(struct matching *matching, int need) {
    const uint32_t open = matching->open[need * matching->stride];
    for (uint32_t slots; (slots = open & ~matching->tried);) {
        const int slot = __builtin_ctz(slots & matching->free ? slots & matching->free : slots);
        matching->tried |= 1U << slot;
        if (matching->free & 1U << slot || position(matching, matching->holder[slot])) {
            matching->free &= ~(1U << slot);
            matching->holder[slot] = need;
            return true;
        }
    }
    return false;
}

/* A need with nothing open is one that is met already. */
static bool can_seat_all(const uint32_t *open, int stride, int side) {
    struct matching matching = {open, stride, .free = UINT32_MAX};
    for (int need = 0; need < side; need++) {
        matching.tried = 0;
        if (open[need * stride] && !position(&matching, need))
            return false;
    }
    return true;
}

bool cover_is_crowded(const struct cover *cover) {
    const int side = cover->side;
    for (int unit = 0; unit < SUDOKU_UNIT_KINDS * side; unit++)
        if (!can_seat_all(&cover->open[unit * side], 1, side))
            return true;
    for (int digit = 0; digit < side; digit++)
        if (!can_seat_all(&cover->open[digit], side, side))
            return true;
    return false;
}
