#include "unit.h"

#include <string.h>

#include "games/dots/dots.h"

static void assert_reads_as(const char *text, const char *line) {
    struct dots board;
    struct error error;
    struct text written = {0};
    if (dots_read(&board, NULL, text, &error) != READING_DONE)
        fail_msg("%s", error.cause);
    dots_write(&board, POSITION_LINE, &written);
    assert_string_equal(written.bytes, line);
    text_free(&written);
}

TEST(both_formats_read_back_on_boards_of_every_shape) {
    struct rng rng = {1};
    for (int game = 0; game < 20; game++) {
        struct dots board, again;
        dots_clear(&board, DOTS_MAX - game * 23 / 19, game ? DOTS_MIN + game % 7 : DOTS_MAX);
        while (dots_turn(&board) != TURN_OVER) {
            struct error error;
            char name[MOVE_NAME_MAX];
            const int move = choose_random(&dots_game, &board, &(struct search_context){&rng});
            dots_name_move(move, name);
            assert_int_equal(dots_parse_move(name), move);
            dots_play(&board, move);
            for (enum position_format format = POSITION_LINE; format <= POSITION_DIAGRAM;
                 format++) {
                struct text text = {0};
                dots_write(&board, format, &text);
                assert_int_equal(dots_read(&again, NULL, text.bytes, &error), READING_DONE);
                assert_memory_equal(&again, &board, sizeof board);
                text_free(&text);
            }
        }
    }
}

TEST(pictures_are_read_as_people_type_them) {
    const char *line = "+-+.+/|1|../+-+.+/...../+.+-+ 2";
    assert_reads_as("+-+ +\n|1|\n+-+ +\n\n+ +-+\n2\n", line);
    assert_reads_as("+-+ +\n|1|\n+-+ +\n+ +-+ 2\n", line);
    assert_reads_as("  +--+  +\n  |1 |\n  +--+  +\n  +  +--+\nPlayer 2 to move\n", line);
    assert_reads_as(" +-+.+/|1|../+-+.+/...../+.+-+ 2\t-3\ta2-a3", line);
}

TEST(a_move_joins_two_neighbours_in_either_order) {
    assert_int_equal(dots_parse_move("B1-A1"), dots_parse_move("a1-b1"));
    assert_int_equal(dots_parse_move("y25-y24"), dots_cell(48, 47));
    const char *bad[] = {"", "a", "a1", "a1-", "a1-a1", "a1-b2", "a1-c1", "a0-a1", "y1-z1", "pass"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_int_equal(dots_parse_move(bad[i]), NO_MOVE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_formats_read_back_on_boards_of_every_shape),
        cmocka_unit_test(pictures_are_read_as_people_type_them),
        cmocka_unit_test(a_move_joins_two_neighbours_in_either_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
