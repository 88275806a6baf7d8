#include "games/sudoku/format/row_buffer.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/sudoku/format/symbols.h"

/* The most missing or extra rows or cells that still count as a typing error. */
enum { TYPO_MAX = 2 };

void row_buffer_drop(struct row_buffer *buffer, int first, int count) {
    buffer->count -= count;
    memmove(&buffer->rows[first], &buffer->rows[first + count],
            (buffer->count - first) * sizeof *buffer->rows);
}

int row_buffer_width(const struct row_buffer *buffer) {
    int votes[SUDOKU_ROW_CELLS_MAX + 1] = {0}, usual = 0;
    for (int i = 0; i < buffer->count; i++) {
        /* Ambiguous rows only break ties, as does having a valid width. */
        const int width = buffer->rows[i].count;
        votes[width] += buffer->rows[i].ambiguous ? 1 : 100 + sudoku_is_side(width);
        usual = votes[width] > votes[usual] ? width : usual;
    }
    return usual;
}

int row_buffer_side(const struct row_buffer *buffer) {
    return sudoku_nearest_side(row_buffer_width(buffer), 1);
}

static int count_clear_rows(const struct row_buffer *buffer) {
    int count = 0;
    for (int i = 0; i < buffer->count; i++)
        count += !buffer->rows[i].ambiguous;
    return count;
}

static bool clear_rows_use(const struct row_buffer *buffer, const char *blanks) {
    for (int i = 0; i < buffer->count; i++)
        if (!buffer->rows[i].ambiguous && strpbrk(buffer->rows[i].symbols, blanks))
            return true;
    return false;
}

/* Drops ambiguous rows that differ from the others in width, or in their symbol for a blank. */
static void drop_dividers(struct row_buffer *buffer) {
    const int side = row_buffer_side(buffer), width = row_buffer_width(buffer);
    const bool spelling_known =
        clear_rows_use(buffer, "0" SUDOKU_BLANK_SYMBOLS) || count_clear_rows(buffer) >= side;
    for (int i = buffer->count - 1; i >= 0; i--) {
        const struct buffered_row *row = &buffer->rows[i];
        if (row->ambiguous && ((row->count != side && row->count != width) ||
                               (spelling_known && !clear_rows_use(buffer, row->symbols))))
            row_buffer_drop(buffer, i, 1);
    }
}

void row_buffer_add(struct row_buffer *buffer, const struct sudoku_row *row, bool after_gap,
                    uint64_t line_number) {
    struct buffered_row *buffered = &buffer->rows[buffer->count++];
    *buffered = (struct buffered_row){.count = row->count,
                                      .numbered = row->numbered,
                                      .separated = row->separated,
                                      .padded = row->padded,
                                      .after_gap = after_gap,
                                      .ambiguous = strspn(row->symbols, "-_* ") == row->count,
                                      .line_number = line_number};
    memcpy(buffered->symbols, row->symbols, row->count);
    if (count_clear_rows(buffer) < buffer->count)
        drop_dividers(buffer);
}

/* A repeated digit in a row is evidence for 4x4 puzzles, and a digit above 4 is against. */
static int votes_for_tiny(const struct row_buffer *buffer) {
    if (abs(row_buffer_width(buffer) - SUDOKU_TINY_CELLS) > TYPO_MAX)
        return -1;
    int lead = 0;
    for (int i = 0; i < MIN(buffer->count, SUDOKU_TINY_CELLS); i++) {
        uint32_t once = 0, twice = 0;
        for (const char *at = buffer->rows[i].symbols; *at; at++) {
            const uint32_t digit = *at >= '1' && *at <= '4' ? 1U << (*at - '1') : 0;
            twice |= once & digit;
            once |= digit;
        }
        const bool big =
            strspn(buffer->rows[i].symbols, "01234" SUDOKU_BLANK_SYMBOLS) < buffer->rows[i].count;
        lead += (twice != 0) - big;
    }
    return lead;
}

/* Sixteen lines of separated cells are taken as one grid, even with a few clashes. */
bool row_buffer_is_tiny(const struct row_buffer *buffer) {
    const bool like_grid = buffer->count >= SUDOKU_TINY_CELLS && buffer->rows[0].separated;
    return votes_for_tiny(buffer) > (like_grid ? TYPO_MAX : -1);
}

