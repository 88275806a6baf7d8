#include "games/sudoku/logic/candidates.h"

#include <string.h>

void sudoku_marks_begin(struct sudoku_marks *marks, const struct sudoku *grid) {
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
        for (int seat = 0; seat < grid->side; seat++)
            held |= set_of(grid->cells[cells[seat]]);
        for (int seat = 0; seat < grid->side; seat++) {
            marks->digits[cells[seat]] &= ~held;
            marks->seat_of[cells[seat]][kind] = seat;
        }
    }
    memset(marks->seats, 0, geometry->unit_count * sizeof marks->seats[0]);
    for (int cell = 0; cell < geometry->cell_count; cell++)
        foreach (digit, marks->digits[cell])
            for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
                marks->seats[geometry->units_of[cell][kind]][digit] |=
                    set_of(marks->seat_of[cell][kind]);
}

void sudoku_marks_remove(struct sudoku_marks *marks, int cell, int digit) {
    marks->digits[cell] &= ~set_of(digit);
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
        marks->seats[marks->geometry->units_of[cell][kind]][digit] &=
            ~set_of(marks->seat_of[cell][kind]);
}

void sudoku_marks_place(struct sudoku_marks *marks, int cell, int digit) {
    marks->grid.cells[cell] = digit;
    marks->blanks--;
    foreach (other, marks->digits[cell])
        sudoku_marks_remove(marks, cell, other);
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++) {
        const int unit = marks->geometry->units_of[cell][kind];
        foreach (seat, marks->seats[unit][digit])
            sudoku_marks_remove(marks, marks->geometry->units[unit][seat], digit);
    }
}
