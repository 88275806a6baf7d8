/* Reading has three stages: row.c classifies each line, row_buffer.c divides rows into grids, and
 * symbols.c decodes their digits. In between, json_list.c joins lines and margins.c crops rows.
 * This file drives the stages, and decides when to stop waiting for more input. */
#include "games/sudoku/format/read.h"

#include <stdlib.h>
#include <string.h>

#include "base/parse.h"
#include "games/sudoku/format/symbols.h"

enum {
    TINY_SIDE = 4,
    WAIT_MILLISECONDS = 50, /* how long a complete-looking grid waits for another row */
};

static enum read_status locate_error(const struct sudoku_input *input, uint64_t line,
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
    return locate_error(input, input->line_number, error);
}

static bool holds_tiny_puzzles(const struct sudoku_input *input) {
    if (input->side)
        return input->side == TINY_SIDE && row_buffer_side(&input->buffer) == SUDOKU_TINY_CELLS;
    return row_buffer_is_tiny(&input->buffer);
}

static bool looks_complete(const struct sudoku_input *input) {
    return input->buffer.count % row_buffer_side(&input->buffer) == 0 || holds_tiny_puzzles(input);
}

/* Whether enough rows are buffered to find the end of the first grid. */
static bool has_enough(const struct sudoku_input *input) {
    const struct row_buffer *buffer = &input->buffer;
    return buffer->count &&
           (buffer->closed || buffer->count > ROW_BUFFER_GRIDS * row_buffer_side(buffer) ||
            (!reader_ready(input->reader, 0) && looks_complete(input) &&
             !reader_ready(input->reader, WAIT_MILLISECONDS)));
}

static void note_text(struct sudoku_input *input, uint64_t line) {
    if (!input->first_text)
        input->first_text = line;
}

