/* The second half of reading: gathers rows into grids. */
#include "sudoku/read.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "sudoku/classic.h"
#include "sudoku/row.h"

enum {
    TINY_SIDE = 4,
    HEX_SIDE = 16,              /* a row of it is as long as a whole tiny puzzle */
    PATIENCE_MILLISECONDS = 50, /* how long a grid that looks complete waits for one row more */
};

/* Turning symbols into a grid */

/* The C library clears these bytes several times faster than the compiler's inline memset. */
static void reset(struct sudoku *grid, int side) {
    explicit_bzero(grid, sizeof *grid);
    grid->side = side;
}

/* In a 16x16 grid, 0 is a digit unless G is, or it is too common to be one. */
static bool runs_from_zero(const char *symbols) {
    int zeros = 0;
    for (const char *at = symbols; *at; at++)
        zeros += *at == '0';
    const bool other_blanks = strpbrk(symbols, "._*-X ");
    return zeros && (other_blanks || (zeros <= HEX_SIDE && !strchr(symbols, 'G')));
}

/* On failure *bad_cell is the cell at fault. */
static bool decode(const char *symbols, int side, bool numbered, struct sudoku *grid, int *bad_cell,
                   struct error *error) {
    reset(grid, side);
    grid->from_zero = side == HEX_SIDE && !numbered && runs_from_zero(symbols);
    for (int cell = 0; cell < side * side; cell++) {
        const char symbol = symbols[cell];
        int value = sudoku_symbol_value(symbol);
        value += grid->from_zero && (value > 0 || symbol == '0');
        grid->cells[cell] = value;
        if (value >= 0 && value <= side)
            continue;
        *bad_cell = cell;
        const struct sudoku_name name = sudoku_cell_name(side, cell);
        if (numbered && value > 0)
            return fail(error, "%s holds %d, but this grid runs from 1 to %d", name.text, value,
                        side);
        if (symbol <= ' ' || symbol > '~' || symbol == '?')
            return fail(error, "%s holds something that is neither a digit nor a blank", name.text);
        return fail(error, "%s holds '%c', but this grid runs from %c to %c", name.text, symbol,
                    sudoku_symbol(grid, 1), sudoku_symbol(grid, side));
    }
    return true;
}

static enum read_status blame(const struct sudoku_input *input, uint64_t line,
                              struct error *error) {
    error_locate(error, reader_name(input->reader), line);
    return READ_BAD;
}

static bool check_asked_side(const struct sudoku_input *input, int side, struct error *error) {
    return !input->side || input->side == side ||
           fail(error, "the puzzle is %dx%d, but -z asks for %dx%d", side, side, input->side,
                input->side);
}

/* The side whose `power`, 1 for a row or 2 for a grid, is nearest to `count` cells. */
static int nearest_side(size_t count, int power) {
    int nearest = 0;
    size_t least = SIZE_MAX;
    for (size_t side = 1; side <= SUDOKU_SIDE_MAX; side++) {
        const size_t cells = power == 1 ? side : side * side;
        const size_t distance = MAX(cells, count) - MIN(cells, count);
        if (sudoku_is_side(side) && distance < least) {
            least = distance;
            nearest = side;
        }
    }
    return nearest;
}

/* The size that a line of the wrong length was meant to have. */
static int likely_side(size_t count) {
    const int side = nearest_side(count, 2);
    const bool near = side > SUDOKU_CLASSIC_SIDE || abs(side * side - (int)count) <= 2;
    return near ? side : SUDOKU_CLASSIC_SIDE;
}

static enum read_status take_line(struct sudoku_input *input, const char *symbols, size_t count,
                                  bool numbered, struct sudoku *puzzle, struct error *error) {
    int side = sudoku_side_of(count), bad_cell;
    if (!side) {
        side = input->side ? input->side : likely_side(count);
        error_set(error, "the line has %zu cells, but a %dx%d puzzle has %d", count, side, side,
                  side * side);
    } else if (check_asked_side(input, side, error) &&
               decode(symbols, side, numbered, puzzle, &bad_cell, error)) {
        return READ_OK;
    }
    return blame(input, input->line_number, error);
}

/* The rows that are held */

static void drop_rows(struct sudoku_input *input, int first, int count) {
    input->row_count -= count;
    memmove(&input->rows[first], &input->rows[first + count],
            (input->row_count - first) * sizeof *input->rows);
}

