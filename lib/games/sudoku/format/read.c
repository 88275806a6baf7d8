/* Reading has two levels, each a table of formats. item.c says what each line is: a whole puzzle, a
 * row, a title and so on, with the help of columns.c and cells.c. rows.c makes grids of the rows.
 * This file passes items from one to the other, and decides when to stop waiting for more input. */
#include "games/sudoku/format/read.h"

#include <string.h>
#include <wchar.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/unicode.h"
#include "games/sudoku/format/write.h"

enum { WAIT_MILLISECONDS = 50 }; /* how long a complete-looking grid waits for another row */
enum { DRAWING_WEIGHT = 4, FRAME_WEIGHT = 2 };

/* Each line of a maze passes for a border, a comment, a title or an optional row, but no frame has
 * so many. */
static void refuse_drawing(struct sudoku_input *input) {
    struct sudoku_item *item = &input->item;
    const bool is_row = item->kind == ITEM_ROW;
    if (!item->drawn_weight || item->kind > ITEM_TITLE ||
        (is_row && !input->window.rows[input->window.count - 1].optional)) {
        input->drawn_weight = is_row ? -FRAME_WEIGHT : 0;
    } else if (!is_row && input->drawn_weight < DRAWING_WEIGHT) {
        input->drawn_weight += item->drawn_weight;
        if (input->drawn_weight < DRAWING_WEIGHT)
            return;
        item->kind = ITEM_BAD;
        error_set(&item->error, "this is part of a drawing, such as a maze, and not of a Sudoku");
    }
}

static void read_item(struct sudoku_input *input) {
    sudoku_scan_item(input);
    if (input->item.kind == ITEM_ROW)
        sudoku_add_row(input);
    refuse_drawing(input);
    const int kind = input->item.kind;
    if (kind == ITEM_TITLE && !input->first_text)
        input->first_text = input->item.line_number;
    input->holds_item = kind > ITEM_TITLE && !(kind == ITEM_PUZZLE && input->repeats);
    input->after_row = kind == ITEM_ROW || (kind == ITEM_BORDER && input->after_row);
    input->repeats &= kind != ITEM_ROW && kind <= ITEM_TITLE;
}

static bool has_buffered_line(struct reader *reader) {
    const char *bytes;
    const size_t length = reader_peek(reader, 0, &bytes);
    return strcspn(bytes, "\r\n") < length;
}

/* Whether the window holds all the lookahead that its first entry needs. At a gap, or when the
 * input stalls, it does if the rows fit as they are. */
static bool has_enough(struct sudoku_input *input) {
    struct sudoku_window *window = &input->window;
    const int kind = input->item.kind;
    window->closed = true;
    if (window->count == 0 || kind >= ITEM_TITLE ||
        (kind == ITEM_GAP && sudoku_rows_fit(input, false)))
        return window->count > 0;
    window->closed = !input->nonblocking && !input->rest && !reader_ready(input->reader, 0) &&
                     sudoku_rows_fit(input, true) &&
                     !reader_ready(input->reader, WAIT_MILLISECONDS);
    return window->closed || window->count >= WINDOW_GRIDS * MAX(window->rows[0].count, 9);
}

static enum read_status take_item(struct sudoku_input *input, struct sudoku *puzzle,
                                  struct error *error) {
    const struct sudoku_item *item = &input->item;
    input->holds_item = false;
    input->line_end = item->line_end;
    input->line_number = item->kind == ITEM_END ? input->first_text : item->line_number;
    if (item->kind == ITEM_PUZZLE)
        *puzzle = item->puzzle;
    else if (item->kind == ITEM_BAD)
        *error = item->error;
    else if (input->any_entry || !input->first_text)
        return READ_END;
    else
        error_set(error,
                  "there is text here, but no Sudoku: see gamebox-sudoku(5) for the formats");
    return item->kind == ITEM_PUZZLE ? READ_OK : READ_BAD;
}

