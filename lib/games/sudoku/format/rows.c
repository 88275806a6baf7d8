/* Each format is asked whether the rows at the top of the window are a grid. A reading counts only
 * if what follows it is the end of an entry too, which shows up a grid with a missing or extra row.
 * The reading that assumes least wins, and a tie between different grids is refused. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/sudoku/format/read.h"

/* TYPO_MAX is the most missing or extra rows or cells that still count as a typing error. */
enum { TYPO_MAX = 2, NO_FIT = -1 };

/* What a reading assumes. Each of these outweighs any number of those before it. */
enum { COST_UNEVEN = 1, COST_ROW = 2, COST_MARGINS = 100, COST_CLASH = 200, COST_GAP = 400 };

struct reading {
    const struct sudoku_row *rows[SUDOKU_SIDE_MAX];
    int side;              /* 0 if nothing fits */
    int column, end, cost; /* `end` is the index after its last row */
    bool clashes;
    const char *format, *rival; /* the rival is the format of a different grid at the same cost */
    struct sudoku grid;
};

/* Labels count up from 0, 1 or A. */
static bool is_label(int32_t cell, int32_t first, int index) {
    return (first == '0' || first == '1' || first == 'A') &&
           sudoku_cell_value(cell) == sudoku_cell_value(first) + index;
}

/* The row's width, without the empty field that a separator at its end makes. */
static int width_for(const struct sudoku_row *row, int side) {
    return row->count - (row->count == side + 1 && row->cells[side] == CELL_EMPTY);
}

/* Each format returns the column at which the grid starts, or NO_FIT. */
static int fit_plain(const struct sudoku_row *const *rows, int side) {
    for (int i = 0; i < side; i++)
        if (width_for(rows[i], side) != side)
            return NO_FIT;
    return 0;
}

static int fit_labelled(const struct sudoku_row *const *rows, int side) {
    for (int i = 0; i < side; i++)
        if (width_for(rows[i], side + 1) != side + 1 ||
            !is_label(rows[i]->cells[0], rows[0]->cells[0], i))
            return NO_FIT;
    return 1;
}

/* When blanks are empty fields, only the givens show which columns belong to the grid. */
static int fit_margins(const struct sudoku_row *const *rows, int side) {
    int left = ROW_CELLS_MAX, right = 0, narrowest = ROW_CELLS_MAX;
    for (int i = 0; i < side; i++) {
        narrowest = MIN(narrowest, rows[i]->count);
        for (int column = 0; column < rows[i]->count; column++)
            if (rows[i]->cells[column] != CELL_EMPTY) {
                left = MIN(left, column);
                right = MAX(right, column + 1);
            }
    }
    const bool is_classic = narrowest == SUDOKU_CLASSIC_SIDE && side < SUDOKU_CLASSIC_SIDE;
    return right - left == side && right <= narrowest && !is_classic ? left : NO_FIT;
}

static const struct format {
    const char *name;
    int (*fit)(const struct sudoku_row *const *rows, int side);
    int cost;
} formats[] = {{"a grid", fit_plain, 0},
               {"a grid with labelled rows", fit_labelled, 0},
               {"a grid between empty columns", fit_margins, COST_MARGINS}};

void sudoku_add_row(struct sudoku_input *input) {
    static const char blanks[] = SUDOKU_BLANKS;
    struct sudoku_row *row = &input->window.rows[input->window.count++];
    const int32_t *cells = input->item.cells.items;
    *row = (struct sudoku_row){.count = input->item.cells.count,
                               .line_number = input->item.line_number,
                               .line_end = input->item.line_end,
                               .separated = input->item.cells.separated,
                               .after_gap = !input->after_row,
                               .repeats = input->repeats};
    const int first = cells[0] == CELL_EMPTY;
    bool counts_up = true, is_drawn = true;
    uint32_t once = 0, twice = 0; /* sets of values, in which 5 stands for any above 4 */
    for (int i = 0; i < row->count; i++) {
        const int value = sudoku_cell_value(cells[i]);
        const uint32_t bit = 1U << (value < 0 ? 5 : MIN(value, 5));
        if (value == SUDOKU_BLANK)
            row->blanks |= 1U << (cells[i] < CELL_NUMBER ? strchr(blanks, cells[i]) - blanks : 0);
        counts_up = counts_up && (i < first || is_label(cells[i], cells[first], i - first));
        is_drawn = is_drawn && cells[i] < CELL_NUMBER && strchr("-_* ", cells[i]);
        twice |= once & bit;
        once |= bit;
        row->cells[i] = cells[i];
    }
    row->optional = counts_up || is_drawn;
    row->tiny_vote = ((twice & 0x1E) != 0) - (int)(once >> 5);
}

