/* Simple colouring. Where a unit has just two places for a digit, they get opposite colours; in a
 * cluster joined that way, the digit is in every cell of one colour and in none of the other. */
#include "games/sudoku/logic/technique.h"

struct cluster {
    int digit;
    struct cell_list colours[2];
    bool coloured[SUDOKU_CELLS_MAX];
};

static void paint(const struct sudoku_candidates *marks, struct cluster *cluster, int cell,
                  int colour) {
    struct cell_list *cells = &cluster->colours[colour];
    if (cluster->coloured[cell] || cells->count == LIST_MAX)
        return;
    cluster->coloured[cell] = true;
    list_add(cells, cell);
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++) {
        const int unit = marks->geometry->units_of[cell][kind];
        const uint32_t others =
            marks->positions[unit][cluster->digit] ^ set_of(marks->position_of[cell][kind]);
        if (set_has_one(others))
            paint(marks, cluster, marks->geometry->units[unit][set_first(others)], !colour);
    }
}

/* One of the cells that this one sees, or -1. */
static int seen_among(const struct step_search *search, int cell, const struct cell_list *cells) {
    for (int i = 0; i < cells->count; i++)
        if (sudoku_sees(search->geometry, cell, cells->cells[i]))
            return cells->cells[i];
    return -1;
}

static bool offer(struct step_search *search, const struct cluster *cluster) {
    if (!draft_offer(search, 0))
        return false;
    say(search,
        "Going by units with two places for it, %d is either in all of %C, or in all of %C.",
        cluster->digit, &cluster->colours[0], &cluster->colours[1]);
    return true;
}

static bool use_clash(struct step_search *search, const struct cluster *cluster, int colour) {
    const struct cell_list *cells = &cluster->colours[colour];
    for (int i = 0; i < cells->count; i++) {
        const int other = seen_among(search, cells->cells[i], cells);
        if (other < 0)
            continue;
        for (int j = 0; j < cells->count; j++)
            draft_remove(search, cells->cells[j], set_of(cluster->digit));
        offer(search, cluster);
        say(search, " But %c and %c share %u.", cells->cells[i], other,
            sudoku_shared_unit(search->geometry, cells->cells[i], other));
        return true;
    }
    return false;
}

static bool use_both_colours(struct step_search *search, const struct cluster *cluster) {
    for (int cell = 0; cell < search->geometry->cell_count; cell++)
        if (set_has(search->marks->digits[cell], cluster->digit) &&
            seen_among(search, cell, &cluster->colours[0]) >= 0 &&
            seen_among(search, cell, &cluster->colours[1]) >= 0)
            draft_remove(search, cell, set_of(cluster->digit));
    if (!offer(search, cluster))
        return false;
    say(search, " A cell that shares a unit with one of each cannot hold it.");
    return true;
}

bool find_colouring(struct step_search *search) {
    for (int digit = 1; digit <= search->side; digit++) {
        struct cluster cluster = {digit};
        for (int cell = 0; cell < search->geometry->cell_count; cell++) {
            if (!set_has(search->marks->digits[cell], digit))
                continue;
            cluster.colours[0].count = cluster.colours[1].count = 0;
            paint(search->marks, &cluster, cell, 0);
            if (cluster.colours[1].count &&
                (use_clash(search, &cluster, 0) || use_clash(search, &cluster, 1) ||
                 use_both_colours(search, &cluster)))
                return true;
        }
    }
    return false;
}
