#include "sudoku/play.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "game/puzzle.h"
#include "game/search.h"
#include "sudoku/generate.h"
#include "sudoku/read.h"
#include "sudoku/scene.h"
#include "sudoku/solve.h"
#include "sudoku/write.h"

/* A larger grid would have more moves than there are codes. */
enum { SIDE_MAX = 16, CELLS_MAX = SIDE_MAX * SIDE_MAX, MOVES_A_CELL = 200 };
enum { ALL_MARKS = 2 * CELLS_MAX * (SIDE_MAX + 1) }; /* the move that pencils in all that fits */
enum { SIZE, DIFFICULTY };

struct desk {
    uint32_t marks[CELLS_MAX];
    int32_t moves_left; /* so that any player's game ends */
    struct sudoku givens, grid;
};

/* A move, taken apart. Writing SUDOKU_BLANK rubs out the digit, or else the marks. */
struct entry {
    int row, column, digit;
    bool in_pencil;
};

static int move_of(struct entry entry) {
    return ((entry.row * SIDE_MAX + entry.column) * (SIDE_MAX + 1) + entry.digit) * 2 +
           entry.in_pencil;
}

static struct entry entry_of(int move) {
    const int place = move / 2 / (SIDE_MAX + 1);
    return (struct entry){place / SIDE_MAX, place % SIDE_MAX, move / 2 % (SIDE_MAX + 1), move % 2};
}

static int move_at(const struct desk *desk, int cell, int digit, bool in_pencil) {
    return move_of(
        (struct entry){cell / desk->grid.side, cell % desk->grid.side, digit, in_pencil});
}

static int spot_of(const void *state, int move) {
    const struct entry entry = entry_of(move);
    return entry.row * ((const struct desk *)state)->grid.side + entry.column;
}

