/* Short chains of one digit: skyscrapers, kites, empty rectangles and their longer kin.
 * A link is a unit whose places for the digit fall in two groups: if not in one, it is in the
 * other. Links join where one's far group sees all of the next one's near group. */
#include <string.h>

#include "games/sudoku/logic/technique.h"

enum { LINKS_MAX = 256, FOLLOWERS_MAX = 32, CHAIN_MAX = 4, GROUPED_EXTRA = 3 };

struct group {
    struct cell_list cells;
    uint32_t seen[SUDOKU_SIDE_MAX]; /* by row: the digit's places that see the whole group */
};

struct link {
    int unit;
    struct group near, far;
    int follower_count;
    uint8_t followers[FOLLOWERS_MAX]; /* the links that it joins */
};

struct linking {
    struct step_search *search;
    int digit, link_count;
    struct link links[LINKS_MAX];
    const struct link *chain[CHAIN_MAX];
    bool barren[CHAIN_MAX][LINKS_MAX]; /* from this start, the link at that place led nowhere */
};

/* False if no place sees the group, which is then of no use. */
static bool make_group(const struct linking *linking, int unit, uint32_t positions,
                       struct group *group) {
    const struct sudoku_geometry *geometry = linking->search->geometry;
    const int side = geometry->side, width = geometry->box_width, height = geometry->box_height;
    uint32_t any = 0;
    group->cells = cells_at(geometry, unit, positions);
    for (int row = 0; row < side; row++)
        group->seen[row] = linking->search->marks->positions[row][linking->digit];
    for (int i = 0; i < group->cells.count; i++) {
        const int row = group->cells.cells[i] / side, column = group->cells.cells[i] % side;
        const int top = row - row % height;
        const uint32_t box = (set_of(width) - 1) << (column - column % width);
        any = 0;
        for (int other = 0; other < side; other++) {
            const bool in_band = other >= top && other < top + height;
            group->seen[other] &= other == row ? ~set_of(column) : in_band ? box : set_of(column);
            any |= group->seen[other];
        }
    }
    return any;
}

static void add_link(struct linking *linking, int unit, uint32_t near, uint32_t far) {
    if (linking->link_count == LINKS_MAX)
        return;
    struct link *link = &linking->links[linking->link_count];
    link->unit = unit;
    linking->link_count +=
        make_group(linking, unit, far, &link->far) && make_group(linking, unit, near, &link->near);
}

/* Whether the seats of a unit all lie in some other unit. */
static bool lies_across(const struct sudoku_geometry *geometry, int unit, uint32_t positions) {
    const struct cell_list cells = cells_at(geometry, unit, positions);
    int holding = 0;
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
        holding += unit_holding(geometry, &cells, kind) != SUDOKU_NO_UNIT;
    return holding > 1;
}

/* The near group is all the places that lie in one crossing unit, and the far group in another. */
static void add_links(struct linking *linking, int unit) {
    const struct sudoku_geometry *geometry = linking->search->geometry;
    const uint32_t positions = linking->search->marks->positions[unit][linking->digit];
    if (set_size(positions) == 2) {
        foreach (position, positions)
            add_link(linking, unit, set_of(position), positions ^ set_of(position));
        return;
    }
    const bool in_box = unit / geometry->side == SUDOKU_BOX;
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
        for (uint32_t left = positions, near; left && in_box != (kind == SUDOKU_BOX);
             left &= ~near) {
            const int crossing = geometry->units_of[geometry->units[unit][set_first(left)]][kind];
            near = positions & seats_within(geometry, unit, crossing);
            if (near != positions && lies_across(geometry, unit, positions ^ near))
                add_link(linking, unit, near, positions ^ near);
        }
}

static bool sees_group(const struct sudoku_candidates *marks, const struct group *from,
                       const struct group *to) {
    for (int i = 0; i < to->cells.count; i++) {
        const int cell = to->cells.cells[i], row = marks->geometry->units_of[cell][SUDOKU_ROW];
        if (!set_has(from->seen[row], marks->position_of[cell][SUDOKU_ROW]))
            return false;
    }
    return true;
}

static void join_links(struct linking *linking) {
    for (struct link *link = linking->links; link < linking->links + linking->link_count; link++) {
        link->follower_count = 0;
        for (int i = 0; i < linking->link_count && link->follower_count < FOLLOWERS_MAX; i++)
            if (link->unit != linking->links[i].unit &&
                sees_group(linking->search->marks, &link->far, &linking->links[i].near))
                link->followers[link->follower_count++] = i;
    }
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

static void say_chain(const struct linking *linking, int length) {
    struct step_search *search = linking->search;
    const struct link *first = linking->chain[0], *last = linking->chain[length - 1];
    say(search, "If %d is not in %|C, %u has it in %|C", linking->digit, &first->near.cells,
        first->unit, &first->far.cells);
    for (int i = 1; i < length; i++)
        say(search, "; then it is not in %|C, so %u has it in %|C", &linking->chain[i]->near.cells,
            linking->chain[i]->unit, &linking->chain[i]->far.cells);
    say(search, ". Either way, it is in %|C or in %|C.", &first->near.cells, &last->far.cells);
}

/* Removes the digit from cells that see both ends. Returns whether there are any. */
static bool use_chain(const struct linking *linking, int length) {
    struct step_search *search = linking->search;
    const uint32_t *first = linking->chain[0]->near.seen;
    const uint32_t *last = linking->chain[length - 1]->far.seen;
    for (int row = 0; row < search->side; row++)
        foreach (column, first[row] & last[row])
            draft_remove(search, row * search->side + column, set_of(linking->digit));
    if (search->draft.removed_count == 0)
        return false;
    if (draft_offer(search, chain_extra(linking, length)))
        say_chain(linking, length);
    return true;
}

/* Puts a link at a place in the chain. Returns whether any way on from it removes anything. */
static bool extend_chain(struct linking *linking, int place, int index) {
    const struct link *link = linking->chain[place] = &linking->links[index];
    bool fruitful = false;
    if (linking->barren[place][index])
        return false;
    if (place + 1 == linking->search->technique->size)
        fruitful = use_chain(linking, place + 1);
    else
        for (int i = 0; i < link->follower_count; i++)
            fruitful |= extend_chain(linking, place + 1, link->followers[i]);
    linking->barren[place][index] = !fruitful;
    return fruitful;
}

bool find_linked_units(struct step_search *search) {
    struct linking linking;
    linking.search = search;
    for (linking.digit = 1; linking.digit <= search->side; linking.digit++) {
        linking.link_count = 0;
        for (int unit = 0; unit < search->geometry->unit_count; unit++)
            add_links(&linking, unit);
        join_links(&linking);
        for (int start = 0; start < linking.link_count; start++) {
            memset(linking.barren, 0, sizeof linking.barren);
            extend_chain(&linking, 0, start);
        }
    }
    return search->found;
}
