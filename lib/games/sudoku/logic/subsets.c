/* Subsets and fish are one idea seen three ways: if n things have just n places between them,
 * nothing else can have those places. */
#include "games/sudoku/logic/technique.h"

/* n cells of a unit that have n digits between them. */
bool find_naked_subset(struct step_search *search) {
    const int size = search->technique->size;
    for (int unit = search->geometry->unit_count - 1; unit >= 0; unit--) {
        uint32_t digits[SUDOKU_SIDE_MAX];
        const uint32_t blank = unit_digits(search->marks, unit, digits);
        for (struct choice subset = {digits, blank, size, size}; next_choice(&subset);) {
            draft_remove_seats(search, unit, ~subset.chosen, subset.members);
            if (!draft_offer(search, 0))
                continue;
            const struct cell_list cells = cells_at(search->geometry, unit, subset.chosen);
            say(search, "%C can hold only %D, which leaves none of those for the rest of %u.",
                &cells, subset.members, unit);
            return true;
        }
    }
    return false;
}

static struct choice hidden_subsets(const struct step_search *search, int unit) {
    const int size = search->technique->size;
    return (struct choice){search->marks->positions[unit], set_of(search->side + 1) - 2, size,
                           size};
}

static void say_hidden(struct step_search *search, int unit, const struct choice *subset) {
    const struct cell_list cells = cells_at(search->geometry, unit, subset->members);
    say(search, "In %u, the digits %D fit only in %C, which leaves no room there for other digits.",
        unit, subset->chosen, &cells);
}

/* n digits that have n cells of a unit between them. */
bool find_hidden_subset(struct step_search *search) {
    for (int unit = search->geometry->unit_count - 1; unit >= 0; unit--)
        for (struct choice subset = hidden_subsets(search, unit); next_choice(&subset);) {
            foreach (position, subset.members)
                draft_remove(search, search->geometry->units[unit][position], ~subset.chosen);
            if (draft_offer(search, 0)) {
                say_hidden(search, unit, &subset);
                return true;
            }
        }
    return false;
}

/* A hidden subset that leaves another digit just one place in the same unit. */
bool find_direct_subset(struct step_search *search) {
    for (int unit = search->geometry->unit_count - 1; unit >= 0; unit--)
        for (struct choice subset = hidden_subsets(search, unit); next_choice(&subset);)
            foreach (digit, subset.usable & ~subset.chosen) {
                const uint32_t left = subset.sets[digit] & ~subset.members;
                if (!set_has_one(left))
                    continue;
                const int cell = search->geometry->units[unit][set_first(left)];
                draft_place(search, cell, digit);
                draft_offer(search, 0);
                say_hidden(search, unit, &subset);
                say(search, " Then %d fits only in %c.", digit, cell);
                return true;
            }
    return false;
}

/* n lines in which a digit has n crossing lines between them. */
static bool find_fish_in(struct step_search *search, int kind, int digit) {
    const int side = search->side, size = search->technique->size;
    const int bases = kind * side,
              covers = (kind == SUDOKU_ROW ? SUDOKU_COLUMN : SUDOKU_ROW) * side;
    uint32_t positions[SUDOKU_SIDE_MAX];
    for (int line = 0; line < side; line++)
        positions[line] = search->marks->positions[bases + line][digit];
    for (struct choice fish = {positions, set_of(side) - 1, size, size}; next_choice(&fish);) {
        foreach (line, fish.members)
            draft_remove_seats(search, covers + line, ~fish.chosen, set_of(digit));
        if (!draft_offer(search, 0))
            continue;
        foreach (line, fish.chosen) {
            const struct cell_list cells =
                cells_at(search->geometry, bases + line, positions[line]);
            if (line == set_first(fish.chosen))
                say(search, "In %u, the %d fits only in %|C", bases + line, digit, &cells);
            else
                say(search, "; in %u, only in %|C", bases + line, &cells);
        }
        say(search, ". These cells lie in just %n %s, and must take the %d of each.", size,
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
