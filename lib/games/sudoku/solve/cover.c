#include "games/sudoku/solve/cover.h"

#include <stdlib.h>

#include "base/memory.h"

/* A unit's constraints are numbered unit * side + digit - 1. The cells' come after them all. */
static int cell_constraint(const struct sudoku_geometry *geometry, int cell) {
    return geometry->unit_count * geometry->side + cell;
}

/* Finds the digits that each unit lacks, with bit 0 for 1. False if the givens clash. */
static bool find_lacking(const struct sudoku *puzzle, uint32_t lacking[SUDOKU_UNITS_MAX]) {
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
    const int side = cover->side;
    const uint8_t *units = geometry->units_of[cell], *at = geometry->position_of[cell];
    cover->constraints[cover->constraint_count++] = cell_constraint(geometry, cell);
    foreach (bit, digits) {
        const int index = cover->candidate_count++;
        const struct cover_candidate candidate = {
            .cell = cell,
            .digit = bit + 1,
            .constraints = {units[SUDOKU_ROW] * side + bit, units[SUDOKU_COLUMN] * side + bit,
                            units[SUDOKU_BOX] * side + bit, cell_constraint(geometry, cell)},
            .slots = {at[SUDOKU_ROW], at[SUDOKU_COLUMN], at[SUDOKU_BOX], bit}};
        cover->candidates[index] = candidate;
        for (int kind = 0; kind < COVER_KINDS; kind++)
            cover->members[candidate.constraints[kind] * side + candidate.slots[kind]] = index;
        cover_toggle(cover, index);
    }
}

bool cover_init(struct cover *cover, const struct sudoku *puzzle) {
    const struct sudoku_geometry *geometry = sudoku_geometry(puzzle->side);
    const int side = puzzle->side, total = COVER_KINDS * geometry->cell_count;
    uint32_t lacking[SUDOKU_UNITS_MAX] = {0};
    if (!find_lacking(puzzle, lacking))
        return false;
    const int blanks = sudoku_blank_count(puzzle);
    *cover = (struct cover){.side = side,
                            .candidates = allocate(blanks * side + 1, sizeof *cover->candidates),
                            .constraints = allocate(total, sizeof *cover->constraints),
                            .blank_count = blanks,
                            .members = allocate(total * side, sizeof *cover->members),
                            .open = allocate(total, sizeof *cover->open)};
    for (int cell = 0; cell < geometry->cell_count; cell++) {
        const uint8_t *units = geometry->units_of[cell];
        if (puzzle->cells[cell] == SUDOKU_BLANK)
            add_cell(cover, geometry, cell,
                     lacking[units[0]] & lacking[units[1]] & lacking[units[2]] &
                         ~(sudoku_ruled_out(puzzle, cell) >> 1));
    }
    for (int unit = 0; unit < geometry->unit_count; unit++)
        foreach (bit, lacking[unit])
            cover->constraints[cover->constraint_count++] = unit * side + bit;
    return true;
}

void cover_free(struct cover *cover) {
    free(cover->candidates);
    free(cover->constraints);
    free(cover->members);
    free(cover->open);
}

/* A bipartite matching of constraints to slots. */
struct matching {
    const uint32_t *open;
    int stride;
    uint32_t free, visited;
    uint8_t owner[SUDOKU_SIDE_MAX];
};

/* Matches a constraint by searching for an augmenting path (Kuhn, 1955). */
static bool augment(struct matching *matching, int constraint) {
    const uint32_t open = matching->open[constraint * matching->stride];
    for (uint32_t slots; (slots = open & ~matching->visited);) {
        const int slot = __builtin_ctz(slots & matching->free ? slots & matching->free : slots);
        matching->visited |= 1U << slot;
        if (matching->free & 1U << slot || augment(matching, matching->owner[slot])) {
            matching->free &= ~(1U << slot);
            matching->owner[slot] = constraint;
            return true;
        }
    }
    return false;
}

/* Constraints with no open slot are already satisfied, and are skipped. */
static bool has_matching(const uint32_t *open, int stride, int side) {
    struct matching matching = {.open = open, .stride = stride, .free = UINT32_MAX};
    for (int constraint = 0; constraint < side; constraint++) {
        matching.visited = 0;
        if (open[constraint * stride] && !augment(&matching, constraint))
            return false;
    }
    return true;
}

bool cover_has_matchings(const struct cover *cover) {
    const int side = cover->side;
    for (int unit = 0; unit < SUDOKU_UNIT_KINDS * side; unit++)
        if (!has_matching(&cover->open[unit * side], 1, side))
            return false;
    for (int digit = 0; digit < side; digit++)
        if (!has_matching(&cover->open[digit], side, side))
            return false;
    return true;
}
