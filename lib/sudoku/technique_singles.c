/* Singles, and digits that are locked where a box meets a line. */
#include "sudoku/technique.h"

/* Boxes first: that is where people look first. */
static const int kinds[] = {SUDOKU_BOX, SUDOKU_ROW, SUDOKU_COLUMN};

static bool is_last_blank(const struct sudoku_search *search, int unit, int seat) {
    for (int other = 0; other < search->side; other++)
        if (other != seat && !search->marks->grid.cells[search->geometry->units[unit][other]])
            return false;
    return true;
}

bool find_last_digit(struct sudoku_search *search) {
    const struct sudoku_marks *marks = search->marks;
    for (int cell = 0; cell < search->geometry->cell_count; cell++) {
        if (!set_has_one(marks->digits[cell]))
            continue;
        for (int i = 0; i < SUDOKU_UNIT_KINDS; i++) {
            const int unit = search->geometry->units_of[cell][kinds[i]];
            const int digit = set_first(marks->digits[cell]);
            if (!is_last_blank(search, unit, marks->seat_of[cell][kinds[i]]))
                continue;
            draft_place(search, cell, digit);
            draft_offer(search, 0);
            say(search, "%c is the last blank in %u, which lacks %d.", cell, unit, digit);
            return true;
        }
    }
    return false;
}

bool find_hidden_single(struct sudoku_search *search) {
    enum { IN_A_LINE = 3 };
    const int side = search->side;
    for (int i = 0; i < SUDOKU_UNIT_KINDS; i++)
        for (int unit = kinds[i] * side; unit < (kinds[i] + 1) * side; unit++)
            for (int digit = 1; digit <= side; digit++) {
                const uint32_t seats = search->marks->seats[unit][digit];
                if (!set_has_one(seats))
                    continue;
                const int cell = search->geometry->units[unit][set_first(seats)];
                draft_place(search, cell, digit);
                draft_offer(search, kinds[i] == SUDOKU_BOX ? 0 : IN_A_LINE);
                say(search, "In %u, the %d fits only in %c.", unit, digit, cell);
                return true;
            }
    return false;
}

bool find_naked_single(struct sudoku_search *search) {
    for (int cell = 0; cell < search->geometry->cell_count; cell++) {
        if (!set_has_one(search->marks->digits[cell]))
            continue;
        const int digit = set_first(search->marks->digits[cell]);
        draft_place(search, cell, digit);
        draft_offer(search, 0);
        say(search, "Every digit but %d is ruled out of %c.", digit, cell);
        return true;
    }
    return false;
}

/* A digit whose cells in the base unit all lie in the cover unit too. */
struct lock {
    int base, cover, digit;
    struct cell_list cells;
};

static void say_lock(struct sudoku_search *search, const struct lock *lock) {
    say(search, "In %u, the %d fits only in %|C, which takes the %d of %u.", lock->base,
        lock->digit, &lock->cells, lock->digit, lock->cover);
}

static uint32_t seats_locked_out(const struct sudoku_search *search, const struct lock *lock) {
    const uint32_t seats = search->marks->seats[lock->cover][lock->digit];
    if (set_size(seats) == lock->cells.count)
        return 0;
    return seats & ~seats_within(search->geometry, lock->cover, lock->base);
}

static bool clear_cover(struct sudoku_search *search, const struct lock *lock) {
    draft_remove_seats(search, lock->cover, seats_locked_out(search, lock), set_of(lock->digit));
    if (!draft_offer(search, 0))
        return false;
    say_lock(search, lock);
    return true;
}

/* The direct form needs no pencil marks: the lock leaves a unit beside the base just one place. */
static bool place_beside(struct sudoku_search *search, const struct lock *lock) {
    const struct sudoku_geometry *geometry = search->geometry;
    foreach (seat, seats_locked_out(search, lock)) {
        const int crossing = geometry->units[lock->cover][seat];
        const int unit = geometry->units_of[crossing][lock->base / search->side];
        const uint32_t left =
            search->marks->seats[unit][lock->digit] & ~seats_within(geometry, unit, lock->cover);
        if (!set_has_one(left))
            continue;
        const int cell = geometry->units[unit][set_first(left)];
        draft_place(search, cell, lock->digit);
        draft_offer(search, 0);
        say_lock(search, lock);
        say(search, " Then in %u it fits only in %c.", unit, cell);
        return true;
    }
    return false;
}

static bool find_lock(struct sudoku_search *search, int base_kind, int cover_kind,
                      bool (*use)(struct sudoku_search *, const struct lock *)) {
    const int side = search->side;
    for (int base = base_kind * side; base < (base_kind + 1) * side; base++)
        for (int digit = 1; digit <= side; digit++) {
            const uint32_t seats = search->marks->seats[base][digit];
            if (!seats || set_size(seats) > search->geometry->box_width)
                continue;
            struct lock lock = {base, NO_UNIT, digit, cells_at(search->geometry, base, seats)};
            lock.cover = unit_holding(search->geometry, &lock.cells, cover_kind);
            if (lock.cover != NO_UNIT && use(search, &lock))
                return true;
        }
    return false;
}

bool find_pointing(struct sudoku_search *search) {
    return find_lock(search, SUDOKU_BOX, SUDOKU_ROW, clear_cover) ||
           find_lock(search, SUDOKU_BOX, SUDOKU_COLUMN, clear_cover);
}

bool find_claiming(struct sudoku_search *search) {
    return find_lock(search, SUDOKU_ROW, SUDOKU_BOX, clear_cover) ||
           find_lock(search, SUDOKU_COLUMN, SUDOKU_BOX, clear_cover);
}

bool find_direct_pointing(struct sudoku_search *search) {
    return find_lock(search, SUDOKU_BOX, SUDOKU_ROW, place_beside) ||
           find_lock(search, SUDOKU_BOX, SUDOKU_COLUMN, place_beside);
}

bool find_direct_claiming(struct sudoku_search *search) {
    return find_lock(search, SUDOKU_ROW, SUDOKU_BOX, place_beside) ||
           find_lock(search, SUDOKU_COLUMN, SUDOKU_BOX, place_beside);
}
