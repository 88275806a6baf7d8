/* The rules of Kalah, and the hooks of mancala_game. */
#include "games/mancala/mancala.h"

#include <string.h>

#include "base/embed.h"
#include "base/parse.h"

static const struct setting settings[] = {
    [MANCALA_PITS] = {.name = "pits",
                      .help = "pits on each side",
                      .kind = SETTING_NUMBER,
                      .default_value = 6,
                      .min = 1,
                      .max = MANCALA_PITS_MAX,
                      .shapes_board = true},
    [MANCALA_PEBBLES] = {.name = "pebbles",
                         .help = "pebbles in each pit",
                         .kind = SETTING_NUMBER,
                         .default_value = 4,
                         .min = 1,
                         .max = MANCALA_PEBBLES_MAX / (2 * MANCALA_PITS_MAX),
                         .shapes_board = true},
    [MANCALA_CAPTURE] = {.name = "capture",
                         .help = "what the opposite pit may be for a capture",
                         .kind = SETTING_CHOICE,
                         .default_value = MANCALA_CAPTURE_EMPTY,
                         .choices = (const char *const[]){"empty", "nonempty", NULL}},
    {0},
};

static void init(void *state, const struct rules *rules, struct rng *deal) {
    struct mancala *board = state;
    (void)deal;
    *board = (struct mancala){.pit_count = rules->value[MANCALA_PITS],
                              .capture = rules->value[MANCALA_CAPTURE]};
    memset(board->pits[0], rules->value[MANCALA_PEBBLES], board->pit_count);
    memset(board->pits[1], rules->value[MANCALA_PEBBLES], board->pit_count);
}

int mancala_side_pebbles(const struct mancala *board, int side) {
    int pebbles = 0;
    for (int pit = 0; pit < MANCALA_PITS_MAX; pit++)
        pebbles += board->pits[side][pit];
    return pebbles;
}

int mancala_hole_pebbles(const struct mancala *board, int side, int pit) {
    return pit == board->pit_count ? board->stores[side] : board->pits[side][pit];
}

static bool is_over(const struct mancala *board) {
    static const uint8_t empty[MANCALA_PITS_MAX];
    return !memcmp(board->pits[0], empty, sizeof empty) ||
           !memcmp(board->pits[1], empty, sizeof empty);
}

static int turn(const void *state) {
    const struct mancala *board = state;
    return is_over(board) ? TURN_OVER : board->side + 1;
}

static bool is_legal(const void *state, int move) {
    const struct mancala *board = state;
    return move >= 1 && move <= board->pit_count && board->pits[board->side][move - 1] &&
           !is_over(board);
}

/* Which pits are empty is unpredictable, so the loop has no branch on it. */
static int moves(const void *state, int *out) {
    const struct mancala *board = state;
    if (is_over(board))
        return 0;
    int count = 0;
    for (int pit = 0; pit < board->pit_count; pit++) {
        out[count] = pit + 1;
        count += board->pits[board->side][pit] != 0;
    }
    return count;
}

struct mancala_hole mancala_sow(struct mancala *board, int pit, int limit) {
    struct mancala_hole hole = {.side = board->side, .pit = pit};
    int pebbles = board->pits[hole.side][pit];
    board->pits[hole.side][pit] = 0;
    for (; pebbles > 0 && limit > 0; pebbles--, limit--) {
        const int holes = board->pit_count + (hole.side == board->side); /* skip the other store */
        if (++hole.pit == holes)
            hole = (struct mancala_hole){.side = !hole.side, .pit = 0};
        if (hole.pit == board->pit_count)
            board->stores[hole.side]++;
        else
            board->pits[hole.side][hole.pit]++;
    }
    return hole;
}

static void capture(struct mancala *board, int pit) {
    uint8_t *opposite = &board->pits[!board->side][board->pit_count - 1 - pit];
    if (*opposite == 0 && board->capture == MANCALA_CAPTURE_NONEMPTY)
        return;
    board->stores[board->side] += 1 + *opposite;
    board->pits[board->side][pit] = *opposite = 0;
}

static void play(void *state, int move) {
    struct mancala *board = state;
    const struct mancala_hole last = mancala_sow(board, move - 1, MANCALA_PEBBLES_MAX);
    if (last.pit < board->pit_count) { /* ending in the store keeps the turn */
        if (last.side == board->side && board->pits[last.side][last.pit] == 1)
            capture(board, last.pit);
        board->side = !board->side;
    }
    if (is_over(board)) {
        board->stores[0] += mancala_side_pebbles(board, 0);
        board->stores[1] += mancala_side_pebbles(board, 1);
        memset(board->pits, 0, sizeof board->pits);
    }
}

/* A finished position that was read in may still have pebbles in its pits. */
static int score(const void *state, int player) {
    const struct mancala *board = state;
    return board->stores[player - 1] +
           (is_over(board) ? mancala_side_pebbles(board, player - 1) : 0);
}

static int parse_move(const char *name) {
    uint64_t pit;
    return scan_number(&name, MANCALA_PITS_MAX, &pit) && pit && !*name ? (int)pit : NO_MOVE;
}

static void observe(const void *state, struct observer *out) {
    const struct mancala *board = state;
    out->open(out, NULL, 2);
    for (int side = 0; side < 2; side++) {
        out->open(out, NULL, board->pit_count + 1);
        for (int pit = 0; pit <= board->pit_count; pit++)
            out->integer(out, NULL, mancala_hole_pebbles(board, side, pit));
        out->close(out);
    }
    out->close(out);
}

static int query_pit(const void *state, const int32_t *arguments, int32_t *results,
                     struct error *error) {
    const struct mancala *board = state;
    const int32_t player = arguments[0], pit = arguments[1];
    if (player < 1 || player > 2 || pit < 1 || pit > board->pit_count + 1) {
        error_set(error,
                  "there is no pit %d of player %d: players are 1 and 2, pits are 1 to %d, and "
                  "the store is %d",
                  pit, player, board->pit_count, board->pit_count + 1);
        return QUERY_REFUSED;
    }
    results[0] = mancala_hole_pebbles(board, player - 1, pit - 1);
    return 1;
}

EMBED(mancala_rubric, "scripts/rubrics/mancala.lua");

const struct game mancala_game = {
    .name = "mancala",
    .title = "Mancala",
    .manual = "Take all the pebbles from one of your pits and sow them counterclockwise, one in "
              "each pit and in your own store. Ending in your store gives another move. Ending in "
              "an empty pit of yours captures that pebble and those opposite it. When one side is "
              "empty, the other player stores what is left. The player with more pebbles wins. "
              "Type a move as the number of the pit.",
    .state_size = sizeof(struct mancala),
    .seats = 2,
    .max_moves = MANCALA_PITS_MAX,
    .settings = settings,
    .init = init,
    .read = mancala_read,
    .write = mancala_write,
    .turn = turn,
    .moves = moves,
    .is_legal = is_legal,
    .play = play,
    .score = score,
    .parse_move = parse_move,
    .observe = observe,
    .queries = (const struct query[]){{.name = "pit", .argument_count = 2, .ask = query_pit}, {0}},
    .write_hint = mancala_write_hint,
    .draw = mancala_draw,
    .draw_logo = mancala_draw_logo,
    .strategies = mancala_strategies,
    .solver = &mancala_solver,
    .default_rubric = mancala_rubric,
    .rulebook = &mancala_rulebook,
};
