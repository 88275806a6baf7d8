#include "games/sudoku/format/row_buffer.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/sudoku/format/symbols.h"

/* How many rows or cells too few or too many still look like a slip. */
enum { SLIP_MAX = 2 };

void sudoku_pile_drop(struct sudoku_pile *pile, int first, int count) {
    pile->count -= count;
    memmove(&pile->rows[first], &pile->rows[first + count],
            (pile->count - first) * sizeof *pile->rows);
}

int sudoku_pile_width(const struct sudoku_pile *pile) {
    int votes[SUDOKU_ROW_CELLS_MAX + 1] = {0}, usual = 0;
    for (int i = 0; i < pile->count; i++) {
        /* Doubtful rows only break ties, and so does being the width of a real grid. */
        const int width = pile->rows[i].count;
        votes[width] += pile->rows[i].doubtful ? 1 : 100 + sudoku_is_side(width);
        usual = votes[width] > votes[usual] ? width : usual;
    }
    return usual;
}

int sudoku_pile_side(const struct sudoku_pile *pile) {
    return sudoku_nearest_side(sudoku_pile_width(pile), 1);
}

static int count_sure_rows(const struct sudoku_pile *pile) {
    int count = 0;
    for (int i = 0; i < pile->count; i++)
        count += !pile->rows[i].doubtful;
    return count;
}

static bool sure_rows_use(const struct sudoku_pile *pile, const char *blanks) {
    for (int i = 0; i < pile->count; i++)
        if (!pile->rows[i].doubtful && strpbrk(pile->rows[i].symbols, blanks))
            return true;
    return false;
}

/* Drops the doubtful rows that are not as wide as the others, or that spell blanks another way. */
static void drop_dividers(struct sudoku_pile *pile) {
    const int side = sudoku_pile_side(pile), width = sudoku_pile_width(pile);
    const bool spelling_known =
        sure_rows_use(pile, "0" SUDOKU_BLANK_SYMBOLS) || count_sure_rows(pile) >= side;
    for (int i = pile->count - 1; i >= 0; i--) {
        const struct sudoku_piled_row *row = &pile->rows[i];
        if (row->doubtful && ((row->count != side && row->count != width) ||
                              (spelling_known && !sure_rows_use(pile, row->symbols))))
            sudoku_pile_drop(pile, i, 1);
    }
}

void sudoku_pile_add(struct sudoku_pile *pile, const struct sudoku_row *row, bool after_gap,
                     uint64_t line_number) {
    struct sudoku_piled_row *piled = &pile->rows[pile->count++];
    *piled = (struct sudoku_piled_row){.count = row->count,
                                       .numbered = row->numbered,
                                       .parted = row->parted,
                                       .padded = row->padded,
                                       .after_gap = after_gap,
                                       .doubtful = strspn(row->symbols, "-_* ") == row->count,
                                       .line_number = line_number};
    memcpy(piled->symbols, row->symbols, row->count);
    if (count_sure_rows(pile) < pile->count)
        drop_dividers(pile);
}

/* A digit twice in a row speaks for 4x4 puzzles, and a digit above 4 against them. */
static int votes_for_tiny(const struct sudoku_pile *pile) {
    if (abs(sudoku_pile_width(pile) - SUDOKU_TINY_CELLS) > SLIP_MAX)
        return -1;
    int lead = 0;
    for (int i = 0; i < MIN(pile->count, SUDOKU_TINY_CELLS); i++) {
        uint32_t once = 0, twice = 0;
        for (const char *at = pile->rows[i].symbols; *at; at++) {
            const uint32_t digit = *at >= '1' && *at <= '4' ? 1U << (*at - '1') : 0;
            twice |= once & digit;
            once |= digit;
        }
        const bool big =
            strspn(pile->rows[i].symbols, "01234" SUDOKU_BLANK_SYMBOLS) < pile->rows[i].count;
        lead += (twice != 0) - big;
    }
    return lead;
}

/* Sixteen lines whose cells are parted look like a grid, even with a few clashes in it. */
bool sudoku_pile_is_tiny(const struct sudoku_pile *pile) {
    const bool like_grid = pile->count >= SUDOKU_TINY_CELLS && pile->rows[0].parted;
    return votes_for_tiny(pile) > (like_grid ? SLIP_MAX : -1);
}

bool sudoku_pile_spans_gap(const struct sudoku_pile *pile) {
    const int side = sudoku_pile_side(pile), bands = side / sudoku_geometry(side)->box_height;
    int groups = 1;
    for (int i = 1; i < pile->count; i++)
        groups += pile->rows[i].after_gap;
    const bool has_its_bands = groups == bands && pile->count >= MAX(side - SLIP_MAX, bands + 1);
    return pile->count < side && !has_its_bands && votes_for_tiny(pile) <= 0;
}

