/* Digits that are locked where a box meets a line. */
#include "games/sudoku/logic/technique.h"

/* A digit whose cells in the base unit all lie in the cover unit too. */
struct lock {
    int base, cover, digit;
    struct cell_list cells;
};

static void say_lock(struct step_search *search, const struct lock *lock) {
    say(search, "In %u, the %d fits only in %|C, which takes the %d of %u.", lock->base,
        lock->digit, &lock->cells, lock->digit, lock->cover);
}

static uint32_t seats_locked_out(const struct step_search *search, const struct lock *lock) {
    const uint32_t positions = search->marks->positions[lock->cover][lock->digit];
    if (set_size(positions) == lock->cells.count)
        return 0;
    return positions & ~seats_within(search->geometry, lock->cover, lock->base);
}

static bool clear_cover(struct step_search *search, const struct lock *lock) {
    draft_remove_seats(search, lock->cover, seats_locked_out(search, lock), set_of(lock->digit));
    if (!draft_offer(search, 0))
        return false;
    say_lock(search, lock);
    return true;
}

/* The direct form needs no pencil marks: the lock leaves a unit beside the base just one place. */
static bool place_beside(struct step_search *search, const struct lock *lock) {
    const struct sudoku_geometry *geometry = search->geometry;
    foreach (position, seats_locked_out(search, lock)) {
        const int crossing = geometry->units[lock->cover][position];
        const int unit = geometry->units_of[crossing][lock->base / search->side];
        const uint32_t left = search->marks->positions[unit][lock->digit] &
                              ~seats_within(geometry, unit, lock->cover);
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

typedef bool lock_use(struct step_search *search, const struct lock *lock);

static bool find_lock(struct step_search *search, int base_kind, int cover_kind, lock_use *use) {
    const int side = search->side;
    for (int base = base_kind * side; base < (base_kind + 1) * side; base++)
        for (int digit = 1; digit <= side; digit++) {
            const uint32_t positions = search->marks->positions[base][digit];
            if (!positions || set_size(positions) > search->geometry->box_width)
                continue;
            struct lock lock = {base, SUDOKU_NO_UNIT, digit,
                                cells_at(search->geometry, base, positions)};
            lock.cover = unit_holding(search->geometry, &lock.cells, cover_kind);
            if (lock.cover != SUDOKU_NO_UNIT && use(search, &lock))
                return true;
        }
    return false;
}

/* Pointing goes from a box to a line, and claiming from a line to a box. */
static bool point(struct step_search *search, lock_use *use) {
    return find_lock(search, SUDOKU_BOX, SUDOKU_ROW, use) ||
           find_lock(search, SUDOKU_BOX, SUDOKU_COLUMN, use);
}

static bool claim(struct step_search *search, lock_use *use) {
    return find_lock(search, SUDOKU_ROW, SUDOKU_BOX, use) ||
           find_lock(search, SUDOKU_COLUMN, SUDOKU_BOX, use);
}

bool find_pointing(struct step_search *search) {
    return point(search, clear_cover);
}

bool find_claiming(struct step_search *search) {
    return claim(search, clear_cover);
}

bool find_direct_pointing(struct step_search *search) {
    return point(search, place_beside);
}

bool find_direct_claiming(struct step_search *search) {
    return claim(search, place_beside);
}