bool row_buffer_spans_gap(const struct row_buffer *buffer) {
    const int side = row_buffer_side(buffer), bands = side / sudoku_geometry(side)->box_height;
    int groups = 1;
    for (int i = 1; i < buffer->count; i++)
        groups += buffer->rows[i].after_gap;
    const bool has_its_bands = groups == bands && buffer->count >= MAX(side - TYPO_MAX, bands + 1);
    return buffer->count < side && !has_its_bands && votes_for_tiny(buffer) <= 0;
}

/* The number of rows before a blank line that is followed by about a whole grid; otherwise 0. */
static int count_short_rows(const struct row_buffer *buffer) {
    const int side = row_buffer_side(buffer);
    int count = buffer->count - 1;
    while (count > 0 && !buffer->rows[count].after_gap)
        count--;
    return buffer->count > side && buffer->count - count >= side - TYPO_MAX ? count : 0;
}

/* Counts the ambiguous rows at the top, if there is nothing else or a blank line follows them. */
static int count_lone_dividers(const struct row_buffer *buffer) {
    int count = 0;
    while (count < buffer->count && buffer->rows[count].ambiguous)
        count++;
    if (count == buffer->count)
        return count == row_buffer_side(buffer) ? 0 : count;
    const int apart = count_short_rows(buffer);
    return apart <= count ? apart : 0;
}

static bool starts_with_heading(const struct row_buffer *buffer) {
    const struct buffered_row *first = &buffer->rows[0];
    if (buffer->count == 1) /* many files start with their number of puzzles */
        return first->line_number == 1 && first->count < SUDOKU_CLASSIC_SIDE &&
               strspn(first->symbols, "0123456789") == first->count;
    const int side = row_buffer_side(buffer);
    return first->count != side && first->count < SUDOKU_TINY_CELLS - TYPO_MAX &&
           (buffer->count - 1) % side == 0 && !row_buffer_is_tiny(buffer);
}

bool row_buffer_trim(struct row_buffer *buffer) {
    const int dividers = count_lone_dividers(buffer);
    const int count = dividers ? dividers : starts_with_heading(buffer);
    row_buffer_drop(buffer, 0, count);
    return count;
}

bool row_buffer_join(const struct row_buffer *buffer, int first, int count, struct sudoku *grid,
                     uint64_t *line, struct error *error) {
    const struct buffered_row *rows = &buffer->rows[first];
    const int side = row_buffer_side(buffer);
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

/* Whether the rows from `first` to the end are whole grids without clashes. */
static bool grids_start_at(const struct row_buffer *buffer, int first, int side) {
    if (first + side > buffer->count || (buffer->closed && (buffer->count - first) % side))
        return false;
    for (; first + side <= buffer->count; first += side) {
        struct sudoku grid;
        struct error error;
        uint64_t line;
        if (!row_buffer_join(buffer, first, side, &grid, &line, &error) ||
            !sudoku_check_clashes(&grid, &error))
            return false;
    }
    return true;
}

/* When nothing separates grids, only clashes reveal that one has missing or extra rows. */
static int measure_unseparated(const struct row_buffer *buffer, int side) {
    if (grids_start_at(buffer, side, side) || (buffer->closed && buffer->count % side == 0))
        return side;
    for (int excess = 1; excess <= TYPO_MAX; excess++)
        for (int count = side - excess; count <= side + excess; count += 2 * excess)
            if (grids_start_at(buffer, count, side))
                return count;
    return side;
}

int row_buffer_measure(struct row_buffer *buffer) {
    const int side = row_buffer_side(buffer);
    if (count_short_rows(buffer) && !grids_start_at(buffer, 0, side))
        return count_short_rows(buffer);

    if (buffer->count > side + 1 && buffer->count % side && buffer->rows[side].ambiguous &&
        buffer->rows[side].symbols[0] == SUDOKU_EMPTY_FIELD &&
        !grids_start_at(buffer, side, side)) {
        row_buffer_drop(buffer, side, 1); /* a spreadsheet's empty row, between two grids */
        return side;
    }
    if (buffer->count < 2 * side && count_clear_rows(buffer) == side)
        for (int i = buffer->count - 1; i >= 0; i--)
            if (buffer->rows[i].ambiguous)
                row_buffer_drop(buffer, i, 1);
    return buffer->count <= side + TYPO_MAX ? buffer->count : measure_unseparated(buffer, side);
}
