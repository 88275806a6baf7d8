/* Simple colouring. The two cells of a conjugate pair (the only two positions for a digit in a
 * unit) get opposite colours. In a connected cluster, the digit is in every cell of one colour and
 * in no cell of the other. */
#include "games/sudoku/logic/technique.h"

struct cluster {
    int digit;
    struct cell_list colours[2];
    bool coloured[SUDOKU_CELLS_MAX];
};

static void paint(const struct step_search *search, struct cluster *cluster, int cell, int colour) {
    struct cell_list *cells = &cluster->colours[colour];
    if (cluster->coloured[cell] || cells->count == CELL_LIST_MAX)
        return;
    cluster->coloured[cell] = true;
    cell_list_add(cells, cell);
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++) {
        const int unit = search->geometry->units_of[cell][kind];
        const uint32_t others = search->positions[unit][cluster->digit] ^
                                set_of(search->geometry->position_of[cell][kind]);
        if (set_has_one(others))
            paint(search, cluster, search->units[unit][set_first(others)], !colour);
    }
}

/* The first of the cells that `cell` sees, or -1. */
static int seen_among(const struct step_search *search, int cell, const struct cell_list *cells) {
    for (int i = 0; i < cells->count; i++)
        if (sudoku_sees(search->geometry, cell, cells->cells[i]))
            return cells->cells[i];
    return -1;
}

static bool submit(struct step_search *search, const struct cluster *cluster) {
    if (!step_submit(search, 0))
        return false;
    explain(search,
            "Going by units with two places for it, %d is either in all of %C, or in all of %C.",
            cluster->digit, &cluster->colours[0], &cluster->colours[1]);
    return true;
}

/* A colour that appears twice in a unit is false. */
static bool try_colour_wrap(struct step_search *search, const struct cluster *cluster, int colour) {
    const struct cell_list *cells = &cluster->colours[colour];
    for (int i = 0; i < cells->count; i++) {
        const int other = seen_among(search, cells->cells[i], cells);
        if (other < 0)
            continue;
        for (int j = 0; j < cells->count; j++)
            step_remove(search, cells->cells[j], set_of(cluster->digit));
        submit(search, cluster);
        explain(search, " But %c and %c share %u.", cells->cells[i], other,
                sudoku_shared_unit(search->geometry, cells->cells[i], other));
        return true;
    }
    return false;
}

/* A cell that sees both colours cannot hold the digit. */
static bool try_colour_trap(struct step_search *search, const struct cluster *cluster) {
    for (int cell = 0; cell < search->geometry->cell_count; cell++)
        if (set_has(search->digits[cell], cluster->digit) &&
            seen_among(search, cell, &cluster->colours[0]) >= 0 &&
            seen_among(search, cell, &cluster->colours[1]) >= 0)
            step_remove(search, cell, set_of(cluster->digit));
    if (!submit(search, cluster))
        return false;
    explain(search, " A cell that shares a unit with one of each cannot hold it.");
    return true;
}

bool find_colouring(struct step_search *search) {
    for (int digit = 1; digit <= search->side; digit++) {
        struct cluster cluster = {.digit = digit};
        for (int cell = 0; cell < search->geometry->cell_count; cell++) {
            if (!set_has(search->digits[cell], digit))
                continue;
            cluster.colours[0].count = cluster.colours[1].count = 0;
            paint(search, &cluster, cell, 0);
            if (cluster.colours[1].count == 0)
                continue;
            if (try_colour_wrap(search, &cluster, 0) || try_colour_wrap(search, &cluster, 1) ||
                try_colour_trap(search, &cluster))
                return true;
        }
    }
    return false;
}
