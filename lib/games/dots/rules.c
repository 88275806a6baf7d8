/* The rules of Dots and Boxes, and the hooks of dots_game. */
#include "games/dots/dots.h"

#include "base/embed.h"

#define EVEN_CELLS UINT64_C(0x5555555555555555)

void dots_clear(struct dots *board, int columns, int rows) {
    *board = (struct dots){.width = 2 * columns - 1, .height = 2 * rows - 1, .mover = 1};
}

void dots_draw_line(struct dots *board, int move) {
    board->picture[move / DOTS_STRIDE] |= UINT64_C(1) << move % DOTS_STRIDE;
    board->lines_key ^= mix64(move);
}

void dots_give_box(struct dots *board, int x, int y, int player) {
    board->picture[y] |= (uint64_t)(player - 1) << x;
    board->score[player - 1]++;
}

static bool take_if_closed(struct dots *board, int x, int y) {
    if (x < 0 || y < 0 || x >= board->width || y >= board->height || dots_sides(board, x, y) < 4)
        return false;
    dots_give_box(board, x, y, board->mover);
    return true;
}

void dots_play(void *state, int move) {
    struct dots *board = state;
    const int x = move % DOTS_STRIDE, y = move / DOTS_STRIDE, dx = y % 2, dy = !dx;
    dots_draw_line(board, move);
    const bool before = take_if_closed(board, x - dx, y - dy);
    const bool after = take_if_closed(board, x + dx, y + dy);
    if (!before && !after)
        board->mover = opponent_of(board->mover);
}

static uint64_t open_lines(const struct dots *board, int y) {
    return EVEN_CELLS << (y % 2 == 0) & ~board->picture[y] & ((UINT64_C(1) << board->width) - 1);
}

int dots_moves(const void *state, int *out) {
    const struct dots *board = state;
    int count = 0;
    for (int y = 0; y < board->height; y++)
        for (uint64_t open = open_lines(board, y); open; open &= open - 1)
            out[count++] = dots_cell(__builtin_ctzll(open), y);
    return count;
}

int dots_turn(const void *state) {
    const struct dots *board = state;
    return dots_boxes_left(board) ? board->mover : TURN_OVER;
}

static void init(void *state, const struct rules *rules, struct rng *deal) {
    (void)deal;
    dots_clear(state, SETTING_COLUMNS(rules->value[0]), SETTING_ROWS(rules->value[0]));
}

static bool is_legal(const void *state, int move) {
    const struct dots *board = state;
    return move >= 0 && move / DOTS_STRIDE < board->height &&
           open_lines(board, move / DOTS_STRIDE) >> move % DOTS_STRIDE & 1;
}

static int score(const void *state, int player) {
    return ((const struct dots *)state)->score[player - 1];
}

/* Who owns which box does not affect the rest of the game, so only the score is hashed. */
static uint64_t hash(const void *state) {
    const struct dots *board = state;
    const uint64_t shape = dots_cell(board->width, board->height);
    return board->lines_key ^
           mix64(shape << 32 | board->score[0] << 16 | board->score[1] << 2 | dots_turn(board));
}

/* Every second cell of every second row, starting at (left, top). */
static void observe_cells(const struct dots *board, const char *name, int left, int top,
                          struct observer *out) {
    out->open(out, name, dots_rows(board) - top);
    for (int y = top; y < board->height; y += 2) {
        out->open(out, NULL, dots_columns(board) - left);
        for (int x = left; x < board->width; x += 2) {
            if (left && top)
                out->integer(out, NULL, dots_owner(board, x, y));
            else
                out->boolean(out, NULL, dots_bit(board, x, y));
        }
        out->close(out);
    }
    out->close(out);
}

static void observe(const void *state, struct observer *out) {
    out->open(out, NULL, 3);
    observe_cells(state, "horizontal", 1, 0, out);
    observe_cells(state, "vertical", 0, 1, out);
    observe_cells(state, "owner", 1, 1, out);
    out->close(out);
}

static int query_size(const void *state, const int32_t *arguments, int32_t *results,
                      struct error *error) {
    (void)arguments, (void)error;
    results[0] = dots_columns(state);
    results[1] = dots_rows(state);
    return 2;
}

static int query_box(const struct dots *board, const int32_t *box, int32_t *results,
                     int (*property)(const struct dots *board, int x, int y), struct error *error) {
    const int32_t column = box[0], row = box[1];
    if (column < 1 || row < 1 || column >= dots_columns(board) || row >= dots_rows(board)) {
        error_set(error, "there is no box at column %d, row %d: boxes run from 1, 1 to %d, %d",
                  column, row, dots_columns(board) - 1, dots_rows(board) - 1);
        return QUERY_REFUSED;
    }
    results[0] = property(board, 2 * column - 1, 2 * row - 1);
    return 1;
}

static int query_sides(const void *state, const int32_t *box, int32_t *out, struct error *error) {
    return query_box(state, box, out, dots_sides, error);
}

static int query_owner(const void *state, const int32_t *box, int32_t *out, struct error *error) {
    return query_box(state, box, out, dots_owner, error);
}

static int query_boxes(const void *state, const int32_t *move, int32_t *out, struct error *error) {
    const struct dots *board = state;
    const int x = *move % DOTS_STRIDE, y = *move / DOTS_STRIDE, dx = y % 2, dy = !dx;
    if (x >= board->width || y >= board->height) {
        error_set(error, "that line is off the board");
        return QUERY_REFUSED;
    }
    int count = 0;
    for (int side = -1; side <= 1; side += 2) {
        const int box_x = x + side * dx, box_y = y + side * dy;
        if (box_x > 0 && box_y > 0 && box_x < board->width && box_y < board->height) {
            out[count++] = box_x / 2 + 1;
            out[count++] = box_y / 2 + 1;
        }
    }
    return count;
}

static const struct query queries[] = {
    {.name = "size", .argument_count = 0, .ask = query_size},
    {.name = "sides", .argument_count = 2, .ask = query_sides},
    {.name = "owner", .argument_count = 2, .ask = query_owner},
    {.name = "boxes",
     .argument_count = 1,
     .ask = query_boxes,
     .flags = QUERY_OF_MOVE | QUERY_PAIRS},
    {0},
};

static const struct setting settings[] = {
    {.letter = 'z',
     .name = "size",
     .help = "dots across and down",
     .kind = SETTING_SIZE,
     .default_value = SIZE_SETTING(10, 10),
     .min = DOTS_MIN,
     .max = DOTS_MAX,
     .shapes_board = true},
    {0},
};

EMBED(dots_rubric, "scripts/rubrics/dots.lua");

const struct game dots_game = {
    .name = "dots",
    .title = "Dots",
    .manual = "Take turns to draw a line between two neighbouring dots. Closing a box scores a "
              "point, and you move again. The player with more boxes at the end wins. Type a line "
              "as its two dots, such as a1-b1.",
    .state_size = sizeof(struct dots),
    .seats = 2,
    .max_moves = DOTS_LINES_MAX,
    .settings = settings,
    .init = init,
    .read = dots_read,
    .write = dots_write,
    .turn = dots_turn,
    .moves = dots_moves,
    .is_legal = is_legal,
    .play = dots_play,
    .score = score,
    .hash = hash,
    .name_move = dots_name_move,
    .parse_move = dots_parse_move,
    .observe = observe,
    .queries = queries,
    .write_hint = dots_write_hint,
    .draw = dots_draw,
    .draw_logo = dots_draw_logo,
    .strategies = dots_strategies,
    .solver = &dots_solver,
    .default_rubric = dots_rubric,
    .rulebook = &dots_rulebook,
};
