/* The game's positions and moves as text. The formats of a grid are in format/. */
#include "base/parse.h"
#include "games/sudoku/format/read.h"
#include "games/sudoku/format/write.h"
#include "games/sudoku/solve/solve.h"
#include "games/sudoku/sudoku.h"

/* Accepts clashes, which a game in progress may have. */
enum reading sudoku_read_state(void *state, const struct rules *rules, const char *text,
                               struct error *error) {
    struct sudoku puzzle;
    (void)rules;
    if (!sudoku_parse(text, &puzzle, error))
        return READING_BAD;
    return sudoku_start(state, &puzzle, error) ? READING_DONE : READING_BAD;
}

/* Its first grid is the start, which would silently replace the position. */
static bool is_json_record(struct reader *reader) {
    const char *bytes;
    reader_peek(reader, 0, &bytes);
    return starts_with(bytes, "{\"game\":");
}

enum read_status sudoku_read_entry(struct reader *reader, const struct rules *rules, void *state,
                                   struct error *error) {
    struct sudoku puzzle;
    uint64_t line_number;
    const bool is_record = is_json_record(reader);
    const enum read_status status = sudoku_read_one(reader, &puzzle, &line_number, error);
    (void)rules;
    if (status != READ_OK)
        return status;
    if (is_record)
        error_set(error, "a game in JSON cannot be read back: write it with -f record");
    else if (sudoku_start(state, &puzzle, error) && sudoku_check_solvable(&puzzle, error))
        return READ_OK;
    error_locate(error, reader_name(reader), line_number);
    return READ_BAD;
}

void sudoku_write_state(const void *state, enum position_format format, struct text *out) {
    const struct sudoku *grid = &((const struct sudoku_state *)state)->grid;
    if (format == POSITION_LINE)
        sudoku_write_line(grid, out);
    else
        sudoku_write(grid, SUDOKU_FORMAT_GRID, out);
}

void sudoku_name_move(int code, char name[static MOVE_NAME_MAX]) {
    const struct sudoku_move move = sudoku_decode_move(code);
    if (code == SUDOKU_MARK_ALL)
        snprintf(name, MOVE_NAME_MAX, "marks");
    else
        snprintf(name, MOVE_NAME_MAX, "r%hhuc%hhu%c%hhu", (uint8_t)(move.row + 1),
                 (uint8_t)(move.column + 1), move.in_pencil ? '+' : '=', (uint8_t)move.digit);
}

/* Reads one part of a move's name, such as "r2" or "=7". Returns its number, or -1. */
static int scan_part(const char **cursor, const char *prefix) {
    uint64_t number;
    if (!scan_phrase(cursor, prefix))
        return -1;
    return scan_number(cursor, SUDOKU_PLAY_SIDE_MAX, &number) ? (int)number : -1;
}

int sudoku_parse_move(const char *name) {
    if (scan_phrase(&name, "marks"))
        return *name ? NO_MOVE : SUDOKU_MARK_ALL;
    struct sudoku_move move;
    move.row = scan_part(&name, "r") - 1;
    move.column = scan_part(&name, "c") - 1;
    move.in_pencil = *skip_space(name) == '+';
    move.digit = scan_part(&name, move.in_pencil ? "+" : "=");
    if (move.row < 0 || move.column < 0 || move.digit < 0 || *name)
        return NO_MOVE;
    return sudoku_encode_move(move);
}