/* Whether the row stays out of the buffer: it is a whole entry, or starts a different size. */
static bool starts_new_entry(const struct sudoku_input *input, const struct sudoku_row *row) {
    if (row->kind != SUDOKU_ROW_CELLS)
        return row->kind == SUDOKU_ROW_WHOLE || row->kind == SUDOKU_ROW_LOST;
    return input->buffer.count && sudoku_is_side(row->count) &&
           (int)row->count != row_buffer_side(&input->buffer) &&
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
static bool read_line(struct sudoku_input *input, struct sudoku_row *row) {
    struct row_buffer *buffer = &input->buffer;
    struct line line;
    if (reader_line(input->reader, &line, &input->deferred) != READ_OK) {
        buffer->closed = true;
        return false;
    }
    const uint64_t line_number = reader_line_number(input->reader);
    const char *text = sudoku_json_list_join(&input->list, line.text, line_number);
    if (!text)
        return false;
    sudoku_scan_row(text, input->answers, row);
    if (starts_new_entry(input, row)) {
        if (buffer->count == 0)
            return true;
        reader_unread(input->reader);
        buffer->closed = true;
    } else if (row->kind == SUDOKU_ROW_CELLS && !input->skips_rows) {
        row_buffer_add(buffer, row, input->after_gap, line_number);
        input->after_gap = false;
    } else if (row->kind == SUDOKU_ROW_GAP) {
        input->after_gap = true;
        buffer->closed = buffer->count && !row_buffer_spans_gap(buffer);
    } else if (row->kind == SUDOKU_ROW_TITLE) {
        buffer->closed = buffer->count;
        input->skips_rows = heads_a_repeat(input, text, line_number);
        note_text(input, line_number);
    }
    return false;
}

/* Whether there are exactly sixteen 4x4 puzzles, which would also be a valid 16x16 grid. */
static bool fits_two_readings(const struct sudoku_input *input) {
    struct sudoku grid;
    struct error error;
    uint64_t line;
    return !input->side && !input->amid_lines && input->buffer.count == SUDOKU_TINY_CELLS &&
           row_buffer_join(&input->buffer, 0, SUDOKU_TINY_CELLS, &grid, &line, &error) &&
           sudoku_check_clashes(&grid, &error);
}

static enum read_status take_rows(struct sudoku_input *input, struct sudoku *puzzle,
                                  struct error *error) {
    struct row_buffer *buffer = &input->buffer;
    const bool tiny = holds_tiny_puzzles(input);
    if (tiny && fits_two_readings(input)) {
        buffer->count = 0;
        error_set(error, "these lines are either one 16x16 grid or sixteen 4x4 puzzles: "
                         "choose with -z 16 or -z 4");
        return locate_error(input, input->line_number, error);
    }
    /* A few rows of an invalid width are more likely truncated one-line puzzles. */
    if (tiny || (buffer->count < TINY_SIDE && !sudoku_is_side(row_buffer_width(buffer)))) {
        const struct buffered_row first = buffer->rows[0];
        row_buffer_drop(buffer, 0, 1);
        input->amid_lines = buffer->count;
        return take_line(input, first.symbols, first.count, first.numbered, puzzle, error);
    }
    uint64_t line;
    const int count = row_buffer_measure(buffer);
    const bool good = row_buffer_join(buffer, 0, count, puzzle, &line, error) &&
                      check_asked_side(input, puzzle->side, error);
    row_buffer_drop(buffer, 0, count);
    return good ? READ_OK : locate_error(input, line, error);
}

static enum read_status take_ending(struct sudoku_input *input, struct error *error) {
    if (input->deferred.cause[0]) {
        *error = input->deferred;
        input->deferred.cause[0] = '\0';
        return READ_BAD;
    }
    if (input->any_entry || !input->first_text)
        return READ_END;
    error_set(error, "there is text here, but no Sudoku: see gamebox-sudoku(5) for the formats");
    return locate_error(input, input->first_text, error);
}

static bool has_buffered_line(struct reader *reader) {
    const char *bytes;
    const size_t length = reader_peek(reader, 0, &bytes);
    return strcspn(bytes, "\r\n") < length;
}

static enum read_status read_entry(struct sudoku_input *input, bool may_block,
                                   struct sudoku *puzzle, struct error *error) {
    struct sudoku_row row;
    for (;;) {
        if (!may_block && !input->buffer.closed && !has_buffered_line(input->reader))
            return READ_END;
        if (has_enough(input)) {
            input->line_number = input->buffer.rows[0].line_number;
            row_buffer_crop_margins(&input->buffer);
            if (!row_buffer_trim(&input->buffer))
                return take_rows(input, puzzle, error);
            note_text(input, input->line_number);
        } else if (input->buffer.closed && !input->deferred.cause[0]) {
            input->buffer.closed = false;
        } else if (!input->buffer.closed && read_line(input, &row)) {
            break;
        } else if (input->buffer.closed && input->buffer.count == 0) {
            return take_ending(input, error);
        }
    }
    input->line_number = reader_line_number(input->reader);
    if (row.kind == SUDOKU_ROW_WHOLE)
        return take_line(input, row.symbols, row.count, row.numbered, puzzle, error);
    error_set(error, "%s", row.cause);
    return locate_error(input, input->line_number, error);
}

static enum read_status read_puzzle(struct sudoku_input *input, bool may_block,
                                    struct sudoku *puzzle, struct error *error) {
    struct sudoku_classic classic;
    if (sudoku_read_classics(input, &classic, 1)) {
        sudoku_clear(puzzle, SUDOKU_CLASSIC_SIDE);
        memcpy(puzzle->cells, classic.cells, sizeof classic.cells);
        return READ_OK;
    }
    const enum read_status status = read_entry(input, may_block, puzzle, error);
    input->any_entry |= status != READ_END;
    return status;
}

enum read_status sudoku_read(struct sudoku_input *input, struct sudoku *puzzle,
                             struct error *error) {
    return read_puzzle(input, true, puzzle, error);
}

enum read_status sudoku_read_nonblocking(struct sudoku_input *input, struct sudoku *puzzle,
                                         struct error *error) {
    return read_puzzle(input, false, puzzle, error);
}

bool sudoku_parse(const char *text, struct sudoku *puzzle, struct error *error) {
    struct sudoku_input input = {.reader = reader_from_bytes("puzzle", text, strlen(text))};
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
