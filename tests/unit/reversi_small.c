/* Reversi on 4x4 and 6x6, against brute force on an array of characters. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "games/reversi/reversi.h"

/* The one-line format, with the rules as they are taught. It shares no code with the game. */
struct plain {
    char squares[REVERSI_SQUARES + 3];
    int side;
};

static char *mover_of(struct plain *board) {
    return &board->squares[board->side * board->side + 1];
}

static void plain_pass(struct plain *board) {
    *mover_of(board) ^= 'X' ^ 'O';
}

static char plain_at(const struct plain *board, int x, int y) {
    const int side = board->side;
    return x < 0 || x >= side || y < 0 || y >= side ? '-' : board->squares[y * side + x];
}

static bool plain_play(struct plain *board, int index) {
    const int side = board->side, x = index % side, y = index / side;
    const char own = *mover_of(board), other = own ^ 'X' ^ 'O';
    if (board->squares[index] != '-')
        return false;
    for (int direction = 0; direction < 9; direction++) {
        const int dx = direction % 3 - 1, dy = direction / 3 - 1;
        int end = 1;
        while (plain_at(board, x + end * dx, y + end * dy) == other)
            end++;
        if (end > 1 && plain_at(board, x + end * dx, y + end * dy) == own)
            while (end-- > 0)
                board->squares[index + end * (dy * side + dx)] = own;
    }
    if (board->squares[index] == '-')
        return false;
    plain_pass(board);
    return true;
}

static int minimax(struct plain board, bool passed) {
    int best = INT32_MIN, lead = 0, empties = 0;
    for (int i = 0; i < board.side * board.side; i++) {
        struct plain next = board;
        if (board.squares[i] != '-') {
            lead += board.squares[i] == *mover_of(&board) ? 1 : -1;
            continue;
        }
        empties++;
        const int value = plain_play(&next, i) ? -minimax(next, false) : INT32_MIN;
        best = value > best ? value : best;
    }
    if (best > INT32_MIN)
        return best;
    if (passed)
        return lead + empties * ((lead > 0) - (lead < 0));
    plain_pass(&board);
    return -minimax(board, true);
}

static struct plain plain_of(const struct reversi *position) {
    struct plain board = {.side = position->side};
    struct text line = {0};
    reversi_write(position, POSITION_LINE, &line);
    snprintf(board.squares, sizeof board.squares, "%s", line.bytes);
    text_free(&line);
    return board;
}

static int value_after(struct reversi position, int move) {
    reversi_play(&position, move);
    return -minimax(plain_of(&position), false);
}

static void play_at_random(struct reversi *position, struct rng *rng) {
    reversi_play(position, choose_random(&reversi_game, position, &(struct search_context){rng}));
}

static void check_moves(const struct reversi *position) {
    int legal = 0;
    for (int i = 0; i < position->side * position->side; i++) {
        struct plain expected = plain_of(position);
        struct reversi next = *position;
        const int move = sized_square(position->side, i);
        assert_int_equal(reversi_game.is_legal(position, move), plain_play(&expected, i));
        if (!reversi_game.is_legal(position, move))
            continue;
        legal++;
        reversi_play(&next, move);
        const struct plain actual = plain_of(&next);
        assert_string_equal(actual.squares, expected.squares);
    }
    assert_int_equal(count_squares(position->legal), legal);
}

TEST(moves_follow_the_rule) {
    struct rng rng = {1};
    for (int i = 0; i < 200; i++) {
        struct reversi position = reversi_opening(i % 2 ? 4 : 6);
        for (; position.turn != TURN_OVER; play_at_random(&position, &rng))
            check_moves(&position);
        check_moves(&position);
    }
}

TEST(the_solver_agrees_with_minimax_whatever_its_table) {
    struct rng rng = {2};
    void *large = reversi_solver.open(1 << 20), *tiny = reversi_solver.open(1);
    for (int i = 0; i < 96; i++) {
        const int side = i % 2 ? 4 : 6, empties = 1 + i / 2 % (side == 4 ? 12 : 8);
        struct reversi position = reversi_opening(side);
        while (position.turn != TURN_OVER &&
               count_squares(sized_empties(side, position.board)) > empties)
            play_at_random(&position, &rng);
        if (position.turn == TURN_OVER)
            continue;
        const struct search_options options = {0};
        const struct search_result found = reversi_solver.solve(large, &position, &options);
        const struct search_result again = reversi_solver.solve(tiny, &position, &options);
        assert_true(found.proven && reversi_game.is_legal(&position, found.move));
        assert_int_equal(found.value, minimax(plain_of(&position), false));
        assert_int_equal(found.value, value_after(position, found.move));
        assert_int_equal(again.value, found.value);
        assert_int_equal(again.move, found.move);
    }
    free(large);
    free(tiny);
}

TEST(a_stopped_search_gives_an_estimate) {
    const struct reversi position = reversi_opening(6);
    void *table = reversi_solver.open(1 << 20);
    const struct search_options options = {.deadline.checks_left = &(int){1}};
    const struct search_result found = reversi_solver.solve(table, &position, &options);
    assert_true(!found.proven && reversi_game.is_legal(&position, found.move));
    free(table);
}

TEST(expert_is_perfect_on_4x4) {
    const struct strategy *expert = reversi_strategies;
    while (strcmp(expert->name, "expert") != 0)
        expert++;
    struct rng rng = {3};
    struct search_context context = {.rng = &rng, .level = expert->level};
    for (int i = 0; i < 2; i++) {
        struct reversi position = reversi_opening(4);
        for (; position.turn != TURN_OVER; play_at_random(&position, &rng)) {
            const int move = expert->choose(&reversi_game, &position, &context);
            assert_int_equal(value_after(position, move), minimax(plain_of(&position), false));
        }
    }
    free(context.memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_follow_the_rule),
        cmocka_unit_test(the_solver_agrees_with_minimax_whatever_its_table),
        cmocka_unit_test(a_stopped_search_gives_an_estimate),
        cmocka_unit_test(expert_is_perfect_on_4x4),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
