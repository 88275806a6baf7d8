/* Reading takes three steps: row.c says what a line holds, pile.c parts rows into grids, and
 * symbols.c finds their digits. On the way, list.c joins lines and margins.c crops rows. This file
 * feeds them, and knows when to stop waiting for more. */
#include "games/sudoku/format/read.h"

#include <stdlib.h>
#include <string.h>

#include "base/parse.h"
#include "games/sudoku/format/bulk.h"
#include "games/sudoku/format/margins.h"
#include "games/sudoku/format/symbols.h"

enum {
    TINY_SIDE = 4,
    PATIENCE_MILLISECONDS = 50, /* how long a grid that looks complete waits for one row more */
};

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

/* The size that a line of the wrong length was meant to have. */
static int likely_side(size_t count) {
    const int side = sudoku_nearest_side(count, 2);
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
               sudoku_decode(symbols, side, numbered, puzzle, &bad_cell, error)) {
        return READ_OK;
    }
    return blame(input, input->line_number, error);
}

static bool holds_tiny_puzzles(const struct sudoku_input *input) {
    if (input->side)
        return input->side == TINY_SIDE && sudoku_pile_side(&input->pile) == SUDOKU_TINY_CELLS;
    return sudoku_pile_is_tiny(&input->pile);
}

static bool looks_complete(const struct sudoku_input *input) {
    return input->pile.count % sudoku_pile_side(&input->pile) == 0 || holds_tiny_puzzles(input);
}

/* Whether enough rows are held to judge the first grid among them. */
static bool has_enough(const struct sudoku_input *input) {
    const struct sudoku_pile *pile = &input->pile;
    return pile->count &&
           (pile->closed || pile->count > SUDOKU_PILE_GRIDS * sudoku_pile_side(pile) ||
            (!reader_ready(input->reader, 0) && looks_complete(input) &&
             !reader_ready(input->reader, PATIENCE_MILLISECONDS)));
}

static void note_text(struct sudoku_input *input, uint64_t line) {
    if (!input->first_text)
        input->first_text = line;
}

/* Whether the row is an entry of its own, or the first of another size: not one for the pile. */
static bool stands_apart(const struct sudoku_input *input, const struct sudoku_row *row) {
    if (row->kind != SUDOKU_ROW_CELLS)
        return row->kind == SUDOKU_ROW_WHOLE || row->kind == SUDOKU_ROW_LOST;
    return input->pile.count && sudoku_is_side(row->count) &&
           (int)row->count != sudoku_pile_side(&input->pile) &&
           (input->after_gap || looks_complete(input));
}

/* A player's progress in a saved game, or the "rows" that follow "puzzle" in our own JSON. */
static bool heads_a_repeat(const struct sudoku_input *input, const char *title,
                           uint64_t line_number) {
    return starts_with(title, "[State]") ||
           (starts_with(skip_space(title), "\"rows\"") && input->any_entry &&
            input->line_number + 1 == line_number);
}

/* Reads one more line. Returns true if that is an entry by itself, which is left in `row`. */
static bool gather(struct sudoku_input *input, struct sudoku_row *row) {
    struct sudoku_pile *pile = &input->pile;
    struct line line;
    if (reader_line(input->reader, &line, &input->put_off) != READ_OK) {
        pile->closed = true;
        return false;
    }
    const uint64_t line_number = reader_line_number(input->reader);
    const char *text = sudoku_list_join(&input->list, line.text, line_number);
    if (!text)
        return false;
    sudoku_scan_row(text, input->answers, row);
    if (stands_apart(input, row)) {
        if (pile->count == 0)
            return true;
        reader_unread(input->reader);
        pile->closed = true;
    } else if (row->kind == SUDOKU_ROW_CELLS && !input->skips_rows) {
        sudoku_pile_add(pile, row, input->after_gap, line_number);
        input->after_gap = false;
    } else if (row->kind == SUDOKU_ROW_GAP) {
        input->after_gap = true;
        pile->closed = pile->count && !sudoku_pile_spans_gap(pile);
    } else if (row->kind == SUDOKU_ROW_TITLE) {
        pile->closed = pile->count;
        input->skips_rows = heads_a_repeat(input, text, line_number);
        note_text(input, line_number);
    }
    return false;
}

/* Whether the tiny puzzles are just sixteen, and would make a sound 16x16 grid too. */
static bool fits_two_readings(const struct sudoku_input *input) {
    struct sudoku grid;
    struct error error;
    uint64_t line;
    return !input->side && !input->amid_lines && input->pile.count == SUDOKU_TINY_CELLS &&
           sudoku_pile_join(&input->pile, 0, SUDOKU_TINY_CELLS, &grid, &line, &error) &&
           sudoku_check_clashes(&grid, &error);
}

static enum read_status take_rows(struct sudoku_input *input, struct sudoku *puzzle,
                                  struct error *error) {
    struct sudoku_pile *pile = &input->pile;
    const bool tiny = holds_tiny_puzzles(input);
    if (tiny && fits_two_readings(input)) {
        pile->count = 0;
        error_set(error, "these lines are either one 16x16 grid or sixteen 4x4 puzzles: "
                         "say which with -z 16 or -z 4");
        return blame(input, input->line_number, error);
    }
    /* A few rows of no grid's width are rather one-line puzzles that were cut short. */
    if (tiny || (pile->count < TINY_SIDE && !sudoku_is_side(sudoku_pile_width(pile)))) {
        const struct sudoku_piled_row first = pile->rows[0];
        sudoku_pile_drop(pile, 0, 1);
        input->amid_lines = pile->count;
        return take_line(input, first.symbols, first.count, first.numbered, puzzle, error);
    }
    uint64_t line;
    const int count = sudoku_pile_measure(pile);
    const bool good = sudoku_pile_join(pile, 0, count, puzzle, &line, error) &&
                      check_asked_side(input, puzzle->side, error);
    sudoku_pile_drop(pile, 0, count);
    return good ? READ_OK : blame(input, line, error);
}

static enum read_status take_ending(struct sudoku_input *input, struct error *error) {
    if (input->put_off.cause[0]) {
        *error = input->put_off;
        input->put_off.cause[0] = '\0';
        return READ_BAD;
    }
    if (input->any_entry || !input->first_text)
        return READ_END;
    error_set(error, "there is text here, but no Sudoku: see gamebox-sudoku(5) for the forms");
    return blame(input, input->first_text, error);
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
        if (!may_wait && !input->pile.closed && !has_line_in_hand(input->reader))
            return READ_END;
        if (has_enough(input)) {
            input->line_number = input->pile.rows[0].line_number;
            sudoku_crop_margins(&input->pile);
            if (!sudoku_pile_trim(&input->pile))
                return take_rows(input, puzzle, error);
            note_text(input, input->line_number);
        } else if (input->pile.closed && !input->put_off.cause[0]) {
            input->pile.closed = false;
        } else if (!input->pile.closed && gather(input, &row)) {
            break;
        } else if (input->pile.closed && input->pile.count == 0) {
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
        sudoku_clear(puzzle, SUDOKU_CLASSIC_SIDE);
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
