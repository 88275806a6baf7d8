/* Sudoku as a game for one. The score is the blanks filled without a clash, against all of them. */
#pragma once

#include "core/puzzle_controls.h"
#include "core/search.h"
#include "games/sudoku/sudoku.h"

extern const struct game sudoku_game;

/* What follows is shared with play_view.c. */

/* A larger grid would have more moves than there are codes. */
enum { DESK_SIDE_MAX = 16, DESK_CELLS_MAX = DESK_SIDE_MAX * DESK_SIDE_MAX };

/* The move that pencils in all that fits. */
enum { DESK_ALL_MARKS = 2 * DESK_CELLS_MAX * (DESK_SIDE_MAX + 1) };

/* The game's state. */
struct desk {
    uint32_t marks[DESK_CELLS_MAX];
    int32_t moves_left; /* so that any player's game ends */
    struct sudoku givens, grid;
};

extern const struct puzzle_controls sudoku_controls;

int desk_move_at(const struct desk *desk, int cell, int digit, bool in_pencil);
int desk_cell_of(const void *state, int move);
enum read_status desk_read_next(struct reader *reader, const struct rules *rules, void *state,
                                struct error *error);

int desk_choose_hint(const struct game *game, const void *state, struct search_context *thinking);
void desk_draw(const struct draw_request *moment, struct scene *scene);
