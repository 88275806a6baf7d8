/* Locked candidates: a digit confined to the intersection of a box and a line. */
#include "games/sudoku/logic/technique.h"

/* A digit whose candidates in the base unit all lie in the cover unit too. */
struct lock {
    int base, cover, digit;
    struct cell_list cells;
};

static void explain_lock(struct step_search *search, const struct lock *lock) {
    explain(search, "In %u, the %d fits only in %|C, which takes the %d of %u.", lock->base,
            lock->digit, &lock->cells, lock->digit, lock->cover);
}

static uint32_t excluded_positions(const struct step_search *search, const struct lock *lock) {
    const uint32_t positions = search->positions[lock->cover][lock->digit];
    if (set_size(positions) == lock->cells.count)
        return 0;
    return positions & ~unit_overlap(search->geometry, lock->cover, lock->base);
}

static bool remove_from_cover(struct step_search *search, const struct lock *lock) {
    step_remove_at(search, lock->cover, excluded_positions(search, lock), set_of(lock->digit));
    if (!step_submit(search, 0))
        return false;
    explain_lock(search, lock);
    return true;
}

/* The direct variant needs no pencil marks: it leaves a hidden single in a unit beside the base. */
static bool place_hidden_single(struct step_search *search, const struct lock *lock) {
    const struct sudoku_geometry *geometry = search->geometry;
    foreach (position, excluded_positions(search, lock)) {
        const int crossing = geometry->units[lock->cover][position];
        const int unit = geometry->units_of[crossing][lock->base / search->side];
        const uint32_t left =
            search->positions[unit][lock->digit] & ~unit_overlap(geometry, unit, lock->cover);
        if (!set_has_one(left))
            continue;
        const int cell = geometry->units[unit][set_first(left)];
        step_place(search, cell, lock->digit);
        step_submit(search, 0);
        explain_lock(search, lock);
        explain(search, " Then in %u it fits only in %c.", unit, cell);
        return true;
    }
    return false;
}

static bool find_lock(struct step_search *search, int base_kind, int cover_kind) {
    const int side = search->side;
    for (int base = base_kind * side; base < (base_kind + 1) * side; base++)
        for (int digit = 1; digit <= side; digit++) {
            const uint32_t positions = search->positions[base][digit];
            if (!positions || set_size(positions) > search->geometry->box_width)
                continue;
            struct lock lock = {
                .base = base, .digit = digit, .cells = cells_at(search, base, positions)};
            lock.cover = common_unit(search->geometry, &lock.cells, cover_kind);
            if (lock.cover == SUDOKU_NO_UNIT)
                continue;
            if (search->technique->is_direct ? place_hidden_single(search, &lock)
                                             : remove_from_cover(search, &lock))
                return true;
        }
    return false;
}

/* Pointing goes from a box to a line, and claiming from a line to a box. */
bool find_pointing(struct step_search *search) {
    return find_lock(search, SUDOKU_BOX, SUDOKU_ROW) ||
           find_lock(search, SUDOKU_BOX, SUDOKU_COLUMN);
}

bool find_claiming(struct step_search *search) {
    return find_lock(search, SUDOKU_ROW, SUDOKU_BOX) ||
           find_lock(search, SUDOKU_COLUMN, SUDOKU_BOX);
}
