/* The hooks of reversi_game. The rule of flipping is in bitboard.h. */
#include "games/reversi/reversi.h"

#include "base/embed.h"

static const struct setting settings[] = {
    {.letter = 'z',
     .name = "size",
     .help = "squares along a side",
     .kind = SETTING_SIZE,
     .default_value = SIZE_SETTING(REVERSI_SIDE, REVERSI_SIDE),
     .shapes_board = true,
     .choices = (const char *const[]){"4", "6", "8", NULL}},
    {0},
};

int reversi_side_of(const struct rules *rules) {
    return SETTING_ROWS(rules->value[0]);
}

struct reversi reversi_position(int side, struct bitboard board, int mover) {
    const uint64_t legal = sized_moves(side, board);
    const bool is_over = !legal && !sized_moves(side, bitboard_pass(board));
    return (struct reversi){.board = board,
                            .legal = legal,
                            .side = side,
                            .mover = mover,
                            .turn = is_over ? TURN_OVER : mover};
}

struct reversi reversi_opening(int side) {
    return reversi_position(side, sized_opening(side), REVERSI_BLACK);
}

int reversi_owner(const struct reversi *position, int square) {
    if (position->board.own >> square & 1)
        return position->mover;
    return position->board.other >> square & 1 ? opponent_of(position->mover) : 0;
}

void reversi_play(void *state, int move) {
    struct reversi *position = state;
    *position = reversi_position(position->side, bitboard_play(position->board, move),
                                 opponent_of(position->mover));
}

static void init(void *state, const struct rules *rules, struct rng *deal) {
    (void)deal;
    *(struct reversi *)state = reversi_opening(reversi_side_of(rules));
}

static int turn(const void *state) {
    return ((const struct reversi *)state)->turn;
}

static bool is_legal(const void *state, int move) {
    const struct reversi *position = state;
    if (move == REVERSI_PASS)
        return !position->legal && position->turn != TURN_OVER;
    return move >= 0 && move < REVERSI_SQUARES && position->legal >> move & 1;
}

static int list_moves(const void *state, int *out) {
    int count = 0;
    for (uint64_t left = ((const struct reversi *)state)->legal; left; left &= left - 1)
        out[count++] = first_square(left);
    if (is_legal(state, REVERSI_PASS))
        out[count++] = REVERSI_PASS;
    return count;
}

static int score(const void *state, int player) {
    const struct reversi *position = state;
    return count_squares(player == position->mover ? position->board.own : position->board.other);
}

static uint64_t hash(const void *state) {
    const struct reversi *position = state;
    const uint64_t discs = mix64(mix64(position->board.own) + position->board.other);
    return mix64(discs + position->mover + (REVERSI_SIDE - position->side));
}

static void observe(const void *state, struct observer *out) {
    const int side = ((const struct reversi *)state)->side;
    out->open(out, NULL, side);
    for (int row = 0; row < side; row++) {
        out->open(out, NULL, side);
        for (int column = 0; column < side; column++)
            out->integer(out, NULL, reversi_owner(state, square_of(column, row)));
        out->close(out);
    }
    out->close(out);
}

static int query_at(const void *state, const int32_t *arguments, int32_t *results,
                    struct error *error) {
    const int32_t column = arguments[0], row = arguments[1];
    const int side = ((const struct reversi *)state)->side;
    if (column < 1 || column > side || row < 1 || row > side) {
        error_set(error, "there is no square at column %d, row %d: choose 1 to %d", column, row,
                  side);
        return QUERY_REFUSED;
    }
    results[0] = reversi_owner(state, square_of(column - 1, row - 1));
    return 1;
}

static int query_mobility(const void *state, const int32_t *player, int32_t *results,
                          struct error *error) {
    const struct reversi *position = state;
    if (*player != 1 && *player != 2) {
        error_set(error, "there is no player %d: the players are 1 and 2", *player);
        return QUERY_REFUSED;
    }
    const bool is_mover = *player == position->mover;
    results[0] = count_squares(
        is_mover ? position->legal : sized_moves(position->side, bitboard_pass(position->board)));
    return 1;
}

static const struct query queries[] = {
    {.name = "at", .argument_count = 2, .ask = query_at},
    {.name = "mobility", .argument_count = 1, .ask = query_mobility},
    {0},
};

EMBED(reversi_rubric, "scripts/rubrics/reversi.lua");

const struct game reversi_game = {
    .name = "reversi",
    .title = "Reversi",
    .manual = "Place a disc so that a straight line of the other side's discs lies between it and "
              "another of yours: those discs flip to your colour. Black (X) starts. With no such "
              "move you pass, and when neither side can move, the side with more discs wins. Type "
              "a move as its column and row, such as d3.",
    .state_size = sizeof(struct reversi),
    .seats = 2,
    .max_moves = REVERSI_SIDE * REVERSI_SIDE,
    .init = init,
    .read = reversi_read,
    .write = reversi_write,
    .turn = turn,
    .moves = list_moves,
    .is_legal = is_legal,
    .play = reversi_play,
    .score = score,
    .hash = hash,
    .name_move = reversi_name_move,
    .parse_move = reversi_parse_move,
    .observe = observe,
    .settings = settings,
    .queries = queries,
    .notations = reversi_notations,
    .write_hint = reversi_write_hint,
    .draw = reversi_draw,
    .draw_logo = reversi_draw_logo,
    .strategies = reversi_strategies,
    .solver = &reversi_solver,
    .default_rubric = reversi_rubric,
    .rulebook = &reversi_rulebook,
    .has_gtp_engines = true,
};
