/* The rules of Sudoku as a game: writing, erasing and pencilling digits. */
#include "games/sudoku/sudoku.h"

#include <string.h>

#include "games/sudoku/generate.h"

enum { MOVES_PER_CELL = 200, DIGIT_CODES = SUDOKU_PLAY_SIDE_MAX + 1 };
enum { SIZE, DIFFICULTY };

int sudoku_encode_move(struct sudoku_move move) {
    const int square = move.row * SUDOKU_PLAY_SIDE_MAX + move.column;
    return (square * DIGIT_CODES + move.digit) * 2 + move.in_pencil;
}

struct sudoku_move sudoku_decode_move(int code) {
    const int square = code / 2 / DIGIT_CODES;
    return (struct sudoku_move){.row = square / SUDOKU_PLAY_SIDE_MAX,
                                .column = square % SUDOKU_PLAY_SIDE_MAX,
                                .digit = code / 2 % DIGIT_CODES,
                                .in_pencil = code % 2};
}

int sudoku_move_at(const struct sudoku_state *state, int cell, int digit, bool in_pencil) {
    const int side = state->grid.side;
    return sudoku_encode_move((struct sudoku_move){
        .row = cell / side, .column = cell % side, .digit = digit, .in_pencil = in_pencil});
}

int sudoku_move_cell(const void *state, int code) {
    const struct sudoku_move move = sudoku_decode_move(code);
    const int side = ((const struct sudoku_state *)state)->grid.side;
    return code == SUDOKU_MARK_ALL ? NO_MOVE : move.row * side + move.column;
}

static void mark_all(struct sudoku_state *state, const struct sudoku *grid) {
    struct sudoku_candidates candidates;
    sudoku_candidates_init(&candidates, grid);
    memcpy(state->marks, candidates.digits, sudoku_cell_count(grid) * sizeof *state->marks);
}

bool sudoku_start(struct sudoku_state *state, const struct sudoku *puzzle, struct error *error) {
    if (puzzle->side > SUDOKU_PLAY_SIDE_MAX)
        return fail(error, "a grid to play is at most %dx%d", SUDOKU_PLAY_SIDE_MAX,
                    SUDOKU_PLAY_SIDE_MAX);
    memset(state, 0, sizeof *state);
    state->givens.side = puzzle->side;
    memcpy(state->givens.cells, puzzle->cells, sudoku_cell_count(puzzle));
    state->grid = state->givens;
    if (puzzle->has_marks)
        mark_all(state, puzzle);
    state->moves_left = MOVES_PER_CELL * sudoku_cell_count(puzzle);
    return true;
}

/* Small grids have no hard puzzles, so this falls back to each easier level, then to any level. */
static void init(void *state, const struct rules *rules, struct rng *deal) {
    static const uint8_t sides[] = {4, 6, 9, 12, 16};
    struct sudoku puzzle = {.side = sides[rules->value[SIZE]]};
    struct error error;
    for (int level = rules->value[DIFFICULTY]; deal && level >= -1; level--) {
        struct sudoku_request request = {.side = puzzle.side,
                                         .symmetry = SUDOKU_ROTATE_180,
                                         .max_attempts = puzzle.side > 9 ? 20 : 2000};
        if (level >= 0)
            request.rating = sudoku_level_range(level);
        if (sudoku_generate(&request, deal, &puzzle, &error))
            break;
    }
    sudoku_start(state, &puzzle, &error);
}

static int score(const void *bytes, int player) {
    const struct sudoku_state *state = bytes;
    const struct sudoku *grid = &state->grid;
    if (player == 2)
        return sudoku_blank_count(&state->givens);
    int filled = 0;
    for (int cell = 0; cell < sudoku_cell_count(grid); cell++)
        if (grid->cells[cell] && !state->givens.cells[cell])
            filled += !sudoku_cell_clashes(grid, cell);
    return filled;
}

/* The player has won once the grid is full and has no clash. */
static int winner(const void *state) {
    const struct sudoku *grid = &((const struct sudoku_state *)state)->grid;
    struct error clash;
    return sudoku_blank_count(grid) == 0 && sudoku_check_clashes(grid, &clash) ? 1 : 2;
}

