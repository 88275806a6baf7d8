/* Naked subsets, hidden subsets and fish are all the pigeonhole principle: if n items have only n
 * places between them, no other item can have those places. */
#include "games/sudoku/logic/technique.h"

/* n cells of a unit that have only n candidates between them. */
bool find_naked_subset(struct step_search *search) {
    const int size = search->technique->size;
    for (int unit = search->geometry->unit_count - 1; unit >= 0; unit--) {
        uint32_t digits[SUDOKU_SIDE_MAX];
        const uint32_t blank = unit_digits(search->candidates, unit, digits);
        for (struct combination subset = combinations(digits, blank, size, size);
             combination_next(&subset);) {
            step_remove_at(search, unit, ~subset.chosen, subset.members);
            if (!step_submit(search, 0))
                continue;
            const struct cell_list cells = cells_at(search->geometry, unit, subset.chosen);
            explain(search, "%C can hold only %D, which leaves none of those for the rest of %u.",
                    &cells, subset.members, unit);
            return true;
        }
    }
    return false;
}

static struct combination hidden_subsets(const struct step_search *search, int unit) {
    const int size = search->technique->size;
    return combinations(search->candidates->positions[unit], set_of(search->side + 1) - 2, size,
                        size);
}

static void explain_hidden(struct step_search *search, int unit, const struct combination *subset) {
    const struct cell_list cells = cells_at(search->geometry, unit, subset->members);
    explain(search,
            "In %u, the digits %D fit only in %C, which leaves no room there for other digits.",
            unit, subset->chosen, &cells);
}

/* n digits that have only n positions in a unit between them. */
bool find_hidden_subset(struct step_search *search) {
    for (int unit = search->geometry->unit_count - 1; unit >= 0; unit--)
        for (struct combination subset = hidden_subsets(search, unit); combination_next(&subset);) {
            foreach (position, subset.members)
                step_remove(search, search->geometry->units[unit][position], ~subset.chosen);
            if (step_submit(search, 0)) {
                explain_hidden(search, unit, &subset);
                return true;
            }
        }
    return false;
}

/* A hidden subset that leaves a hidden single in the same unit. */
bool find_direct_subset(struct step_search *search) {
    for (int unit = search->geometry->unit_count - 1; unit >= 0; unit--)
        for (struct combination subset = hidden_subsets(search, unit); combination_next(&subset);)
            foreach (digit, subset.usable & ~subset.chosen) {
                const uint32_t left = subset.sets[digit] & ~subset.members;
                if (!set_has_one(left))
                    continue;
                const int cell = search->geometry->units[unit][set_first(left)];
                step_place(search, cell, digit);
                step_submit(search, 0);
                explain_hidden(search, unit, &subset);
                explain(search, " Then %d fits only in %c.", digit, cell);
                return true;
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
        positions[line] = search->candidates->positions[bases + line][digit];
    struct combination fish = combinations(positions, set_of(side) - 1, size, size);
    while (combination_next(&fish)) {
        foreach (line, fish.members)
            step_remove_at(search, covers + line, ~fish.chosen, set_of(digit));
        if (!step_submit(search, 0))
            continue;
        foreach (line, fish.chosen) {
            const struct cell_list cells = cells_for_digit(search, bases + line, digit);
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
