/* The rules. A move is the number of a square, from 1 to 9, and that number is also its name. */
#include "games/example/example.h"

#include "base/memory.h"

/* Sets every byte of the state. This game has no rule variants and no deck to shuffle. */
static void init(void *state, const struct rules *rules, struct rng *deal) {
    (void)rules, (void)deal;
    *(struct example_board *)state = (struct example_board){0};
}

/* 1 for three in a row, else 0. The higher score wins, and the built-in players search on it. */
static int score(const void *state, int player) {
    static const uint8_t lines[][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                       {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
    const uint8_t *owners = ((const struct example_board *)state)->owners;
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        if (owners[lines[i][0]] == player && owners[lines[i][1]] == player &&
            owners[lines[i][2]] == player)
            return 1;
    return 0;
}

/* The player to move, or TURN_OVER. */
static int turn(const void *state) {
    const struct example_board *board = state;
    int filled = 0;
    for (int square = 0; square < EXAMPLE_SQUARES; square++)
        filled += board->owners[square] != 0;
    if (filled == EXAMPLE_SQUARES || score(board, 1) || score(board, 2))
        return TURN_OVER;
    return 1 + filled % 2;
}

/* Lists the legal moves, always in the same order. A finished game has none. */
static int moves(const void *state, int *out) {
    const struct example_board *board = state;
    if (turn(board) == TURN_OVER)
        return 0;
    int count = 0;
    for (int square = 0; square < EXAMPLE_SQUARES; square++)
        if (!board->owners[square])
            out[count++] = square + 1;
    return count;
}

/* The caller has checked that the move is legal. */
static void play(void *state, int move) {
    struct example_board *board = state;
    board->owners[move - 1] = turn(board);
}

const struct game example_game = {
    .name = "example",
    .title = "Tic-tac-toe",
    .manual = "Make three in a row. Type a move as the number of a square, from 1 to 9.",
    .state_size = sizeof(struct example_board),
    .seats = 2,
    .max_moves = EXAMPLE_SQUARES,
    .init = init,
    .turn = turn,
    .moves = moves,
    .play = play,
    .score = score,
    .write = example_write,
    .read = example_read,
};