static enum read_status read_entry(struct sudoku_input *input, struct sudoku *puzzle,
                                   struct error *error) {
    for (;;) {
        if (has_enough(input)) {
            const bool repeats = input->window.rows[0].repeats;
            const enum read_status status = sudoku_take_rows(input, puzzle, error);
            if (status != READ_END && !repeats)
                return status;
            input->any_entry |= repeats;
            input->first_text = input->first_text ? input->first_text : input->line_number;
        } else if (input->holds_item) {
            return take_item(input, puzzle, error);
        } else if (!input->nonblocking || input->rest || has_buffered_line(input->reader)) {
            read_item(input);
        } else {
            return READ_END;
        }
    }
}

enum read_status sudoku_read(struct sudoku_input *input, struct sudoku *puzzle,
                             struct error *error) {
    struct sudoku_classic classic;
    if (sudoku_read_classics(input, &classic, 1)) {
        explicit_bzero(puzzle, sizeof *puzzle); /* several times faster than an inline memset */
        puzzle->side = SUDOKU_CLASSIC_SIDE;
        memcpy(puzzle->cells, classic.cells, sizeof classic.cells);
        return READ_OK;
    }
    enum read_status status = read_entry(input, puzzle, error);
    if (status == READ_OK && input->side && puzzle->side != input->side) {
        error_set(error, "the puzzle is %dx%d, but -z asks for %dx%d", puzzle->side, puzzle->side,
                  input->side, input->side);
        status = READ_BAD;
    }
    if (status == READ_BAD && input->line_number) /* the reader's own errors name their line */
        error_locate(error, reader_name(input->reader), input->line_number);
    input->any_entry |= status != READ_END;
    return status;
}

/* Whether some of the last entry's line is in no entry yet. */
static bool line_has_more(const struct sudoku_input *input) {
    if (input->window.count)
        return input->window.rows[0].line_end == input->line_end;
    const bool is_unused = input->holds_item ? input->item.kind != ITEM_END : input->rest != NULL;
    return is_unused && input->item.line_end == input->line_end;
}

/* Where an entry ends in the transcript, given the end of its last row. The bottom of its frame is
 * part of it, and would otherwise spoil whatever another game's reader finds next. */
static size_t end_of_frame(const char *transcript, size_t row_end) {
    const char *above = row_end ? memrchr(transcript, '\n', row_end - 1) : NULL;
    const char *row = skip_space(above ? above + 1 : transcript), *next = transcript + row_end;
    const char *corner = next + strspn(next, " ");
    if (*row && *corner && wcschr(L"|│┃║", unicode_next(&row)) &&
        wcschr(L"+└┗╚", unicode_next(&corner)) && strcspn(next, "123456789.") > strcspn(next, "\n"))
        return row_end + strcspn(next, "\n") + 1;
    return row_end;
}

enum read_status sudoku_read_one(struct reader *reader, struct sudoku *puzzle,
                                 uint64_t *line_number, struct error *error) {
    struct text transcript = {0}, others = {0};
    /* A puzzle may be just above, as far as the "rows" of our own JSON are concerned. */
    struct sudoku_input input = {
        .reader = reader, .item.kind = ITEM_PUZZLE, .transcript = &transcript};
    const enum read_status status = sudoku_read(&input, puzzle, error);
    *line_number = input.line_number;
    /* Other entries on the same line go back as lines of their own. */
    while (line_has_more(&input)) {
        struct sudoku other;
        struct error ignored;
        if (input.window.count == 0 && !input.holds_item) {
            read_item(&input);
            continue;
        }
        const enum read_status next = sudoku_read(&input, &other, &ignored);
        if (next == READ_OK)
            sudoku_write_column(&other, &others);
        if (next != READ_END)
            text_add(&others, next == READ_OK ? "\tfrom a list\n" : "?\n");
    }
    text_drop(&transcript, end_of_frame(text_string(&transcript), input.line_end));
    reader_push_back(reader, &transcript, true);
    reader_push_back(reader, &others, false);
    text_free(&transcript);
    text_free(&others);
    return status;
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
