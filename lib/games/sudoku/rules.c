#include "games/sudoku/play.h"

#include <string.h>

#include "base/parse.h"
#include "games/sudoku/format/read.h"
#include "games/sudoku/format/write.h"
#include "games/sudoku/generate.h"
#include "games/sudoku/solve/solve.h"
#include "games/sudoku/task.h"

enum { MOVES_A_CELL = 200 };
enum { SIZE, DIFFICULTY };

/* A move, taken apart. Writing SUDOKU_BLANK rubs out the digit, or else the marks. */
struct entry {
    int row, column, digit;
    bool in_pencil;
};

static int move_of(struct entry entry) {
    return ((entry.row * DESK_SIDE_MAX + entry.column) * (DESK_SIDE_MAX + 1) + entry.digit) * 2 +
           entry.in_pencil;
}

static struct entry entry_of(int move) {
    const int place = move / 2 / (DESK_SIDE_MAX + 1);
    return (struct entry){place / DESK_SIDE_MAX, place % DESK_SIDE_MAX,
                          move / 2 % (DESK_SIDE_MAX + 1), move % 2};
}

int desk_move_at(const struct desk *desk, int cell, int digit, bool in_pencil) {
    return move_of(
        (struct entry){cell / desk->grid.side, cell % desk->grid.side, digit, in_pencil});
}

int desk_cell_of(const void *state, int move) {
    const struct entry entry = entry_of(move);
    return entry.row * ((const struct desk *)state)->grid.side + entry.column;
}

static bool lay_out(struct desk *desk, const struct sudoku *puzzle, struct error *error) {
    if (puzzle->side > DESK_SIDE_MAX)
        return fail(error, "a grid to play is at most %dx%d", DESK_SIDE_MAX, DESK_SIDE_MAX);
    memset(desk, 0, sizeof *desk);
    desk->givens.side = puzzle->side;
    memcpy(desk->givens.cells, puzzle->cells, sudoku_cell_count(puzzle));
    desk->grid = desk->givens;
    desk->moves_left = MOVES_A_CELL * sudoku_cell_count(puzzle);
    return sudoku_check_clashes(puzzle, error);
}

/* A small grid has no hard puzzles, so there an easier one is dealt. */
static void open_desk(void *state, const struct rules *rules, struct rng *deal) {
    static const uint8_t sides[] = {4, 6, 9, 12, 16};
    struct sudoku puzzle = {sides[rules->value[SIZE]]};
    struct error error;
    for (int level = rules->value[DIFFICULTY]; deal && level >= -1; level--) {
        struct sudoku_request request = {puzzle.side, .symmetry = SUDOKU_HALF_TURN,
                                         .tries = puzzle.side > 9 ? 20 : 2000};
        if (level >= 0)
            request.rating = sudoku_level_range(level);
        if (sudoku_generate(&request, deal, &puzzle, &error))
            break;
    }
    lay_out(state, &puzzle, &error);
}

static enum reading read_text(void *state, const struct rules *rules, const char *text,
                              struct error *error) {
    struct sudoku puzzle;
    (void)rules;
    return sudoku_parse(text, &puzzle, error) && lay_out(state, &puzzle, error) ? READING_DONE
                                                                                : READING_BAD;
}

enum read_status desk_read_next(struct reader *reader, const struct rules *rules, void *state,
                                struct error *error) {
    struct sudoku_input input = {reader};
    struct sudoku puzzle;
    const enum read_status status = sudoku_read(&input, &puzzle, error);
    (void)rules;
    if (status != READ_OK)
        return status;
    if (lay_out(state, &puzzle, error) &&
        (sudoku_solve(&puzzle, 1, NULL) || fail(error, "this puzzle has no solution")))
        return READ_OK;
    error_locate(error, reader_name(reader), input.line_number);
    return READ_BAD;
}

static void write_desk(const void *state, enum position_format form, struct text *out) {
    const struct desk *desk = state;
    if (form == POSITION_LINE)
        sudoku_write_line(&desk->grid, out);
    else
        sudoku_write(&desk->grid, SUDOKU_FORM_GRID, out);
}

static int score(const void *state, int player) {
    const struct desk *desk = state;
    int count = 0;
    for (int cell = 0; cell < sudoku_cell_count(&desk->grid); cell++)
        if (!desk->givens.cells[cell])
            count +=
                player == 2 || (desk->grid.cells[cell] && !sudoku_cell_clashes(&desk->grid, cell));
    return count;
}

/* The player has won once every blank is filled without a clash. */
static int winner(const void *state) {
    const struct sudoku *grid = &((const struct desk *)state)->grid;
    const bool is_full = sudoku_filled_count(grid) == sudoku_cell_count(grid);
    return is_full && score(state, 1) == score(state, 2) ? 1 : 2;
}

static int turn(const void *state) {
    return winner(state) == 1 || ((const struct desk *)state)->moves_left == 0 ? TURN_OVER : 1;
}

