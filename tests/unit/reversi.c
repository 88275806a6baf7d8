/* The rules and text forms of Reversi. */
#include "unit.h"

#include <string.h>

#include "reversi/reversi.h"
#include "reversi/state.h"

/* The rule as it is taught: walk out from the square in each of the eight directions. */
static uint64_t flips_by_walking(struct board board, int square) {
    uint64_t flips = 0;
    for (int direction = 0; direction < 9; direction++) {
        const int across = direction % 3 - 1, down = direction / 3 - 1;
        uint64_t run = 0;
        for (int x = square % SIDE + across, y = square / SIDE + down;
             x >= 0 && x < SIDE && y >= 0 && y < SIDE; x += across, y += down) {
            const uint64_t bit = square_bit(y * SIDE + x);
            flips |= board.own & bit ? run : 0;
            if (!(board.other & bit))
                break;
            run |= bit;
        }
    }
    return flips;
}

/* Mostly the other side's discs, so that long runs are common. */
static struct board random_board(struct rng *rng) {
    uint64_t bits[4];
    for (int i = 0; i < 4; i++)
        bits[i] = rng_next(rng);
    return (struct board){bits[0] & bits[1], (bits[2] | bits[3]) & ~(bits[0] & bits[1])};
}

TEST(bitboards_follow_the_rule) {
    struct rng rng = {1};
    for (int i = 0; i < 20000; i++) {
        const struct board board = random_board(&rng);
        uint64_t moves = 0;
        for (uint64_t left = board_empties(board); left; left &= left - 1) {
            const uint64_t flips = flips_by_walking(board, first_square(left));
            assert_int_equal(board_flips(board, first_square(left)), flips);
            moves |= flips ? left & -left : 0;
        }
        assert_int_equal(board_moves(board), moves);
    }
}

static void assert_reads_back(const struct reversi *position, enum form form) {
    struct text text = {0};
    struct reversi copy;
    struct error error;
    reversi_write(position, form, &text);
    assert_int_equal(reversi_read(&copy, NULL, text.bytes, &error), READING_DONE);
    assert_memory_equal(&copy, position, sizeof copy);
    for (char *end = text.bytes; (end = strchr(end + 1, '\n')) && end[1]; *end = '\n') {
        *end = '\0';
        assert_int_equal(reversi_read(&copy, NULL, text.bytes, &error), READING_MORE);
    }
    text_free(&text);
}

TEST(every_form_reads_back) {
    struct rng rng = {2};
    for (int i = 0; i < 50; i++) {
        struct reversi position = reversi_position(OPENING_BOARD, BLACK), copy;
        struct text transcript = {0};
        struct error error;
        while (position.turn != TURN_OVER) {
            const int move = choose_random(&reversi_game, &position, &(struct thinking){&rng});
            reversi_play(&position, move);
            if (move != PASS || i % 2)
                game_add_move(&reversi_game, move, &transcript);
            assert_reads_back(&position, FORM_LINE);
            assert_reads_back(&position, FORM_DIAGRAM);
        }
        assert_int_equal(reversi_read(&copy, NULL, transcript.bytes, &error), READING_DONE);
        assert_memory_equal(&copy, &position, sizeof copy);
        text_free(&transcript);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bitboards_follow_the_rule),
        cmocka_unit_test(every_form_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