/* How many rows come before an empty line that has about a whole grid after it, or else 0. */
static int count_short_rows(const struct sudoku_pile *pile) {
    const int side = sudoku_pile_side(pile);
    int count = pile->count - 1;
    while (count > 0 && !pile->rows[count].after_gap)
        count--;
    return pile->count > side && pile->count - count >= side - SLIP_MAX ? count : 0;
}

/* The doubtful rows at the top, if they are all that there is, or stand apart from the rest. */
static int count_lone_dividers(const struct sudoku_pile *pile) {
    int count = 0;
    while (count < pile->count && pile->rows[count].doubtful)
        count++;
    if (count == pile->count)
        return count == sudoku_pile_side(pile) ? 0 : count;
    const int apart = count_short_rows(pile);
    return apart <= count ? apart : 0;
}

static bool starts_with_heading(const struct sudoku_pile *pile) {
    const struct sudoku_piled_row *first = &pile->rows[0];
    if (pile->count == 1) /* many lists begin with how long they are */
        return first->line_number == 1 && first->count < SUDOKU_CLASSIC_SIDE &&
               strspn(first->symbols, "0123456789") == first->count;
    const int side = sudoku_pile_side(pile);
    return first->count != side && first->count < SUDOKU_TINY_CELLS - SLIP_MAX &&
           (pile->count - 1) % side == 0 && !sudoku_pile_is_tiny(pile);
}

bool sudoku_pile_trim(struct sudoku_pile *pile) {
    const int dividers = count_lone_dividers(pile);
    const int count = dividers ? dividers : starts_with_heading(pile);
    sudoku_pile_drop(pile, 0, count);
    return count;
}

bool sudoku_pile_join(const struct sudoku_pile *pile, int first, int count, struct sudoku *grid,
                      uint64_t *line, struct error *error) {
    const struct sudoku_piled_row *rows = &pile->rows[first];
    const int side = sudoku_pile_side(pile);
    for (int i = 0; i < count; i++) {
        *line = rows[i].line_number;
        if (rows[i].count != side)
            return fail(error, "the row has %d cells, but a row of a %dx%d grid has %d",
                        rows[i].count, side, side, side);
    }
    *line = rows[0].line_number;
    if (count != side)
        return fail(error, "the grid has %d row%s of %d cells, but a %dx%d grid has %d", count,
                    count == 1 ? "" : "s", side, side, side, side);
    char symbols[SUDOKU_CELLS_MAX + 1] = "";
    bool numbered = false;
    for (int i = 0; i < side; i++) {
        memcpy(symbols + i * side, rows[i].symbols, side);
        numbered |= rows[i].numbered;
    }
    int bad_cell = 0;
    const bool good = sudoku_decode(symbols, side, numbered, grid, &bad_cell, error);
    *line = rows[bad_cell / side].line_number;
    return good;
}

/* Whether whole grids follow from that row to the end, and none of them has a clash. */
static bool grids_start_at(const struct sudoku_pile *pile, int first, int side) {
    if (first + side > pile->count || (pile->closed && (pile->count - first) % side))
        return false;
    for (; first + side <= pile->count; first += side) {
        struct sudoku grid;
        struct error error;
        uint64_t line;
        if (!sudoku_pile_join(pile, first, side, &grid, &line, &error) ||
            !sudoku_check_clashes(&grid, &error))
            return false;
    }
    return true;
}

/* Where grids follow each other with nothing between, only clashes show that one has slipped. */
static int measure_unparted(const struct sudoku_pile *pile, int side) {
    if (grids_start_at(pile, side, side) || (pile->closed && pile->count % side == 0))
        return side;
    for (int slip = 1; slip <= SLIP_MAX; slip++)
        for (int count = side - slip; count <= side + slip; count += 2 * slip)
            if (grids_start_at(pile, count, side))
                return count;
    return side;
}

int sudoku_pile_measure(struct sudoku_pile *pile) {
    const int side = sudoku_pile_side(pile);
    if (count_short_rows(pile) && !grids_start_at(pile, 0, side))
        return count_short_rows(pile);

    if (pile->count > side + 1 && pile->count % side && pile->rows[side].doubtful &&
        pile->rows[side].symbols[0] == SUDOKU_EMPTY_FIELD && !grids_start_at(pile, side, side)) {
        sudoku_pile_drop(pile, side, 1); /* a spreadsheet's empty row, between two grids */
        return side;
    }
    if (pile->count < 2 * side && count_sure_rows(pile) == side)
        for (int i = pile->count - 1; i >= 0; i--)
            if (pile->rows[i].doubtful)
                sudoku_pile_drop(pile, i, 1);
    return pile->count <= side + SLIP_MAX ? pile->count : measure_unparted(pile, side);
}
