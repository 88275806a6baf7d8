/* Short chains of one digit: skyscrapers, kites, empty rectangles and their longer kin.
 * A link is a unit whose places for the digit fall in two groups: if not in one, it is in the
 * other. Links join where one's far group shares a unit with the next one's near group. */
#include "sudoku/technique.h"

enum { LINKS_MAX = 256, CHAIN_MAX = 4, GROUPED_EXTRA = 3 };

struct group {
    struct cell_list cells;
    int units[SUDOKU_UNIT_KINDS]; /* that hold all of it; NO_UNIT for a kind where none does */
};

struct link {
    int unit;
    struct group near, far;
};

struct linking {
    struct sudoku_search *search;
    int digit, link_count;
    struct link links[LINKS_MAX];
    const struct link *chain[CHAIN_MAX];
};

/* False unless the cells lie in some second unit. */
static bool make_group(const struct sudoku_geometry *geometry, int unit, uint32_t seats,
                       struct group *group) {
    int holding = 0;
    group->cells = cells_at(geometry, unit, seats);
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++) {
        group->units[kind] = unit_holding(geometry, &group->cells, kind);
        holding += group->units[kind] != NO_UNIT;
    }
    return holding > 1;
}

static void add_link(struct linking *linking, int unit, uint32_t near, uint32_t far) {
    const struct sudoku_geometry *geometry = linking->search->geometry;
    if (!far || linking->link_count == LINKS_MAX)
        return;
    struct link *link = &linking->links[linking->link_count];
    link->unit = unit;
    linking->link_count += make_group(geometry, unit, far, &link->far) &&
                           make_group(geometry, unit, near, &link->near);
}

/* The near group is all the places that lie in one crossing unit. */
static void add_links(struct linking *linking, int unit) {
    const struct sudoku_geometry *geometry = linking->search->geometry;
    const uint32_t seats = linking->search->marks->seats[unit][linking->digit];
    if (set_size(seats) == 2) {
        foreach (seat, seats)
            add_link(linking, unit, set_of(seat), seats ^ set_of(seat));
        return;
    }
    const bool in_box = unit / geometry->side == SUDOKU_BOX;
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
        for (uint32_t left = seats, near; left && in_box != (kind == SUDOKU_BOX); left &= ~near) {
            const int crossing = geometry->units_of[geometry->units[unit][set_first(left)]][kind];
            near = seats & seats_within(geometry, unit, crossing);
            add_link(linking, unit, near, seats ^ near);
        }
}

static bool groups_see(const struct sudoku_geometry *geometry, const struct group *a,
                       const struct group *b) {
    bool shared = false;
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
        shared |= a->units[kind] != NO_UNIT && a->units[kind] == b->units[kind];
    for (int i = 0; shared && i < a->cells.count; i++)
        shared = sees_all(geometry, a->cells.cells[i], &b->cells);
    return shared;
}

/* Parallel lines are the easiest to see, and groups of several cells the hardest. */
static int chain_extra(const struct linking *linking, int length) {
    uint32_t kinds = 0;
    for (int i = 0; i < length; i++) {
        const struct link *link = linking->chain[i];
        if (link->near.cells.count + link->far.cells.count > 2)
            return GROUPED_EXTRA;
        kinds |= set_of(link->unit / linking->search->side);
    }
    return set_has(kinds, SUDOKU_BOX) +
           (set_has(kinds, SUDOKU_ROW) && set_has(kinds, SUDOKU_COLUMN));
}

static void use_chain(struct linking *linking, int length) {
    struct sudoku_search *search = linking->search;
    const struct cell_list *first = &linking->chain[0]->near.cells;
    const struct cell_list *last = &linking->chain[length - 1]->far.cells;
    struct cell_list ends = *first;
    for (int i = 0; i < last->count; i++)
        list_add(&ends, last->cells[i]);
    draft_remove_seen(search, &ends, linking->digit);
    if (!draft_offer(search, chain_extra(linking, length)))
        return;
    for (int i = 0; i < length; i++) {
        const struct link *link = linking->chain[i];
        if (i == 0)
            say(search, "If %d is not in %|C", linking->digit, first);
        else
            say(search, "; then it is not in %|C", &link->near.cells);
        say(search, ", %s%u has it in %|C", i ? "so " : "", link->unit, &link->far.cells);
    }
    say(search, ". Either way, %|C is %d.", &ends, linking->digit);
}

static bool may_follow(const struct linking *linking, int length, const struct link *next) {
    for (int i = 0; i < length; i++)
        if (linking->chain[i]->unit == next->unit)
            return false;
    return length == 0 ||
           groups_see(linking->search->geometry, &linking->chain[length - 1]->far, &next->near);
}

static void extend_chain(struct linking *linking, int length) {
    if (length == linking->search->technique->size) {
        use_chain(linking, length);
        return;
    }
    for (int i = 0; i < linking->link_count; i++)
        if (may_follow(linking, length, &linking->links[i])) {
            linking->chain[length] = &linking->links[i];
            extend_chain(linking, length + 1);
        }
}

bool find_linked_units(struct sudoku_search *search) {
    struct linking linking;
    linking.search = search;
    for (linking.digit = 1; linking.digit <= search->side; linking.digit++) {
        linking.link_count = 0;
        for (int unit = 0; unit < search->geometry->unit_count; unit++)
            add_links(&linking, unit);
        extend_chain(&linking, 0);
    }
    return search->found;
}
