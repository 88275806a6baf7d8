/* Singles: a cell with one candidate left, or a digit with one position left in a unit. */
#include "games/sudoku/logic/technique.h"

/* Boxes come first, because people look there first. */
static const int kinds[] = {SUDOKU_BOX, SUDOKU_ROW, SUDOKU_COLUMN};

static bool is_last_blank(const struct step_search *search, int unit, int cell) {
    for (int i = 0; i < search->side; i++)
        if (search->units[unit][i] != cell && search->digits[search->units[unit][i]])
            return false;
    return true;
}

bool find_last_digit(struct step_search *search) {
    for (int cell = 0; cell < search->geometry->cell_count; cell++) {
        if (!set_has_one(search->digits[cell]))
            continue;
        for (int i = 0; i < SUDOKU_UNIT_KINDS; i++) {
            const int unit = search->geometry->units_of[cell][kinds[i]];
            const int digit = set_first(search->digits[cell]);
            if (!is_last_blank(search, unit, cell))
                continue;
            step_place(search, cell, digit);
            step_submit(search, 0);
            explain(search, "%c is the last blank in %u, which lacks %d.", cell, unit, digit);
            return true;
        }
    }
    return false;
}

bool find_hidden_single(struct step_search *search) {
    enum { LINE_EXTRA = 3 };
    const int side = search->side;
    for (int i = 0; i < SUDOKU_UNIT_KINDS; i++)
        for (int unit = kinds[i] * side; unit < (kinds[i] + 1) * side; unit++)
            for (int digit = 1; digit <= side; digit++) {
                const uint32_t positions = search->positions[unit][digit];
                if (!set_has_one(positions))
                    continue;
                const int cell = search->units[unit][set_first(positions)];
                step_place(search, cell, digit);
                step_submit(search, kinds[i] == SUDOKU_BOX ? 0 : LINE_EXTRA);
                explain(search, "In %u, the %d fits only in %c.", unit, digit, cell);
                return true;
            }
    return false;
}

bool find_naked_single(struct step_search *search) {
    for (int cell = 0; cell < search->geometry->cell_count; cell++) {
        if (!set_has_one(search->digits[cell]))
            continue;
        const int digit = set_first(search->digits[cell]);
        step_place(search, cell, digit);
        step_submit(search, 0);
        explain(search, "Every digit but %d is ruled out of %c.", digit, cell);
        return true;
    }
    return false;
}