static bool lay_out(struct desk *desk, const struct sudoku *puzzle, struct error *error) {
    if (puzzle->side > SIDE_MAX)
        return fail(error, "a grid to play is at most %dx%d", SIDE_MAX, SIDE_MAX);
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

static enum read_status read_next(struct reader *reader, const struct rules *rules, void *state,
                                  struct error *error) {
    struct sudoku_input input = {reader};
    struct sudoku puzzle;
    const enum read_status status = sudoku_read(&input, &puzzle, error);
    (void)rules;
    if (status != READ_OK ||
        (lay_out(state, &puzzle, error) &&
         (sudoku_solve(&puzzle, 1, NULL) || fail(error, "this puzzle has no solution"))))
        return status;
    error_locate(error, reader_name(reader), input.line_number);
    return READ_BAD;
}

static void write_desk(const void *state, enum form form, struct text *out) {
    const struct desk *desk = state;
    if (form == FORM_LINE)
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

static int winner(const void *state) {
    const struct sudoku *grid = &((const struct desk *)state)->grid;
    return sudoku_filled_count(grid) == sudoku_cell_count(grid) &&
                   score(state, 1) == score(state, 2)
               ? 1
               : 2;
}

static int turn(const void *state) {
    return winner(state) == 1 || ((const struct desk *)state)->moves_left == 0 ? TURN_OVER : 1;
}

static bool changes_something(const struct desk *desk, int move) {
    const struct entry entry = entry_of(move);
    const int side = desk->grid.side, cell = spot_of(desk, move);
    if (move == ALL_MARKS)
        return true;
    if (entry.row >= side || entry.column >= side || entry.digit > side || desk->givens.cells[cell])
        return false;
    if (entry.in_pencil)
        return entry.digit && !desk->grid.cells[cell];
    return entry.digit != desk->grid.cells[cell] || (!entry.digit && desk->marks[cell]);
}

static bool allows(const void *state, int move) {
    return move >= 0 && move <= ALL_MARKS && turn(state) == 1 && changes_something(state, move);
}

static int list_moves(const void *state, int out[static MOVES_MAX]) {
    int count = 0;
    for (int move = turn(state) == 1 ? 0 : ALL_MARKS + 1; move <= ALL_MARKS; move++)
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
    const int cell = spot_of(desk, move);
    desk->moves_left--;
    if (move == ALL_MARKS) {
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

static uint64_t key(const void *state) {
    const struct sudoku *grid = &((const struct desk *)state)->grid;
    return hash_bytes(0, grid->cells, sudoku_cell_count(grid));
}

static void name_move(int move, char name[static MOVE_NAME_MAX]) {
    const struct entry entry = entry_of(move);
    if (move == ALL_MARKS)
        snprintf(name, MOVE_NAME_MAX, "marks");
    else
        snprintf(name, MOVE_NAME_MAX, "r%hhuc%hhu%c%hhu", (uint8_t)(entry.row + 1),
                 (uint8_t)(entry.column + 1), entry.in_pencil ? '+' : '=', (uint8_t)entry.digit);
}

static int parse_move(const char *name) {
    uint64_t row, column, digit;
    if (scan_phrase(&name, "marks"))
        return *name ? NO_MOVE : ALL_MARKS;
    if (!scan_phrase(&name, "r") || !scan_number(&name, SIDE_MAX, &row) ||
        !scan_phrase(&name, "c") || !scan_number(&name, SIDE_MAX, &column))
        return NO_MOVE;
    const bool in_pencil = scan_phrase(&name, "+");
    if ((!in_pencil && !scan_phrase(&name, "=")) || !scan_number(&name, SIDE_MAX, &digit) ||
        *name || !row || !column)
        return NO_MOVE;
    return move_of((struct entry){(int)row - 1, (int)column - 1, (int)digit, in_pencil});
}

static void view(const void *state, struct viewer *out) {
    const struct sudoku *grid = &((const struct desk *)state)->grid;
    out->open(out, NULL, grid->side);
    for (int row = 0; row < grid->side; row++) {
        out->open(out, NULL, grid->side);
        for (int column = 0; column < grid->side; column++)
            out->integer(out, NULL, grid->cells[row * grid->side + column]);
        out->close(out);
    }
    out->close(out);
}

/* A mistake is rubbed out first. Then comes the easiest step, or if none is known, a free digit. */
static int find_hint(const struct desk *desk, struct sudoku_explanation *why) {
    const struct sudoku *grid = &desk->grid;
    struct sudoku solution = desk->givens;
    struct sudoku_candidate found = {0};
    struct error error;
    if (!sudoku_solve(grid, 1, &solution))
        sudoku_solve(&desk->givens, 1, &solution);
    for (int cell = sudoku_cell_count(grid) - 1; cell >= 0; cell--) {
        if (!grid->cells[cell])
            found = (struct sudoku_candidate){cell, MAX(solution.cells[cell], 1)};
        if (!grid->cells[cell] || grid->cells[cell] == solution.cells[cell])
            continue;
        text_printf(&why->words,
                    "The %c in %s is a mistake: the grid cannot be finished with it. Rub it out.",
                    sudoku_symbol(grid, grid->cells[cell]),
                    sudoku_cell_name(grid->side, cell).text);
        return move_at(desk, cell, SUDOKU_BLANK, false);
    }
    struct sudoku_candidate reasoned;
    if (sudoku_hint(grid, &reasoned, why, &error))
        found = reasoned;
    else
        text_add(&why->words,
                 "No technique shows the next step, so here is a digit of the solution.");
    return move_at(desk, found.cell, found.digit, false);
}

static int choose_hint(const struct game *game, const void *state, struct thinking *thinking) {
    struct sudoku_explanation why = {0};
    const int move = find_hint(state, &why);
    (void)game;
    if (thinking->reason)
        text_add(thinking->reason, text_string(&why.words));
    text_free(&why.words);
    return move;
}

static void draw(const struct moment *moment, struct scene *scene) {
    const struct desk *desk = moment->state;
    const int cells = sudoku_cell_count(&desk->grid);
    struct sudoku_explanation why = {0};
    uint8_t highlights[CELLS_MAX];
    bool has_marks = false;
    if (moment->hinted)
        find_hint(desk, &why);
    for (int cell = 0; cell < cells; cell++) {
        highlights[cell] = why.mentioned[cell] ? ROLE_GOOD : ROLE_NONE;
        has_marks |= desk->marks[cell] != 0;
    }
    sudoku_scene(&(struct sudoku_view){&desk->grid, &desk->givens, has_marks ? desk->marks : NULL,
                                       NULL, highlights, moment->columns, moment->rows},
                 scene);
    scene->colours[ROLE_GOOD] = SCENE_COLOUR(0xD6F8DA); /* a highlighter */
    for (int cell = 0; cell < cells; cell++) { /* so that a clash shows without colour too */
        const struct spot spot = scene->spots[cell];
        if (sudoku_cell_clashes(&desk->grid, cell))
            scene_label(scene, (spot.a.x + spot.b.x) / 2 + 1 / scene->columns_per_unit,
                        (spot.a.y + spot.b.y) / 2, 1, ROLE_ALERT, "!")
                ->flags = SHAPE_TERMINAL_ONLY | SHAPE_BOLD;
    }
    text_free(&why.words);
}

static int press(const void *state, struct press press) {
    const struct desk *desk = state;
    if (press.key == '*')
        return ALL_MARKS;
    if (press.key == '0' || press.key == '.' || press.key == ' ')
        return move_at(desk, press.spot, SUDOKU_BLANK, false);
    for (int digit = 1; digit <= desk->grid.side; digit++) {
        const char symbol = sudoku_symbol(&desk->grid, digit);
        if (press.key == symbol || press.key == tolower(symbol))
            return move_at(desk, press.spot, digit, press.in_mode);
    }
    return NO_MOVE;
}

static void describe(const void *state, int cell, struct text *out) {
    const struct desk *desk = state;
    const struct sudoku *grid = &desk->grid;
    struct error clash;
    text_printf(out, "Filled: %d of %d\n", score(desk, 1), score(desk, 2));
    if (cell != NO_MOVE) {
        text_printf(out, "At %s%s", sudoku_cell_name(grid->side, cell).text,
                    desk->givens.cells[cell] ? ", a given" : "");
        text_add(out, desk->marks[cell] && !grid->cells[cell] ? ", marked" : "");
        for (int digit = 1; !grid->cells[cell] && digit <= grid->side; digit++)
            if (set_has(desk->marks[cell], digit))
                text_printf(out, " %c", sudoku_symbol(grid, digit));
        text_add_char(out, '\n');
    }
    if (!sudoku_check_clashes(grid, &clash))
        text_printf(out, "Clash: %s\n", clash.cause);
}

static void keypad(const void *state, struct text *out) {
    const struct sudoku *grid = &((const struct desk *)state)->grid;
    for (int digit = 1; digit <= grid->side; digit++)
        text_add_char(out, sudoku_symbol(grid, digit));
    text_add_char(out, '0');
}

static const struct puzzle puzzle = {
    .keys = "Arrows     choose a cell; a click does too\n"
            "1 to 9     write a digit; larger grids go on with letters\n"
            "0  Space   rub out the digit, or else the pencil marks\n"
            "Tab        switch between pen and pencil\n"
            "*          pencil in every digit that fits\n",
    .mode = "pencil",
    .read = read_next,
    .press = press,
    .describe = describe,
    .spot_of = spot_of,
    .keypad = keypad,
};

static const char *const sizes[] = {"4", "6", "9", "12", "16", NULL};

static const struct setting settings[] = {
    [SIZE] = {'z', "size", "cells along a side", SETTING_CHOICE, 2, .shapes_board = true,
              .choices = sizes},
    [DIFFICULTY] = {'d', "difficulty", "how hard the puzzle is", SETTING_CHOICE, SUDOKU_EASY,
                    .shapes_board = true, .choices = sudoku_levels},
    {0},
};

static const struct strategy strategies[] = {{"beginner", "takes the easiest step", choose_hint},
                                             {0}};

const struct game sudoku_game = {
    .name = "sudoku",
    .title = "Sudoku",
    .manual = "Fill the grid so that every row, column and box holds each digit once. Digits that "
              "clash are marked with a !. Typed in full, r2c5=7 writes a 7 in row 2, column 5; "
              "r2c5=0 rubs it out; and r2c5+7 adds or removes a pencil mark.",
    .state_size = sizeof(struct desk),
    .seats = 1,
    .settings = settings,
    .open = open_desk,
    .read = read_text,
    .write = write_desk,
    .turn = turn,
    .moves = list_moves,
    .allows = allows,
    .play = play,
    .score = score,
    .key = key,
    .name_move = name_move,
    .parse_move = parse_move,
    .view = view,
    .winner = winner,
    .draw = draw,
    .strategies = strategies,
    .puzzle = &puzzle,
};
