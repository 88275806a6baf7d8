/* Sudoku as a one-player game, and as a task for scripts. The game's score is the number of blanks
 * filled without a clash, and its par is the number of blanks in the puzzle. */
#pragma once

#include "core/puzzle_controls.h"
#include "core/scene.h"
#include "core/search.h"
#include "core/task.h"
#include "games/sudoku/grid.h"

extern const struct game sudoku_game;
extern const struct task sudoku_solve_task; /* its question is a struct sudoku */

enum {
    SUDOKU_PLAY_SIDE_MAX = 16, /* a larger grid would need more than MOVE_CODES moves */
    SUDOKU_PLAY_CELLS_MAX = SUDOKU_PLAY_SIDE_MAX * SUDOKU_PLAY_SIDE_MAX,
    /* The last move code. It pencils in every candidate. */
    SUDOKU_MARK_ALL = 2 * SUDOKU_PLAY_CELLS_MAX * (SUDOKU_PLAY_SIDE_MAX + 1),
};

struct sudoku_state {
    uint32_t marks[SUDOKU_PLAY_CELLS_MAX]; /* by cell: the set of pencilled digits */
    int32_t moves_left;                    /* ends the game of a player that never finishes */
    struct sudoku givens, grid;
};

/* Any move but SUDOKU_MARK_ALL. Writing SUDOKU_BLANK erases the digit, or else the marks. */
struct sudoku_move {
    int row, column, digit;
    bool in_pencil;
};

/* rules.c */
int sudoku_encode_move(struct sudoku_move move);
struct sudoku_move sudoku_decode_move(int code);
int sudoku_move_at(const struct sudoku_state *state, int cell, int digit, bool in_pencil);
int sudoku_move_cell(const void *state, int code);
bool sudoku_start(struct sudoku_state *state, const struct sudoku *puzzle, struct error *error);

/* text.c */
enum reading sudoku_read_state(void *state, const struct rules *rules, const char *text,
                               struct error *error);
enum read_status sudoku_read_sheet(struct reader *reader, struct puzzle_sheet *sheet,
                                   struct error *error);
enum read_status sudoku_read_entry(struct reader *reader, const struct rules *rules, void *state,
                                   struct error *error);
void sudoku_write_state(const void *state, enum position_format format, struct text *out);
void sudoku_name_move(int code, char name[static MOVE_NAME_MAX]);
int sudoku_parse_move(const char *name);

/* players.c. A hint is a move; `why` gets the reason for it. */
struct sudoku_explanation;
int sudoku_hint_move(const struct sudoku_state *state, struct sudoku_explanation *why);
extern const struct strategy sudoku_strategies[];
void sudoku_write_hint(const void *bytes, int code, const char *reason, struct text *out);

/* scene.c draws a grid, for a picture or a terminal. Every field but the grid is optional. */
struct sudoku_view {
    const struct sudoku *grid;   /* digits that clash are drawn in ROLE_ALERT */
    const struct sudoku *givens; /* other digits are drawn in ROLE_MARK; NULL if all are givens */
    const uint32_t *marks;       /* by cell: pencil marks, with bit d for digit d */
    const uint32_t *struck;      /* by cell: the marks to show in ROLE_ALERT */
    const uint8_t *highlights;   /* by cell: an enum role for its background, or ROLE_NONE */
    int columns, rows;           /* the space on a terminal; 0 for a picture */
    bool grows;                  /* the cells fill that space, with digits in block letters */
};

/* Replaces the scene's contents. Each cell is a spot whose move is the cell's index. On a terminal
 * the rows and columns are numbered, and the cells are as large as the space allows and the marks
 * need: a 9x9 grid takes 38 columns by 19 rows, 23 by 13 without its thin lines, or 74 by 37 with
 * all its marks. */
void sudoku_scene(const struct sudoku_view *view, struct scene *scene);
/* A picture, with the candidates if they are asked for or the puzzle depends on its marks. */
void sudoku_draw_puzzle(const struct sudoku *puzzle, bool with_marks, struct scene *scene);
void sudoku_draw(const struct draw_request *request, struct scene *scene);
void sudoku_draw_logo(const struct draw_request *request, struct scene *scene);

extern const struct puzzle_controls sudoku_controls;              /* controls.c */
void sudoku_observe_grid(const void *grid, struct observer *out); /* task.c */
