/* The keys and the side panel of the full-screen game. */
#include <ctype.h>

#include "games/sudoku/set.h"
#include "games/sudoku/sudoku.h"

static int press(const void *bytes, struct key_press press) {
    const struct sudoku_state *state = bytes;
    if (press.key == '*')
        return SUDOKU_MARK_ALL;
    if (press.key == '0' || press.key == '.' || press.key == ' ')
        return sudoku_move_at(state, press.spot, SUDOKU_BLANK, false);
    for (int digit = 1; digit <= state->grid.side; digit++) {
        const char symbol = sudoku_symbol(&state->grid, digit);
        if (press.key == symbol || press.key == tolower(symbol))
            return sudoku_move_at(state, press.spot, digit, press.in_mode);
    }
    return NO_MOVE;
}

static void describe(const void *bytes, int cell, struct text *out) {
    const struct sudoku_state *state = bytes;
    const struct sudoku *grid = &state->grid;
    struct error clash;
    text_printf(out, "Filled: %d of %d\n", sudoku_game.score(state, 1),
                sudoku_game.score(state, 2));
    if (cell != NO_MOVE) {
        text_printf(out, "At %s%s", sudoku_cell_name(grid->side, cell).text,
                    state->givens.cells[cell] ? ", a given" : "");
        const uint32_t marks = grid->cells[cell] ? 0 : state->marks[cell];
        text_add(out, marks ? ", marked" : "");
        foreach (digit, marks)
            text_printf(out, " %c", sudoku_symbol(grid, digit));
        text_add_char(out, '\n');
    }
    if (!sudoku_check_clashes(grid, &clash))
        text_printf(out, "Clash: %s\n", clash.cause);
}

static void keypad(const void *state, struct text *out) {
    const struct sudoku *grid = &((const struct sudoku_state *)state)->grid;
    for (int digit = 1; digit <= grid->side; digit++)
        text_add_char(out, sudoku_symbol(grid, digit));
    text_add_char(out, '0');
}

const struct puzzle_controls sudoku_controls = {
    .keys = "Arrows     choose a cell; a click does too\n"
            "1 to 9     write a digit; larger grids use letters too\n"
            "0  Space   erase the digit, or else the pencil marks\n"
            "Tab        switch between pen and pencil\n"
            "*          pencil in every digit that fits\n",
    .mode = "pencil",
    .press = press,
    .describe = describe,
    .spot_of = sudoku_move_cell,
    .keypad = keypad,
};