static bool changes_something(const struct desk *desk, int move) {
    const struct entry entry = entry_of(move);
    const int side = desk->grid.side, cell = desk_cell_of(desk, move);
    if (move == DESK_ALL_MARKS)
        return true;
    if (entry.row >= side || entry.column >= side || entry.digit > side || desk->givens.cells[cell])
        return false;
    if (entry.in_pencil)
        return entry.digit && !desk->grid.cells[cell];
    return entry.digit != desk->grid.cells[cell] || (!entry.digit && desk->marks[cell]);
}

static bool is_legal(const void *state, int move) {
    return move >= 0 && move <= DESK_ALL_MARKS && turn(state) == 1 &&
           changes_something(state, move);
}

static int list_moves(const void *state, int *out) {
    int count = 0;
    if (turn(state) == TURN_OVER)
        return 0;
    for (int move = 0; move <= DESK_ALL_MARKS; move++)
        if (changes_something(state, move))
            out[count++] = move;
    return count;
}

static void pencil_all(struct desk *desk) {
    struct sudoku_marks marks;
    sudoku_marks_begin(&marks, &desk->grid);
    memcpy(desk->marks, marks.digits, sudoku_cell_count(&desk->grid) * sizeof *desk->marks);
}

static void play(void *state, int move) {
    struct desk *desk = state;
    const struct sudoku_geometry *geometry = sudoku_geometry(desk->grid.side);
    const struct entry entry = entry_of(move);
    const int cell = desk_cell_of(desk, move);
    desk->moves_left--;
    if (move == DESK_ALL_MARKS) {
        pencil_all(desk);
    } else if (entry.in_pencil) {
        desk->marks[cell] ^= set_of(entry.digit);
    } else if (!entry.digit && !desk->grid.cells[cell]) {
        desk->marks[cell] = 0;
    } else {
        desk->grid.cells[cell] = entry.digit;
        for (int i = 0; !sudoku_cell_clashes(&desk->grid, cell) && i < geometry->peer_count; i++)
            desk->marks[geometry->peers[cell][i]] &= ~set_of(entry.digit);
    }
}

static uint64_t hash(const void *state) {
    const struct sudoku *grid = &((const struct desk *)state)->grid;
    return hash_bytes(0, grid->cells, sudoku_cell_count(grid));
}

static void name_move(int move, char name[static MOVE_NAME_MAX]) {
    const struct entry entry = entry_of(move);
    if (move == DESK_ALL_MARKS)
        snprintf(name, MOVE_NAME_MAX, "marks");
    else
        snprintf(name, MOVE_NAME_MAX, "r%hhuc%hhu%c%hhu", (uint8_t)(entry.row + 1),
                 (uint8_t)(entry.column + 1), entry.in_pencil ? '+' : '=', (uint8_t)entry.digit);
}

static int parse_move(const char *name) {
    uint64_t row, column, digit;
    if (scan_phrase(&name, "marks"))
        return *name ? NO_MOVE : DESK_ALL_MARKS;
    if (!scan_phrase(&name, "r") || !scan_number(&name, DESK_SIDE_MAX, &row) ||
        !scan_phrase(&name, "c") || !scan_number(&name, DESK_SIDE_MAX, &column))
        return NO_MOVE;
    const bool in_pencil = scan_phrase(&name, "+");
    if ((!in_pencil && !scan_phrase(&name, "=")) || !scan_number(&name, DESK_SIDE_MAX, &digit) ||
        *name || !row || !column)
        return NO_MOVE;
    return move_of((struct entry){(int)row - 1, (int)column - 1, (int)digit, in_pencil});
}

static void observe(const void *state, struct observer *out) {
    sudoku_view_rows(&((const struct desk *)state)->grid, out);
}

static const char *const sizes[] = {"4", "6", "9", "12", "16", NULL};

static const struct setting settings[] = {
    [SIZE] = {'z', "size", "cells along a side", SETTING_CHOICE, 2, .shapes_board = true,
              .choices = sizes},
    [DIFFICULTY] = {'d', "difficulty", "how hard the puzzle is", SETTING_CHOICE, SUDOKU_EASY,
                    .shapes_board = true, .choices = sudoku_levels},
    {0},
};

static const struct strategy strategies[] = {
    {"beginner", "takes the easiest step", desk_choose_hint}, {0}};

const struct game sudoku_game = {
    .name = "sudoku",
    .title = "Sudoku",
    .manual = "Fill the grid so that every row, column and box holds each digit once. Digits that "
              "clash are marked with a !. Typed in full, r2c5=7 writes a 7 in row 2, column 5; "
              "r2c5=0 rubs it out; and r2c5+7 adds or removes a pencil mark.",
    .state_size = sizeof(struct desk),
    .seats = 1,
    .max_moves = DESK_ALL_MARKS + 1,
    .settings = settings,
    .init = open_desk,
    .read = read_text,
    .write = write_desk,
    .turn = turn,
    .moves = list_moves,
    .is_legal = is_legal,
    .play = play,
    .score = score,
    .hash = hash,
    .name_move = name_move,
    .parse_move = parse_move,
    .observe = observe,
    .winner = winner,
    .draw = desk_draw,
    .strategies = strategies,
    .is_puzzle = true,
    .controls = &sudoku_controls,
    .read_entry = desk_read_next,
};
