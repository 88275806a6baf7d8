#include "games/sudoku/logic/candidates.h"

#include <string.h>

void sudoku_candidates_init(struct sudoku_candidates *candidates, const struct sudoku *grid) {
    const struct sudoku_geometry *geometry = sudoku_geometry(grid->side);
    candidates->grid = *grid;
    candidates->geometry = geometry;
    candidates->blanks = 0;
    for (int cell = 0; cell < geometry->cell_count; cell++) {
        const bool blank = grid->cells[cell] == SUDOKU_BLANK;
        candidates->digits[cell] = blank ? set_of(grid->side + 1) - 2 : 0;
        candidates->blanks += blank;
    }
    for (int unit = 0; unit < geometry->unit_count; unit++) {
        const uint16_t *cells = geometry->units[unit];
        const int kind = unit / grid->side;
        uint32_t held = 0;
        for (int position = 0; position < grid->side; position++)
            held |= set_of(grid->cells[cells[position]]);
        for (int position = 0; position < grid->side; position++) {
            candidates->digits[cells[position]] &= ~held;
            candidates->position_of[cells[position]][kind] = position;
        }
    }
    memset(candidates->positions, 0, geometry->unit_count * sizeof candidates->positions[0]);
    for (int cell = 0; cell < geometry->cell_count; cell++)
        foreach (digit, candidates->digits[cell])
            for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
                candidates->positions[geometry->units_of[cell][kind]][digit] |=
                    set_of(candidates->position_of[cell][kind]);
}

void sudoku_candidates_remove(struct sudoku_candidates *candidates, int cell, int digit) {
    candidates->digits[cell] &= ~set_of(digit);
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
        candidates->positions[candidates->geometry->units_of[cell][kind]][digit] &=
            ~set_of(candidates->position_of[cell][kind]);
}

void sudoku_candidates_place(struct sudoku_candidates *candidates, int cell, int digit) {
    candidates->grid.cells[cell] = digit;
    candidates->blanks--;
    foreach (other, candidates->digits[cell])
        sudoku_candidates_remove(candidates, cell, other);
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++) {
        const int unit = candidates->geometry->units_of[cell][kind];
        foreach (position, candidates->positions[unit][digit])
            sudoku_candidates_remove(candidates, candidates->geometry->units[unit][position],
                                     digit);
    }
}
