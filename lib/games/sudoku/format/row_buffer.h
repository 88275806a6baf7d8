/* A buffer of rows that have been read, and the heuristics that divide them into grids. */
#pragma once

#include "games/sudoku/format/row.h"

/* The lookahead, in grids. It distinguishes a grid with missing or extra rows from two grids. */
enum { ROW_BUFFER_GRIDS = 3 };

struct buffered_row {
    char symbols[SUDOKU_ROW_CELLS_MAX + 1];
    uint8_t count;
    bool numbered, separated, padded; /* as in a sudoku_row */
    bool after_gap;
    bool ambiguous; /* only dashes, stars or empty fields: a row of blanks, or a divider */
    uint64_t line_number;
};

struct row_buffer {
    struct buffered_row rows[ROW_BUFFER_GRIDS * SUDOKU_SIDE_MAX + 1];
    int count;
    bool closed; /* no more rows belong with these */
};

void row_buffer_add(struct row_buffer *buffer, const struct sudoku_row *row, bool after_gap,
                    uint64_t line_number);
void row_buffer_drop(struct row_buffer *buffer, int first, int count);

/* The width that most of the rows have, and the size of grid that it suggests. */
int row_buffer_width(const struct row_buffer *buffer);
int row_buffer_side(const struct row_buffer *buffer);

/* Whether the rows, though as wide as a 16x16 grid, are whole 4x4 puzzles. */
bool row_buffer_is_tiny(const struct row_buffer *buffer);

/* Whether the grid may continue after a blank line. */
bool row_buffer_spans_gap(const struct row_buffer *buffer);

/* Drops leading rows that belong to no puzzle: lone dividers, or a number or date above a grid.
 * Returns whether there were any. */
bool row_buffer_trim(struct row_buffer *buffer);

/* The number of rows in the first grid, valid or not. Drops any dividers that it finds. */
int row_buffer_measure(struct row_buffer *buffer);

/* Builds a grid from `count` rows, starting at `first`. On failure *line is the faulty line. */
bool row_buffer_join(const struct row_buffer *buffer, int first, int count, struct sudoku *grid,
                     uint64_t *line, struct error *error);

/* margins.c. Crops labels and empty columns, unless the position of the grid is unclear. */
void row_buffer_crop_margins(struct row_buffer *buffer);