static int turn(const void *bytes) {
    const struct sudoku_state *state = bytes;
    return winner(state) == 1 || state->moves_left == 0 ? TURN_OVER : 1;
}

/* A move must be on the grid, leave the givens alone, and change something. */
static bool is_playable(const struct sudoku_state *state, int code) {
    const struct sudoku_move move = sudoku_decode_move(code);
    const int side = state->grid.side, cell = sudoku_move_cell(state, code);
    if (code == SUDOKU_MARK_ALL)
        return true;
    if (move.row >= side || move.column >= side || move.digit > side || state->givens.cells[cell])
        return false;
    if (move.in_pencil)
        return move.digit && !state->grid.cells[cell];
    return move.digit != state->grid.cells[cell] || (!move.digit && state->marks[cell]);
}

static bool is_legal(const void *state, int code) {
    return code >= 0 && code <= SUDOKU_MARK_ALL && turn(state) == 1 && is_playable(state, code);
}

static int list_moves(const void *state, int *out) {
    int count = 0;
    if (turn(state) == TURN_OVER)
        return 0;
    for (int code = 0; code <= SUDOKU_MARK_ALL; code++)
        if (is_playable(state, code))
            out[count++] = code;
    return count;
}

static void play(void *bytes, int code) {
    struct sudoku_state *state = bytes;
    const struct sudoku_geometry *geometry = sudoku_geometry(state->grid.side);
    const struct sudoku_move move = sudoku_decode_move(code);
    const int cell = sudoku_move_cell(state, code);
    state->moves_left--;
    if (code == SUDOKU_MARK_ALL) {
        mark_all(state, &state->grid);
    } else if (move.in_pencil) {
        state->marks[cell] ^= set_of(move.digit);
    } else if (!move.digit && !state->grid.cells[cell]) {
        state->marks[cell] = 0;
    } else {
        state->grid.cells[cell] = move.digit;
        if (!sudoku_cell_clashes(&state->grid, cell))
            for (int i = 0; i < geometry->peer_count; i++)
                state->marks[geometry->peers[cell][i]] &= ~set_of(move.digit);
    }
}

/* Pencil marks and the move count are not part of the position. */
static uint64_t hash(const void *state) {
    const struct sudoku *grid = &((const struct sudoku_state *)state)->grid;
    return hash_bytes(0, grid->cells, sudoku_cell_count(grid));
}

static void observe(const void *state, struct observer *out) {
    sudoku_observe_grid(&((const struct sudoku_state *)state)->grid, out);
}

static const char *const sizes[] = {"4", "6", "9", "12", "16", NULL};

static const struct setting settings[] = {
    [SIZE] = {'z', "size", "cells along a side", SETTING_CHOICE, 2, .shapes_board = true,
              .choices = sizes},
    [DIFFICULTY] = {'d', "difficulty", "how hard the puzzle is", SETTING_CHOICE, SUDOKU_EASY,
                    .shapes_board = true, .choices = sudoku_levels},
    {0},
};

const struct game sudoku_game = {
    .name = "sudoku",
    .title = "Sudoku",
    .manual = "Fill the grid so that every row, column and box holds each digit once. Digits that "
              "clash are marked with a !. The move r2c5=7 writes a 7 in row 2, column 5; "
              "r2c5=0 erases it; and r2c5+7 adds or removes a pencil mark.",
    .state_size = sizeof(struct sudoku_state),
    .seats = 1,
    .max_moves = SUDOKU_MARK_ALL + 1,
    .settings = settings,
    .init = init,
    .read = sudoku_read_state,
    .write = sudoku_write_state,
    .turn = turn,
    .moves = list_moves,
    .is_legal = is_legal,
    .play = play,
    .score = score,
    .hash = hash,
    .name_move = sudoku_name_move,
    .parse_move = sudoku_parse_move,
    .observe = observe,
    .winner = winner,
    .write_hint = sudoku_write_hint,
    .draw = sudoku_draw,
    .draw_logo = sudoku_draw_logo,
    .strategies = sudoku_strategies,
    .is_puzzle = true,
    .controls = &sudoku_controls,
    .read_entry = sudoku_read_entry,
    .read_sheet = sudoku_read_sheet,
};
