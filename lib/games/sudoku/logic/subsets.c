/* Naked subsets, hidden subsets and fish are all the pigeonhole principle: if n items have only n
 * places between them, no other item can have those places. */
#include "games/sudoku/logic/technique.h"

/* n cells of a unit that have only n candidates between them. */
bool find_naked_subset(struct step_search *search) {
    const int size = search->technique->size;
    for (int unit = search->geometry->unit_count - 1; unit >= 0; unit--) {
        uint32_t digits[SUDOKU_SIDE_MAX];
        const uint32_t blank = unit_digits(search, unit, digits);
        for (struct combination subset = combinations(digits, blank, size, size);
             combination_next(&subset);) {
            step_remove_at(search, unit, ~subset.chosen, subset.members);
            if (!step_submit(search, 0))
                continue;
            const struct cell_list cells = cells_at(search, unit, subset.chosen);
            explain(search, "%C can hold only %D, which leaves none of those for the rest of %u.",
                    &cells, subset.members, unit);
            return true;
        }
    }
    return false;
}

/* The direct variant: the subset leaves a hidden single in the same unit.  */
static void place_hidden_single(struct step_search *search, int unit,
                                const struct combination *subset) {
    foreach (digit, subset->usable & ~subset->chosen) {
        const uint32_t left = subset->sets[digit] & ~subset->members;
        if (set_has_one(left)) {
            step_place(search, search->units[unit][set_first(left)], digit);
            return;
        }
    }
}

/* n digits that have only n positions in a unit between them. */
bool find_hidden_subset(struct step_search *search) {
    const int size = search->technique->size;
    const uint32_t digits = set_of(search->side + 1) - 2;
    for (int unit = search->geometry->unit_count - 1; unit >= 0; unit--) {
        struct combination subset = combinations(search->positions[unit], digits, size, size);
        while (combination_next(&subset)) {
            if (search->technique->is_direct)
                place_hidden_single(search, unit, &subset);
            else
                foreach (position, subset.members)
                    step_remove(search, search->units[unit][position], ~subset.chosen);
            if (!step_submit(search, 0))
                continue;
            const struct cell_list cells = cells_at(search, unit, subset.members);
            const struct sudoku_candidate placed = search->best->placed;
            explain(search, "In %u, the digits %D fit only in %C,", unit, subset.chosen, &cells);
            explain(search, " which leaves no room there for other digits.");
            if (placed.digit)
                explain(search, " Then %d fits only in %c.", placed.digit, placed.cell);
            return true;
        }
    }
    return false;
}

/* n base lines in which the candidates for a digit lie in only n cover lines. */
static bool find_fish_in(struct step_search *search, int kind, int digit) {
    const int side = search->side, size = search->technique->size;
    const int bases = kind * side;
    const int covers = (kind == SUDOKU_ROW ? SUDOKU_COLUMN : SUDOKU_ROW) * side;
    uint32_t positions[SUDOKU_SIDE_MAX];
    for (int line = 0; line < side; line++)
        positions[line] = search->positions[bases + line][digit];
    struct combination fish = combinations(positions, set_of(side) - 1, size, size);
    while (combination_next(&fish)) {
        foreach (line, fish.members)
            step_remove_at(search, covers + line, ~fish.chosen, set_of(digit));
        if (!step_submit(search, 0))
            continue;
        foreach (line, fish.chosen) {
            const struct cell_list cells = cells_at(search, bases + line, positions[line]);
            if (line == set_first(fish.chosen))
                explain(search, "In %u, the %d fits only in %|C", bases + line, digit, &cells);
            else
                explain(search, "; in %u, only in %|C", bases + line, &cells);
        }
        explain(search, ". These cells lie in just %n %s, and must take the %d of each.", size,
                kind == SUDOKU_ROW ? "columns" : "rows", digit);
        return true;
    }
    return false;
}

bool find_fish(struct step_search *search) {
    for (int digit = 1; digit <= search->side; digit++)
        if (find_fish_in(search, SUDOKU_ROW, digit) || find_fish_in(search, SUDOKU_COLUMN, digit))
            return true;
    return false;
}
