#include "games/example/tictactoe.h"

#include <string.h>

#include "base/parse.h"
#include "core/search.h"

enum { SQUARES = 9 };
static const char marks[] = ".XO";

/* Who owns each square, in reading order. A move is a square's number, from 1. */
struct board {
    uint8_t owners[SQUARES];
};

static void open_board(void *state, const struct rules *rules, struct rng *deal) {
    (void)rules, (void)deal;
    *(struct board *)state = (struct board){0};
}

/* 1 for three in a row, else 0. */
static int score(const void *state, int player) {
    static const uint8_t rows[][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                      {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
    const uint8_t *owners = ((const struct board *)state)->owners;
    for (int i = 0; i < 8; i++)
        if (owners[rows[i][0]] == player && owners[rows[i][1]] == player &&
            owners[rows[i][2]] == player)
            return 1;
    return 0;
}

static int turn(const void *state) {
    int filled = 0;
    for (int square = 0; square < SQUARES; square++)
        filled += ((const struct board *)state)->owners[square] != 0;
    return filled == SQUARES || score(state, 1) || score(state, 2) ? TURN_OVER : 1 + filled % 2;
}

static bool is_legal(const void *state, int move) {
    return move >= 1 && move <= SQUARES && !((const struct board *)state)->owners[move - 1] &&
           turn(state) != TURN_OVER;
}

static int moves(const void *state, int *out) {
    int count = 0;
    for (int move = 1; move <= SQUARES; move++)
        if (is_legal(state, move))
            out[count++] = move;
    return count;
}

static void play(void *state, int move) {
    ((struct board *)state)->owners[move - 1] = turn(state);
}

static uint64_t hash(const void *state) {
    return hash_bytes(0, state, sizeof(struct board));
}

static void name_move(int move, char name[static MOVE_NAME_MAX]) {
    snprintf(name, MOVE_NAME_MAX, "%d", move);
}

static int parse_move(const char *name) {
    return name[0] >= '1' && name[0] <= '9' && !name[1] ? name[0] - '0' : NO_MOVE;
}

/* Both forms are the nine marks: on one line, or on three. */
static enum reading read_board(void *state, const struct rules *rules, const char *text,
                               struct error *error) {
    struct board board;
    (void)rules;
    error_set(error, "a position is nine of X, O and .");
    for (int square = 0; square < SQUARES; square++, text++) {
        text = skip_space(text);
        const char *mark = *text ? strchr(marks, *text) : NULL;
        if (!mark)
            return *text ? READING_BAD : READING_MORE;
        board.owners[square] = mark - marks;
    }
    *(struct board *)state = board;
    return *skip_space(text) ? READING_BAD : READING_DONE;
}

static void write_board(const void *state, enum position_format form, struct text *out) {
    for (int square = 0; square < SQUARES; square++) {
        text_add_char(out, marks[((const struct board *)state)->owners[square]]);
        text_add(out, form != POSITION_LINE && square % 3 == 2 ? "\n" : "");
    }
}

static void observe(const void *state, struct observer *out) {
    out->open(out, NULL, SQUARES);
    for (int square = 0; square < SQUARES; square++)
        out->integer(out, NULL, ((const struct board *)state)->owners[square]);
    out->close(out);
}

const struct game tictactoe_game = {
    .name = "tictactoe",
    .title = "Tic-tac-toe",
    .manual = "Make three in a row. Type a move as the number of a square, from 1 to 9.",
    .state_size = sizeof(struct board),
    .seats = 2,
    .max_moves = SQUARES,
    .init = open_board,
    .read = read_board,
    .write = write_board,
    .turn = turn,
    .moves = moves,
    .is_legal = is_legal,
    .play = play,
    .score = score,
    .hash = hash,
    .name_move = name_move,
    .parse_move = parse_move,
    .observe = observe,
    .strategies =
        (const struct strategy[]){{"beginner", "wins at once if it can", choose_greedy}, {0}},
};
