#include "games/sudoku/logic/candidates.h"

#include <string.h>

void sudoku_candidates_init(struct sudoku_candidates *marks, const struct sudoku *grid) {
    const struct sudoku_geometry *geometry = sudoku_geometry(grid->side);
    marks->grid = *grid;
    marks->geometry = geometry;
    marks->blanks = 0;
    for (int cell = 0; cell < geometry->cell_count; cell++) {
        const bool blank = grid->cells[cell] == SUDOKU_BLANK;
        marks->digits[cell] = blank ? set_of(grid->side + 1) - 2 : 0;
        marks->blanks += blank;
    }
    for (int unit = 0; unit < geometry->unit_count; unit++) {
        const uint16_t *cells = geometry->units[unit];
        const int kind = unit / grid->side;
        uint32_t held = 0;
        for (int position = 0; position < grid->side; position++)
            held |= set_of(grid->cells[cells[position]]);
        for (int position = 0; position < grid->side; position++) {
            marks->digits[cells[position]] &= ~held;
            marks->position_of[cells[position]][kind] = position;
        }
    }
    memset(marks->positions, 0, geometry->unit_count * sizeof marks->positions[0]);
    for (int cell = 0; cell < geometry->cell_count; cell++)
        foreach (digit, marks->digits[cell])
            for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
                marks->positions[geometry->units_of[cell][kind]][digit] |=
                    set_of(marks->position_of[cell][kind]);
}

void sudoku_candidates_remove(struct sudoku_candidates *marks, int cell, int digit) {
    marks->digits[cell] &= ~set_of(digit);
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
        marks->positions[marks->geometry->units_of[cell][kind]][digit] &=
            ~set_of(marks->position_of[cell][kind]);
}

void sudoku_candidates_place(struct sudoku_candidates *marks, int cell, int digit) {
    marks->grid.cells[cell] = digit;
    marks->blanks--;
    foreach (other, marks->digits[cell])
        sudoku_candidates_remove(marks, cell, other);
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++) {
        const int unit = marks->geometry->units_of[cell][kind];
        foreach (position, marks->positions[unit][digit])
            sudoku_candidates_remove(marks, marks->geometry->units[unit][position], digit);
    }
}