/* A row of nothing but dashes, stars or empty fields may be a row of blanks, or only a divider. */
static bool is_doubtful(const struct sudoku_held_row *row) {
    return !row->symbols[strspn(row->symbols, "-_* ")];
}

static int count_sure_rows(const struct sudoku_input *input) {
    int count = 0;
    for (int i = 0; i < input->row_count; i++)
        count += !is_doubtful(&input->rows[i]);
    return count;
}

/* The width that most of the rows have. */
static int usual_width(const struct sudoku_input *input) {
    int votes[sizeof input->rows->symbols] = {0}, usual = 0;
    for (int i = 0; i < input->row_count; i++) {
        const int width = input->rows[i].count;
        votes[width] += is_doubtful(&input->rows[i]) ? 1 : 100 + sudoku_is_side(width);
        usual = votes[width] > votes[usual] ? width : usual;
    }
    return usual;
}

static int held_side(const struct sudoku_input *input) {
    return nearest_side(usual_width(input), 1);
}

static bool sure_rows_use(const struct sudoku_input *input, const char *blanks) {
    for (int i = 0; i < input->row_count; i++)
        if (!is_doubtful(&input->rows[i]) && strpbrk(input->rows[i].symbols, blanks))
            return true;
    return false;
}

/* Drops the doubtful rows that are not as wide as the others, or that spell blanks another way. */
static void drop_dividers(struct sudoku_input *input) {
    const int side = held_side(input);
    const bool spelling_known = sure_rows_use(input, "0._*-X ") || count_sure_rows(input) >= side;
    for (int i = input->row_count - 1; i >= 0; i--) {
        const struct sudoku_held_row *row = &input->rows[i];
        if (is_doubtful(row) &&
            (row->count != side || (spelling_known && !sure_rows_use(input, row->symbols))))
            drop_rows(input, i, 1);
    }
}

static bool is_tiny(const struct sudoku_held_row *row) {
    return !row->symbols[strspn(row->symbols, "01234._*-X ")];
}

/* Whether the rows, though as wide as a 16x16 grid, are 4x4 puzzles with at most a slip or two. */
static bool holds_tiny_puzzles(const struct sudoku_input *input) {
    if (usual_width(input) < HEX_SIDE - 2 || usual_width(input) > HEX_SIDE + 2)
        return false;
    if (input->side)
        return input->side == TINY_SIDE;
    int big_rows = 0;
    for (int i = 0; i < MIN(input->row_count, HEX_SIDE); i++)
        big_rows += !is_tiny(&input->rows[i]);
    return big_rows <= 2 && big_rows < input->row_count;
}

/* Gathering */

/* Where the rows since the last empty line begin. */
static int last_group(const struct sudoku_input *input) {
    int first = MAX(input->row_count - 1, 0);
    while (first > 0 && !input->rows[first].after_gap)
        first--;
    return first;
}

/* An empty line ends a grid, unless such lines part all its rows, or all its bands of boxes. */
static bool goes_on_after_gap(const struct sudoku_input *input) {
    const int side = held_side(input);
    int groups = 1, first_size = 1;
    for (int i = 1; i < input->row_count; i++) {
        groups += input->rows[i].after_gap;
        first_size += groups == 1;
    }
    return input->row_count < side && groups * first_size < side &&
           (first_size == 1 || first_size == sudoku_geometry(side)->box_height);
}

static void hold_row(struct sudoku_input *input, const struct sudoku_row *row) {
    struct sudoku_held_row *held = &input->rows[input->row_count++];
    *held = (struct sudoku_held_row){.count = row->count,
                                     .numbered = row->numbered,
                                     .after_gap = input->after_gap,
                                     .line_number = reader_line_number(input->reader)};
    memcpy(held->symbols, row->symbols, row->count);
    input->after_gap = false;
    drop_dividers(input);
}

/* Whether enough rows are held to judge the first grid among them. */
static bool has_enough(const struct sudoku_input *input) {
    if (input->row_count == 0)
        return false;
    const int side = held_side(input);
    if (input->closed || input->row_count > 2 * side)
        return true;
    const bool looks_complete = input->row_count % side == 0 || holds_tiny_puzzles(input);
    return looks_complete && !reader_ready(input->reader, PATIENCE_MILLISECONDS);
}