static bool is_boundary(const struct sudoku_window *window, int index) {
    return index == window->count ? window->closed : window->rows[index].after_gap;
}

/* Collects the rows of a grid. Optional rows are either all taken as rows, or all skipped as
 * dividers, which are less likely inside a band. A line of dashes, or of empty fields, is no row if
 * the other rows spell their blanks otherwise. */
static bool gather(const struct sudoku_window *window, int start, bool takes_optional,
                   struct reading *reading) {
    const int band = sudoku_geometry(reading->side)->box_height;
    int count = 0, optional = 0, dividers = 0, gaps = 0, i = start;
    uint32_t blanks[2] = {0}; /* of the required rows, and of the optional ones */
    for (; i < window->count && count < reading->side; i++) {
        const struct sudoku_row *row = &window->rows[i];
        const bool is_rule = row->count != reading->side && row->cells[0] != CELL_EMPTY;
        gaps += i > start && row->after_gap;
        if (row->optional && (!takes_optional || is_rule)) {
            dividers += is_rule || count == 0 ? 0 : count % band ? 2 : 1;
            continue;
        }
        reading->rows[count++] = row;
        optional += row->optional;
        blanks[row->optional] |= row->blanks;
    }
    reading->end = i;
    reading->cost = (optional + dividers) * COST_ROW + (gaps ? COST_GAP : 0);
    if (count < reading->side || (blanks[0] && blanks[1] & ~blanks[0]))
        return false;
    if (optional == count) /* an empty grid, which any stretch of empty rows would hold */
        return is_boundary(window, start) && is_boundary(window, i) && !gaps;
    return takes_optional || i - start > count;
}

static bool decode(struct reading *reading, int *bad_cell, struct error *error) {
    const size_t side = reading->side;
    int32_t cells[SUDOKU_CELLS_MAX];
    for (size_t i = 0; i < side; i++)
        memcpy(cells + i * side, reading->rows[i]->cells + reading->column, side * sizeof *cells);
    return sudoku_decode(cells, side * side, 0, &reading->grid, bad_cell, error);
}

static struct reading choose(const struct sudoku_window *window, int top, bool checks_end);

/* Whether a grid without clashes starts at that row. */
static bool starts_grid(const struct sudoku_window *window, int top, bool checks_end) {
    const struct reading reading = choose(window, top, checks_end);
    return reading.side && !reading.clashes;
}

/* Whether what follows the grid is another entry. A gap is not enough if the grid has gaps too. */
static bool ends_entry(const struct sudoku_window *window, const struct reading *reading) {
    for (int i = reading->end; i < window->count; i++) {
        const struct sudoku_row *row = &window->rows[i];
        if ((row->after_gap && reading->cost < COST_GAP) ||
            abs(row->count - reading->rows[0]->count) > 1)
            return true;
        if (!row->optional)
            return (!window->closed && i + row->count > window->count) ||
                   starts_grid(window, reading->end, false);
    }
    return true;
}

static void try_formats(const struct sudoku_window *window, struct reading *reading,
                        bool checks_end, struct reading *best) {
    const int gathered = reading->cost;
    struct error error;
    for (const struct format *format = formats; format < formats + COUNT_OF(formats); format++) {
        reading->cost = gathered + format->cost;
        reading->format = format->name;
        if (best->side && reading->cost > best->cost)
            continue;
        reading->column = format->fit(reading->rows, reading->side);
        if (reading->column == NO_FIT || (checks_end && !ends_entry(window, reading)))
            continue;
        reading->clashes =
            !decode(reading, &(int){0}, &error) || !sudoku_check_clashes(&reading->grid, &error);
        reading->cost += reading->clashes ? COST_CLASH : 0;
        if (!best->side || reading->cost < best->cost)
            *best = *reading;
        else if (reading->cost == best->cost && !best->clashes &&
                 memcmp(&reading->grid, &best->grid, sizeof best->grid) != 0)
            best->rival = format->name;
    }
}

