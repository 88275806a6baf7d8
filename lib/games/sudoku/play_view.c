/* Sudoku at the screen: its hints, its scene and its keys. */
#include "games/sudoku/play.h"

#include <ctype.h>

#include "base/memory.h"
#include "games/sudoku/logic/logic.h"
#include "games/sudoku/scene.h"
#include "games/sudoku/solve/solve.h"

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
        return desk_move_at(desk, cell, SUDOKU_BLANK, false);
    }
    struct sudoku_candidate reasoned;
    if (sudoku_hint(grid, &reasoned, why, &error))
        found = reasoned;
    else
        text_add(&why->words,
                 "No technique shows the next step, so here is a digit of the solution.");
    return desk_move_at(desk, found.cell, found.digit, false);
}

int desk_choose_hint(const struct game *game, const void *state, struct search_context *thinking) {
    struct sudoku_explanation why = {0};
    const int move = find_hint(state, &why);
    (void)game;
    if (thinking->reason)
        text_add(thinking->reason, text_string(&why.words));
    text_free(&why.words);
    return move;
}

void desk_draw(const struct draw_request *moment, struct scene *scene) {
    const struct desk *desk = moment->state;
    const int cells = sudoku_cell_count(&desk->grid);
    struct sudoku_explanation why = {0};
    uint8_t highlights[DESK_CELLS_MAX];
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
        return DESK_ALL_MARKS;
    if (press.key == '0' || press.key == '.' || press.key == ' ')
        return desk_move_at(desk, press.spot, SUDOKU_BLANK, false);
    for (int digit = 1; digit <= desk->grid.side; digit++) {
        const char symbol = sudoku_symbol(&desk->grid, digit);
        if (press.key == symbol || press.key == tolower(symbol))
            return desk_move_at(desk, press.spot, digit, press.in_mode);
    }
    return NO_MOVE;
}

static void describe(const void *state, int cell, struct text *out) {
    const struct desk *desk = state;
    const struct sudoku *grid = &desk->grid;
    struct error clash;
    text_printf(out, "Filled: %d of %d\n", sudoku_game.score(desk, 1), sudoku_game.score(desk, 2));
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

const struct puzzle_controls sudoku_controls = {
    .keys = "Arrows     choose a cell; a click does too\n"
            "1 to 9     write a digit; larger grids go on with letters\n"
            "0  Space   rub out the digit, or else the pencil marks\n"
            "Tab        switch between pen and pencil\n"
            "*          pencil in every digit that fits\n",
    .mode = "pencil",
    .press = press,
    .describe = describe,
    .spot_of = desk_cell_of,
    .keypad = keypad,
};
