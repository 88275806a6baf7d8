/* The rules and text formats of Reversi. */
#include "unit.h"

#include <string.h>

#include "core/scene.h"
#include "games/reversi/reversi.h"
#include "games/reversi/search/bitboard_avx2.h"

/* The rule as it is taught: walk out from the square in each of the eight directions. */
static uint64_t flips_by_walking(struct bitboard board, int square) {
    uint64_t flips = 0;
    for (int direction = 0; direction < 9; direction++) {
        const int across = direction % 3 - 1, down = direction / 3 - 1;
        uint64_t run = 0;
        for (int x = square % REVERSI_SIDE + across, y = square / REVERSI_SIDE + down;
             x >= 0 && x < REVERSI_SIDE && y >= 0 && y < REVERSI_SIDE; x += across, y += down) {
            const uint64_t bit = square_bit(y * REVERSI_SIDE + x);
            flips |= board.own & bit ? run : 0;
            if (!(board.other & bit))
                break;
            run |= bit;
        }
    }
    return flips;
}

/* Mostly the other side's discs, so that long runs are common. */
static struct bitboard random_board(struct rng *rng) {
    uint64_t bits[4];
    for (int i = 0; i < 4; i++)
        bits[i] = rng_next(rng);
    return (struct bitboard){bits[0] & bits[1], (bits[2] | bits[3]) & ~(bits[0] & bits[1])};
}

TEST(bitboards_follow_the_rule) {
    struct rng rng = {1};
    for (int i = 0; i < 20000; i++) {
        const struct bitboard board = random_board(&rng);
        uint64_t moves = 0;
        for (uint64_t left = bitboard_empties(board); left; left &= left - 1) {
            const uint64_t flips = flips_by_walking(board, first_square(left));
            assert_int_equal(bitboard_flips(board, first_square(left)), flips);
            moves |= flips ? left & -left : 0;
        }
        assert_int_equal(bitboard_moves(board), moves);
    }
}

TEST(avx2_matches_portable_code) {
    if (!machine_has_avx2())
        skip();
#if HAVE_AVX2
    reversi_lines_init();
    struct rng rng = {3};
    for (int i = 0; i < 20000; i++) {
        const struct bitboard board = random_board(&rng);
        assert_int_equal(bitboard_moves_avx2(board), bitboard_moves(board));
        for (uint64_t left = bitboard_empties(board); left; left &= left - 1)
            assert_int_equal(bitboard_flips_avx2(board, first_square(left)),
                             bitboard_flips(board, first_square(left)));
    }
#endif
}

static void assert_reads_back(const struct reversi *position, enum position_format format) {
    struct text text = {0};
    struct reversi copy;
    struct error error;
    reversi_write(position, format, &text);
    assert_int_equal(reversi_read(&copy, NULL, text.bytes, &error), READING_DONE);
    assert_memory_equal(&copy, position, sizeof copy);
    for (char *end = text.bytes; (end = strchr(end + 1, '\n')) && end[1]; *end = '\n') {
        *end = '\0';
        assert_int_equal(reversi_read(&copy, NULL, text.bytes, &error), READING_MORE);
    }
    text_free(&text);
}

TEST(every_format_reads_back) {
    struct rng rng = {2};
    for (int i = 0; i < 90; i++) {
        const int side = 4 + i % 3 * 2;
        const struct rules rules = {{SIZE_SETTING(side, side)}};
        struct reversi position = reversi_opening(side), copy;
        struct text transcript = {0};
        struct error error;
        while (position.turn != TURN_OVER) {
            const int move =
                choose_random(&reversi_game, &position, &(struct search_context){&rng});
            reversi_play(&position, move);
            if (move != REVERSI_PASS || i % 2)
                game_add_move(&reversi_game, move, &transcript);
            assert_reads_back(&position, POSITION_LINE);
            assert_reads_back(&position, POSITION_DIAGRAM);
        }
        assert_int_equal(reversi_read(&copy, &rules, transcript.bytes, &error), READING_DONE);
        assert_memory_equal(&copy, &position, sizeof copy);
        text_free(&transcript);
    }
}

static int count_discs_drawn(const struct scene *scene, enum role fill) {
    int count = 0;
    for (size_t i = 0; i < scene->shape_count; i++)
        count += scene->shapes[i].glyph && scene->shapes[i].fill == fill;
    return count;
}

TEST(flips_spread_from_the_move) {
    /* Black plays a1 and flips b1 and c1. */
    const struct reversi before =
        reversi_position(REVERSI_SIDE, (struct bitboard){0x0808, 0x080006}, REVERSI_BLACK);
    const int black[] = {5, 3, 3, 4}, white[] = {1, 3, 2, 1}; /* by frame */
    struct reversi after = before;
    struct scene scene = {0};
    reversi_play(&after, 0);
    for (int frame = 0; frame <= 3; frame++) {
        reversi_draw(&(struct draw_request){&after, &before, 0, frame}, &scene);
        assert_int_equal(scene.frames, 3);
        assert_int_equal(count_discs_drawn(&scene, ROLE_PLAYER1), black[frame]);
        assert_int_equal(count_discs_drawn(&scene, ROLE_PLAYER2), white[frame]);
    }
    reversi_draw(&(struct draw_request){&before}, &scene);
    assert_int_equal(scene.spot_count, 2);
    assert_int_equal(scene.spots[0].move, reversi_parse_move("a1"));
    assert_int_equal(scene.spots[1].move, reversi_parse_move("d4"));
    scene_free(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bitboards_follow_the_rule),
        cmocka_unit_test(avx2_matches_portable_code),
        cmocka_unit_test(every_format_reads_back),
        cmocka_unit_test(flips_spread_from_the_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