/* The best grid that starts at `top`, or after optional rows there. */
static struct reading choose(const struct sudoku_window *window, int top, bool checks_end) {
    struct reading best = {0}, reading = {0};
    for (int start = top; start < window->count; start++) {
        /* In a spreadsheet, one empty row usually separates a grid from the grid above. */
        const int cost = start == top + 1 && !window->rows[top].after_gap ? 0 : COST_UNEVEN;
        for (reading.side = window->rows[start].count; reading.side >= 4; reading.side--)
            for (int pass = 0; pass < 2 && sudoku_is_side(reading.side); pass++)
                if (gather(window, start, pass == 0, &reading)) {
                    reading.cost += cost;
                    try_formats(window, &reading, checks_end, &best);
                }
        if (!window->rows[start].optional || is_boundary(window, start + 1))
            break;
    }
    return best;
}

/* The evidence that rows of 16 cells are whole 4x4 puzzles; negative if they are not. */
static int count_tiny_votes(const struct sudoku_input *input) {
    const struct sudoku_row *rows = input->window.rows;
    const int count = MIN(input->window.count, TINY_CELLS);
    int votes = 0, i = 0;
    while (i < count && abs(rows[i].count - TINY_CELLS) <= TYPO_MAX)
        votes += rows[i++].tiny_vote;
    if (i == 0 || rows[0].optional || (input->side && input->side != 4))
        return -1;
    return input->side ? TINY_CELLS : votes;
}

/* At a gap, rows that may go on to be a grid in bands are not yet taken for 4x4 puzzles. */
bool sudoku_rows_fit(const struct sudoku_input *input, bool has_stalled) {
    const struct sudoku_window *window = &input->window;
    int plain = 0; /* the usual case needs no search */
    while (plain < window->count && window->rows[plain].count == window->count &&
           !window->rows[plain].optional)
        plain++;
    return plain == SUDOKU_CLASSIC_SIDE || count_tiny_votes(input) >= !has_stalled ||
           choose(window, 0, true).side;
}

static enum read_status drop(struct sudoku_input *input, int count, enum read_status status) {
    struct sudoku_window *window = &input->window;
    input->line_end = window->rows[count - 1].line_end;
    window->count -= count;
    memmove(window->rows, window->rows + count, window->count * sizeof *window->rows);
    return status;
}

static enum read_status take_line(struct sudoku_input *input, struct sudoku *puzzle,
                                  struct error *error) {
    const struct sudoku_row *row = &input->window.rows[0];
    const bool good = sudoku_decode(row->cells, row->count, input->side, puzzle, &(int){0}, error);
    return drop(input, 1, good ? READ_OK : READ_BAD);
}

static enum read_status take_grid(struct sudoku_input *input, struct reading *reading,
                                  struct sudoku *puzzle, struct error *error) {
    int bad_cell = 0;
    bool good = !reading->clashes || decode(reading, &bad_cell, error);
    if (reading->rival)
        good = fail(error, "this could be %s, or %s in other cells: write the blanks as 0",
                    reading->format, reading->rival);
    *puzzle = reading->grid;
    input->line_number = reading->rows[bad_cell / reading->side]->line_number;
    return drop(input, reading->end, good ? READ_OK : READ_BAD);
}

/* A short line above a grid, or the number of puzzles that starts many files. */
static bool starts_with_heading(const struct sudoku_window *window) {
    const struct sudoku_row *first = &window->rows[0];
    const int next = window->count > 1 ? window->rows[1].count : TINY_CELLS;
    const bool is_short = first->count < SUDOKU_CLASSIC_SIDE;
    if (first->line_number == 1 && is_short && first->blanks <= 1 && !first->separated &&
        next >= TINY_CELLS)
        return true;
    const bool is_attached = !is_boundary(window, 1) && first->count + TYPO_MAX < TINY_CELLS;
    return (is_short || is_attached) && first->count != next && starts_grid(window, 1, true);
}

