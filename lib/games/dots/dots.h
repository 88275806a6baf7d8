/* Dots and Boxes: the position and its rules.
 *
 * A position is stored as its picture, one bit per cell. Dots are the cells with x and y both
 * even, boxes those with both odd, and lines the rest. A move is the number of its line's cell. */
#pragma once

#include "core/search.h"

enum {
    DOTS_MIN = 2,
    DOTS_MAX = 25,
    DOTS_CELLS_MAX = 2 * DOTS_MAX - 1, /* along a side of the picture */
    DOTS_BOXES_MAX = (DOTS_MAX - 1) * (DOTS_MAX - 1),
    DOTS_LINES_MAX = 2 * DOTS_MAX * (DOTS_MAX - 1),
    DOTS_STRIDE = 64, /* between a cell's number and that of the cell below */
};

struct dots {
    uint64_t picture[DOTS_CELLS_MAX]; /* set for a drawn line, and for a box of player 2 */
    uint64_t lines_key;               /* a Zobrist hash of the drawn lines */
    int16_t score[2];
    uint8_t width, height; /* in cells */
    uint16_t mover;        /* in a finished game, who moved last */
};

extern const struct game dots_game;
extern const struct solver dots_solver;
extern const struct strategy dots_strategies[];
void dots_write_hint(const void *state, int move, const char *reason, struct text *out);
extern const struct rulebook dots_rulebook;

static inline int dots_cell(int x, int y) {
    return y * DOTS_STRIDE + x;
}

static inline bool dots_bit(const struct dots *board, int x, int y) {
    return board->picture[y] >> x & 1;
}

static inline int dots_columns(const struct dots *board) {
    return board->width / 2 + 1;
}

static inline int dots_rows(const struct dots *board) {
    return board->height / 2 + 1;
}

/* How many sides of the box at this cell are drawn. */
static inline int dots_sides(const struct dots *board, int x, int y) {
    return dots_bit(board, x - 1, y) + dots_bit(board, x + 1, y) + dots_bit(board, x, y - 1) +
           dots_bit(board, x, y + 1);
}

static inline int dots_owner(const struct dots *board, int x, int y) {
    return dots_sides(board, x, y) == 4 ? 1 + dots_bit(board, x, y) : 0;
}

static inline int dots_boxes_left(const struct dots *board) {
    return (board->width / 2) * (board->height / 2) - board->score[0] - board->score[1];
}

/* The lead of the player to move. */
static inline int dots_lead(const struct dots *board) {
    return board->score[board->mover - 1] - board->score[2 - board->mover];
}

void dots_clear(struct dots *board, int columns, int rows); /* sizes count dots */
void dots_draw_line(struct dots *board, int move); /* without scoring or changing the turn */
void dots_give_box(struct dots *board, int x, int y, int player);
void dots_play(void *state, int move);
int dots_moves(const void *state, int *out);
int dots_turn(const void *state);

enum reading dots_read(void *state, const struct rules *rules, const char *text,
                       struct error *error);
void dots_write(const void *state, enum position_format format, struct text *out);
void dots_name_move(int move, char name[static MOVE_NAME_MAX]);
int dots_parse_move(const char *name);
void dots_draw(const struct draw_request *request, struct scene *scene);
void dots_draw_logo(const struct draw_request *request, struct scene *scene);
