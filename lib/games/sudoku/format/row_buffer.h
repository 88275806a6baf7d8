/* Rows that have been read but are not yet known to be a grid, and how to part them into grids. */
#pragma once

#include "games/sudoku/format/row.h"

/* To tell a long grid from two, or a short one from its neighbour, a pile looks this far. */
enum { SUDOKU_PILE_GRIDS = 3 };

struct sudoku_piled_row {
    char symbols[SUDOKU_ROW_CELLS_MAX + 1];
    uint8_t count;
    bool numbered, parted, padded; /* as in a sudoku_row */
    bool after_gap;
    bool doubtful; /* only dashes, stars or empty fields: a row of blanks, or just a divider */
    uint64_t line_number;
};

struct sudoku_pile {
    struct sudoku_piled_row rows[SUDOKU_PILE_GRIDS * SUDOKU_SIDE_MAX + 1];
    int count;
    bool closed; /* no more rows belong with these */
};

void sudoku_pile_add(struct sudoku_pile *pile, const struct sudoku_row *row, bool after_gap,
                     uint64_t line_number);
void sudoku_pile_drop(struct sudoku_pile *pile, int first, int count);

/* The width that most of the rows have, and the size of grid that it suggests. */
int sudoku_pile_width(const struct sudoku_pile *pile);
int sudoku_pile_side(const struct sudoku_pile *pile);

/* Whether the rows, though as wide as a 16x16 grid, are whole 4x4 puzzles. */
bool sudoku_pile_is_tiny(const struct sudoku_pile *pile);

/* Whether the grid may go on after an empty line. */
bool sudoku_pile_spans_gap(const struct sudoku_pile *pile);

/* Drops rows that are no part of any puzzle: dividers alone, or a number or date over a grid.
 * Returns whether there were some. */
bool sudoku_pile_trim(struct sudoku_pile *pile);

/* How many rows make the first grid, sound or not. Drops the dividers that it finds. */
int sudoku_pile_measure(struct sudoku_pile *pile);

/* Makes a grid of `count` rows from `first` on. On failure *line is the line at fault. */
bool sudoku_pile_join(const struct sudoku_pile *pile, int first, int count, struct sudoku *grid,
                      uint64_t *line, struct error *error);