/* Where the entry after a doubtful one starts: after a gap, if a valid grid or another size is
 * there. Otherwise at a valid grid, or else at a gap, near where a whole grid would end. */
static int find_next_entry(const struct sudoku_window *window, int expected) {
    static const int offsets[] = {0, -1, 1, -TYPO_MAX, TYPO_MAX};
    const struct sudoku_row *rows = window->rows;
    for (int i = 1; i <= expected + TYPO_MAX && i < window->count; i++)
        if (rows[i].after_gap &&
            (abs(rows[i].count - rows[0].count) > TYPO_MAX || starts_grid(window, i, true)))
            return i;
    for (int pass = 0; pass < 2; pass++)
        for (size_t k = 0; k < COUNT_OF(offsets); k++) {
            const int i = expected + offsets[k];
            if (i <= window->count &&
                (pass == 0 ? starts_grid(window, i, true) : is_boundary(window, i)))
                return i;
        }
    return MIN(expected, window->count);
}

/* Says what is wrong with the first `count` rows, unless they are all optional. */
static enum read_status refuse_rows(struct sudoku_input *input, int count, int side,
                                    struct error *error) {
    const struct sudoku_row *rows = input->window.rows, *faulty = NULL;
    int required = 0, empty = 0;
    for (int i = count - 1; i >= 0; i--) {
        required += !rows[i].optional;
        empty += rows[i].optional && rows[i].cells[0] == CELL_EMPTY;
        faulty = rows[i].optional || width_for(&rows[i], side) == side ? faulty : &rows[i];
    }
    input->line_number = (faulty ? faulty : rows)->line_number;
    if (faulty)
        error_set(error, "the row has %d cells, but a row of a %dx%d grid has %d", faulty->count,
                  side, side, side);
    else
        error_set(error, "the grid has %d row%s of %d cells, but a %dx%d grid has %d",
                  required + empty, required + empty == 1 ? "" : "s", side, side, side, side);
    return drop(input, count, required ? READ_BAD : READ_END);
}

enum read_status sudoku_take_rows(struct sudoku_input *input, struct sudoku *puzzle,
                                  struct error *error) {
    struct sudoku_window *window = &input->window;
    const struct sudoku_row *rows = window->rows;
    const int votes = count_tiny_votes(input);
    input->line_number = rows[0].line_number;
    if (votes > TYPO_MAX)
        return take_line(input, puzzle, error);
    struct reading reading = choose(window, 0, true);
    if (reading.side && (votes < 0 || reading.side != TINY_CELLS || rows[0].separated))
        return take_grid(input, &reading, puzzle, error);
    if (reading.side && !reading.clashes && is_boundary(window, 0) &&
        is_boundary(window, TINY_CELLS)) {
        error_set(error, "these lines are either one 16x16 grid or sixteen 4x4 puzzles: "
                         "choose with -z 16 or -z 4");
        return drop(input, TINY_CELLS, READ_BAD);
    }
    if (votes >= 0 || (rows[0].count == TINY_CELLS && rows[0].tiny_vote > 0 && !input->side))
        return take_line(input, puzzle, error);

    /* Either this entry or the next is damaged. */
    reading = choose(window, 0, false);
    if ((rows[0].optional && !reading.side) || starts_with_heading(window))
        return drop(input, 1, READ_END);
    const int width =
        rows[window->count > 2 && rows[1].count == rows[2].count && !rows[1].after_gap].count;
    const int side = reading.side ? reading.side : sudoku_nearest_side(width, 1);
    const int count = find_next_entry(window, reading.side ? reading.end : side);
    if (reading.side && count == reading.end)
        return take_grid(input, &reading, puzzle, error);
    /* So few rows are more likely one-line puzzles: 4x4, or cut short. */
    const bool is_tiny = rows[0].count == TINY_CELLS && rows[0].tiny_vote >= 0 && !rows[0].optional;
    if (is_tiny ? count < TINY_CELLS - TYPO_MAX && !rows[0].separated
                : count < 4 && !sudoku_is_side(width))
        return take_line(input, puzzle, error);
    return refuse_rows(input, count, side, error);
}