/* Reads one more line. Returns true if that is an entry by itself, which is left in `row`. */
static bool gather(struct sudoku_input *input, struct sudoku_row *row) {
    struct line line;
    if (reader_line(input->reader, &line, &input->put_off) != READ_OK) {
        input->closed = true;
        return false;
    }
    sudoku_scan_row(line.text, input->answers, row);
    if (row->kind == SUDOKU_ROW_CELLS && !input->in_saved_state) {
        hold_row(input, row);
    } else if (row->kind == SUDOKU_ROW_GAP) {
        input->after_gap = true;
        input->closed = input->row_count && !goes_on_after_gap(input);
    } else if (row->kind == SUDOKU_ROW_TITLE) {
        input->closed = input->row_count;
        input->in_saved_state = starts_with(line.text, "[State]");
        if (!input->first_title)
            input->first_title = reader_line_number(input->reader);
    } else if (row->kind == SUDOKU_ROW_WHOLE || row->kind == SUDOKU_ROW_LOST) {
        if (input->row_count == 0)
            return true;
        reader_unread(input->reader);
        input->closed = true;
    }
    return false;
}

/* Judging */

static bool check_widths(const struct sudoku_input *input, int rows, int side, uint64_t *line,
                         struct error *error) {
    for (int i = 0; i < rows; i++)
        if (input->rows[i].count != side) {
            *line = input->rows[i].line_number;
            return fail(error, "the row has %d cells, but a row of a %dx%d grid has %d",
                        input->rows[i].count, side, side, side);
        }
    return true;
}

static bool join_rows(const struct sudoku_input *input, int rows, struct sudoku *puzzle,
                      uint64_t *line, struct error *error) {
    const int side = held_side(input);
    if (!check_widths(input, rows, side, line, error))
        return false;
    if (rows != side)
        return fail(error, "the grid has %d row%s of %d cells, but a %dx%d grid has %d", rows,
                    rows == 1 ? "" : "s", side, side, side, side);
    char symbols[SUDOKU_CELLS_MAX + 1] = "";
    bool numbered = false;
    for (int i = 0; i < side; i++) {
        memcpy(symbols + i * side, input->rows[i].symbols, side);
        numbered |= input->rows[i].numbered;
    }
    int bad_cell = 0;
    const bool good = check_asked_side(input, side, error) &&
                      decode(symbols, side, numbered, puzzle, &bad_cell, error);
    *line = input->rows[bad_cell / side].line_number;
    return good;
}

/* How many of the held rows make the first grid, sound or not. Drops dividers that it finds. */
static int measure_grid(struct sudoku_input *input) {
    const int side = held_side(input), group = last_group(input);
    if (group > 0 && input->row_count - group >= side)
        return group; /* a short grid, then an empty line and a whole one */
    if (input->row_count > side + 1 && input->row_count != 2 * side &&
        is_doubtful(&input->rows[side]) && input->rows[side].symbols[0] == SUDOKU_EMPTY_FIELD) {
        drop_rows(input, side, 1); /* a spreadsheet's empty row, between two grids */
        return side;
    }
    if (input->row_count < 2 * side && count_sure_rows(input) == side)
        for (int i = input->row_count - 1; i >= 0; i--)
            if (is_doubtful(&input->rows[i]))
                drop_rows(input, i, 1);
    return input->row_count >= 2 * side ? side : input->row_count;
}

/* Whether the first row is rather a number or a date that stands over a grid, or heads the file. */
static bool starts_with_heading(const struct sudoku_input *input) {
    const struct sudoku_held_row *first = &input->rows[0];
    const int side = held_side(input);
    if (input->row_count == 1)
        return !input->any_entry && first->count < SUDOKU_CLASSIC_SIDE &&
               strspn(first->symbols, "0123456789") == first->count && first->line_number == 1;
    return first->count != side && (input->row_count - 1) % side == 0;
}

/* Drops held rows that are no part of any puzzle. Returns whether there were some. */
static bool drop_trimmings(struct sudoku_input *input) {
    if (count_sure_rows(input) == 0 && input->row_count != held_side(input)) {
        input->row_count = 0;
        return true;
    }
    if (!starts_with_heading(input) || holds_tiny_puzzles(input))
        return false;
    if (!input->first_title)
        input->first_title = input->rows[0].line_number;
    drop_rows(input, 0, 1);
    return true;
}

