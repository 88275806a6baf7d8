/* One test for every game in the catalog: play it at random, and hold it to the interface. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "core/record/positions.h"
#include "core/scene.h"
#include "games/catalog.h"

enum { GAMES = 24, MOVES_CHECKED = 150, MOVES_TO_END = 600000 };

/* Rules at their standard values for the first game, and then small ones at random. */
static struct rules some_rules(const struct game *game, int index, struct rng *rng) {
    struct rules rules = rules_default(game->settings);
    for (int i = 0; index > 0 && game->settings && game->settings[i].name; i++) {
        const struct setting *setting = &game->settings[i];
        const int span = setting->max - setting->min < 8 ? setting->max - setting->min + 1 : 8;
        const int low = setting->min + (int)rng_below(rng, span);
        if (setting->kind == SETTING_SIZE)
            rules.value[i] = SIZE_SETTING(low, setting->min + (int)rng_below(rng, span));
        else if (setting->kind == SETTING_CHOICE)
            rules.value[i] = (int)rng_below(rng, 2);
        else if (rng_below(rng, 2))
            rules.value[i] = low;
    }
    return rules;
}

static void check_form(const struct game *game, const void *state, enum position_format form) {
    const struct rules standard = rules_default(game->settings);
    struct text first = {0}, second = {0};
    struct error error;
    void *copy = game_copy(game, NULL);
    game->write(state, form, &first);
    if (!position_from_text(game, &standard, first.bytes, copy, &error))
        fail_msg("%s\n%s", first.bytes, error.cause);
    game->write(copy, form, &second);
    assert_string_equal(first.bytes, second.bytes);
    assert_int_equal(game->turn(copy), game->turn(state));
    assert_int_equal(game->score(copy, 1), game->score(state, 1));
    assert_int_equal(game->score(copy, 2), game->score(state, 2));
    if (game->turn(state) != TURN_OVER)
        assert_int_equal(game_hash(game, copy), game_hash(game, state));
    free(copy);
    text_free(&first);
    text_free(&second);
}

static void check_moves(const struct game *game, const void *state, const int *moves, int count) {
    int allowed = 0;
    for (int move = -2; move < MOVE_CODES + 2; move++)
        allowed += game_is_legal(game, state, move);
    assert_int_equal(allowed, count);
    for (int i = 0; i < count; i++) {
        char name[MOVE_NAME_MAX];
        game_name_move(game, moves[i], name);
        assert_int_equal(game_parse_move(game, name), moves[i]);
        assert_true(game_is_legal(game, state, moves[i]));
    }
}

static void check_scene(const struct game *game, const struct draw_request *moment) {
    struct scene scene = {0};
    game->draw(moment, &scene);
    assert_true(scene.shape_count > 0);
    for (size_t i = 0; i < scene.spot_count; i++)
        assert_true(game_is_legal(game, moment->state, scene.spots[i].move));
    scene_free(&scene);
}

static void check_redeal(const struct game *game, const void *state, struct rng *rng) {
    struct text before = {0}, after = {0};
    void *copy = game_copy(game, state);
    game->resample_hidden(copy, game->turn(state), rng);
    game->write(state, POSITION_VISIBLE, &before);
    game->write(copy, POSITION_VISIBLE, &after);
    assert_string_equal(before.bytes, after.bytes);
    free(copy);
    text_free(&before);
    text_free(&after);
}

static void check_record(const struct record *record) {
    const struct game *game = record->game;
    struct text first = {0}, second = {0};
    struct record copy = {0};
    struct error error;
    record_write(record, &first);
    struct positions positions = {game, rules_default(game->settings),
                                  reader_from_bytes("record", first.bytes, first.length)};
    if (positions_read(&positions, &copy, &error) != READ_OK)
        fail_msg("%s", error.cause);
    record_write(&copy, &second);
    assert_string_equal(first.bytes, second.bytes);
    assert_memory_equal(copy.state, record->state, game->state_size);
    reader_close(positions.reader);
    positions_free(&positions);
    record_free(&copy);
    text_free(&first);
    text_free(&second);
}

static void play_at_random(struct record *record, struct rng *rng) {
    const struct game *game = record->game;
    int moves[game->max_moves];
    void *before = game_copy(game, NULL);
    while (record->ending == END_UNFINISHED) {
        const int count = game->moves(record->state, moves);
        assert_true(count > 0);
        assert_true(record->move_count < MOVES_TO_END);
        const int move = moves[rng_below(rng, count)];
        const bool closely = record->move_count < MOVES_CHECKED;
        if (closely && record->move_count % 8 == 0)
            check_moves(game, record->state, moves, count);
        if (closely && game->resample_hidden)
            check_redeal(game, record->state, rng);
        memcpy(before, record->state, game->state_size);
        record_play(record, move);
        if (closely || record->ending == END_NORMAL) {
            check_form(game, record->state, POSITION_LINE);
            check_form(game, record->state, POSITION_DIAGRAM);
            if (game->draw)
                check_scene(game,
                            &(struct draw_request){record->state, before, move, 0, {"1", "2"}});
        }
        if (record->move_count == 7)
            check_record(record);
    }
    check_moves(game, record->state, moves, game->moves(record->state, moves));
    assert_int_equal(game->moves(record->state, moves), 0);
    check_record(record);
    free(before);
}

static void holds_to_the_interface(void **state) {
    const struct game *game = *state;
    struct record record = {0};
    for (int index = 0; index < GAMES; index++) {
        struct rng rng = rng_stream(1, index);
        const struct rules rules = some_rules(game, index, &rng);
        record_begin(&record, game, &rules, NULL, index);
        play_at_random(&record, &rng);
    }
    record_free(&record);
}

int main(void) {
    int failures = 0;
    for (const struct game *const *game = catalog_games; *game; game++) {
        const struct CMUnitTest tests[] = {
            cmocka_unit_test_prestate(holds_to_the_interface, (void *)*game)};
        failures += cmocka_run_group_tests_name((*game)->name, tests, NULL, NULL);
    }
    return failures;
}
