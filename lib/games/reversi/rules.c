#include "games/reversi/reversi.h"

#include "games/reversi/state.h"

#include "base/embed.h"

struct reversi reversi_position(struct board board, int mover) {
    const uint64_t legal = board_moves(board);
    const bool goes_on = legal || board_moves(board_passed(board));
    return (struct reversi){board, legal, mover, goes_on ? mover : TURN_OVER};
}

void reversi_play(void *state, int move) {
    struct reversi *position = state;
    *position = reversi_position(board_play(position->board, move), opponent_of(position->mover));
}

static void open_game(void *state, const struct rules *rules, struct rng *deal) {
    (void)rules, (void)deal;
    *(struct reversi *)state = reversi_position(OPENING_BOARD, BLACK);
}

static int turn(const void *state) {
    return ((const struct reversi *)state)->turn;
}

static bool is_legal(const void *state, int move) {
    const struct reversi *position = state;
    if (move == PASS)
        return !position->legal && position->turn != TURN_OVER;
    return move >= 0 && move < SQUARES && position->legal >> move & 1;
}

static int list_moves(const void *state, int *out) {
    int count = 0;
    for (uint64_t left = ((const struct reversi *)state)->legal; left; left &= left - 1)
        out[count++] = first_square(left);
    if (is_legal(state, PASS))
        out[count++] = PASS;
    return count;
}

static int score(const void *state, int player) {
    return count_squares(reversi_discs(state, player));
}

static uint64_t hash(const void *state) {
    const struct reversi *position = state;
    return mix64(mix64(mix64(position->board.own) + position->board.other) + position->mover);
}

static void observe(const void *state, struct observer *out) {
    out->open(out, NULL, SIDE);
    for (int row = 0; row < SIDE; row++) {
        out->open(out, NULL, SIDE);
        for (int column = 0; column < SIDE; column++)
            out->integer(out, NULL, reversi_owner(state, row * SIDE + column));
        out->close(out);
    }
    out->close(out);
}

static int ask_at(const void *state, const int32_t *arguments, int32_t *results,
                  struct error *error) {
    const int32_t column = arguments[0], row = arguments[1];
    if (column < 1 || column > SIDE || row < 1 || row > SIDE) {
        error_set(error, "there is no square at column %d, row %d: both run from 1 to 8", column,
                  row);
        return QUERY_REFUSED;
    }
    results[0] = reversi_owner(state, (row - 1) * SIDE + column - 1);
    return 1;
}

static const struct query queries[] = {{"at", 2, ask_at}, {0}};

EMBED(reversi_rubric, "scripts/rubrics/reversi.lua");

const struct game reversi_game = {
    .name = "reversi",
    .title = "Reversi",
    .manual = "Place a disc so that a straight line of the other side's discs lies between it and "
              "another of yours: those discs turn to your colour. Black (X) starts. With no such "
              "move you pass, and when neither side can move, the one with more discs wins. Type "
              "a move as its column and row, such as d3.",
    .state_size = sizeof(struct reversi),
    .seats = 2,
    .max_moves = SIDE * SIDE,
    .init = open_game,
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
    .queries = queries,
    .draw = reversi_draw,
    .strategies = reversi_strategies,
    .solver = &reversi_solver,
    .default_rubric = reversi_rubric,
    .has_gtp_engines = true,
};