static enum read_status take_rows(struct sudoku_input *input, struct sudoku *puzzle,
                                  struct error *error) {
    const struct sudoku_held_row first = input->rows[0];
    uint64_t line = input->line_number = first.line_number;
    const bool tiny = holds_tiny_puzzles(input);
    if (tiny && !input->side && input->row_count == HEX_SIDE &&
        join_rows(input, HEX_SIDE, puzzle, &line, error) && sudoku_check_clashes(puzzle, error)) {
        input->row_count = 0;
        error_set(error, "these lines are either one 16x16 grid or sixteen 4x4 puzzles: "
                         "say which with -z 16 or -z 4");
        return blame(input, first.line_number, error);
    }
    if (tiny || (input->row_count < TINY_SIDE && !sudoku_is_side(usual_width(input)))) {
        drop_rows(input, 0, 1);
        return take_line(input, first.symbols, first.count, first.numbered, puzzle, error);
    }
    const int rows = measure_grid(input);
    const bool good = join_rows(input, rows, puzzle, &line, error);
    drop_rows(input, 0, rows);
    return good ? READ_OK : blame(input, line, error);
}

static enum read_status take_ending(struct sudoku_input *input, struct error *error) {
    if (input->put_off.cause[0]) {
        *error = input->put_off;
        input->put_off.cause[0] = '\0';
        return READ_BAD;
    }
    if (input->any_entry || !input->first_title)
        return READ_END;
    error_set(error, "there is text here, but no Sudoku: see gamebox-sudoku(5) for the forms");
    return blame(input, input->first_title, error);
}

static bool has_line_in_hand(struct reader *reader) {
    const char *bytes;
    const size_t length = reader_peek(reader, 0, &bytes);
    return strcspn(bytes, "\r\n") < length;
}

static enum read_status read_entry(struct sudoku_input *input, bool may_wait, struct sudoku *puzzle,
                                   struct error *error) {
    struct sudoku_row row;
    for (;;) {
        if (!may_wait && !input->closed && !has_line_in_hand(input->reader))
            return READ_END;
        if (has_enough(input)) {
            if (!drop_trimmings(input))
                return take_rows(input, puzzle, error);
        } else if (input->closed && !input->put_off.cause[0]) {
            input->closed = false;
        } else if (!input->closed && gather(input, &row)) {
            break;
        } else if (input->closed && input->row_count == 0) {
            return take_ending(input, error);
        }
    }
    input->line_number = reader_line_number(input->reader);
    if (row.kind == SUDOKU_ROW_WHOLE)
        return take_line(input, row.symbols, row.count, row.numbered, puzzle, error);
    error_set(error, "%s", row.loss);
    return blame(input, input->line_number, error);
}

static enum read_status read_puzzle(struct sudoku_input *input, bool may_wait,
                                    struct sudoku *puzzle, struct error *error) {
    struct sudoku_classic classic;
    if (sudoku_read_classics(input, &classic, 1)) {
        reset(puzzle, SUDOKU_CLASSIC_SIDE);
        memcpy(puzzle->cells, classic.cells, sizeof classic.cells);
        return READ_OK;
    }
    const enum read_status status = read_entry(input, may_wait, puzzle, error);
    input->any_entry |= status != READ_END;
    return status;
}

enum read_status sudoku_read(struct sudoku_input *input, struct sudoku *puzzle,
                             struct error *error) {
    return read_puzzle(input, true, puzzle, error);
}

enum read_status sudoku_read_at_once(struct sudoku_input *input, struct sudoku *puzzle,
                                     struct error *error) {
    return read_puzzle(input, false, puzzle, error);
}

bool sudoku_parse(const char *text, struct sudoku *puzzle, struct error *error) {
    struct sudoku_input input = {reader_from_bytes("puzzle", text, strlen(text))};
    struct sudoku extra;
    const enum read_status status = sudoku_read(&input, puzzle, error);
    bool good = status == READ_OK;
    if (status == READ_END)
        error_set(error, "there is no puzzle");
    else if (good && sudoku_read(&input, &extra, error) != READ_END)
        good = fail(error, "there is more than one puzzle");
    reader_close(input.reader);
    return good;
}
