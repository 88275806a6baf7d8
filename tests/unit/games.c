/* One property test for every game and puzzle in the catalog, and for the template: play it at
 * random, and check the contracts that gamebox-hacking(7) states. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "core/describe.h"
#include "core/puzzle_controls.h"
#include "core/record/positions.h"
#include "core/record/text.h"
#include "core/referee.h"
#include "games/catalog.h"
#include "games/example/example.h"

enum { GAMES = 24, MOVES_CHECKED = 150, MOVES_TO_END = 600000 };

/* The default rules for the first game, and small random values for the others. */
static struct rules random_rules(const struct game *game, int index, struct rng *rng) {
    struct rules rules = rules_default(game->settings);
    for (int i = 0; index > 0 && game->settings && game->settings[i].name; i++) {
        const struct setting *setting = &game->settings[i];
        const int span = MIN(setting->max - setting->min + 1, 8);
        const int low = setting->min + (int)rng_below(rng, span);
        struct error error;
        if (setting->kind == SETTING_SIZE && setting->choices)
            assert_true(
                setting_parse(setting, setting->choices[index % 2], &rules.value[i], &error));
        else if (setting->kind == SETTING_SIZE)
            rules.value[i] = SIZE_SETTING(low, setting->min + (int)rng_below(rng, span));
        else if (setting->kind == SETTING_CHOICE)
            rules.value[i] = (int)rng_below(rng, 2);
        else if (rng_below(rng, 2))
            rules.value[i] = low;
    }
    return rules;
}

/* How a position's text is read back: by the game's hook, or as a tool reads a file. */
enum route { BY_HOOK, AS_FILE };

static void *read_back(const struct game *game, const char *text, enum route route) {
    const struct rules defaults = rules_default(game->settings);
    struct error error;
    void *copy = memset(game_copy(game, NULL), 0xA5, game->state_size);
    if (route == BY_HOOK ? game->read(copy, &defaults, text, &error) != READING_DONE
                         : !position_from_text(game, &defaults, text, copy, &error))
        fail_msg("%s\n%s", text, error.cause);
    return copy;
}

/* A puzzle's text is its board alone, so reading it starts a new attempt, with a new score and a
 * new allowance of moves. check_record covers those two. */
static void check_format(const struct record *record, enum position_format format,
                         enum route route) {
    const struct game *game = record->game;
    const void *state = record->state;
    const bool restarts = game->is_puzzle && record->move_count > 0;
    struct text first = {0}, second = {0};
    game->write(state, format, &first);
    void *copy = read_back(game, first.bytes, route);
    game->write(copy, format, &second);
    assert_string_equal(first.bytes, second.bytes);
    assert_int_equal(game->turn(copy), restarts && record->winner == 2 ? 1 : game->turn(state));
    for (int player = 1; player <= 2 && !restarts; player++)
        assert_int_equal(game->score(copy, player), game->score(state, player));
    if (game->turn(state) != TURN_OVER)
        assert_int_equal(game_hash(game, copy), game_hash(game, state));
    free(copy);
    text_free(&first);
    text_free(&second);
}

static void check_formats(const struct record *record, enum route route) {
    check_format(record, POSITION_LINE, route);
    check_format(record, POSITION_DIAGRAM, route);
}

static void check_moves(const struct game *game, const void *state, const int *moves, int count) {
    int allowed = 0;
    for (int move = -2; move < MOVE_CODES + 2; move++)
        allowed += game_is_legal(game, state, move);
    assert_int_equal(allowed, count);
    assert_true(count <= game->max_moves);
    for (int i = 0; i < count; i++) {
        char name[MOVE_NAME_MAX];
        game_name_move(game, moves[i], name);
        assert_int_equal(game_parse_move(game, name), moves[i]);
        assert_true(game_is_legal(game, state, moves[i]));
    }
}

static bool has_spot(const struct scene *scene, int value) {
    for (size_t i = 0; i < scene->spot_count; i++)
        if (scene->spots[i].move == value)
            return true;
    return false;
}

/* Every spot is a legal move. Where spots are cells for a cursor, the move made has one. */
static void check_scene(const struct record *record, const void *before, int move) {
    const struct game *game = record->game;
    struct scene scene = {0};
    describe_scene(record,
                   (struct draw_request){.state = record->state, .before = before, .move = move},
                   &scene);
    assert_true(scene.shape_count > 0);
    if (game->controls && game->controls->spot_of) {
        const int spot = game->controls->spot_of(before, move);
        if (spot != NO_MOVE && record->ending == END_UNFINISHED)
            assert_true(has_spot(&scene, spot));
    } else {
        for (size_t i = 0; i < scene.spot_count; i++)
            assert_true(game_is_legal(game, record->state, scene.spots[i].move));
    }
    scene_free(&scene);
}

static void check_resampling(const struct game *game, const void *state, struct rng *rng) {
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
    struct position_reader positions = {.game = game,
                                        .rules = rules_default(game->settings),
                                        .reader =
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
    check_formats(record, AS_FILE);
    while (record->ending == END_UNFINISHED) {
        const int count = game->moves(record->state, moves);
        assert_true(count > 0);
        assert_true(record->move_count < MOVES_TO_END);
        const int move = moves[rng_below(rng, count)];
        const bool in_full = record->move_count < MOVES_CHECKED;
        if (in_full && record->move_count % 8 == 0)
            check_moves(game, record->state, moves, count);
        if (in_full && game->resample_hidden)
            check_resampling(game, record->state, rng);
        memcpy(before, record->state, game->state_size);
        record_play(record, move);
        if (in_full || record->ending == END_NORMAL) {
            check_formats(record, BY_HOOK);
            if (!game->read_entry) /* which refuses a puzzle that wrong moves made unsolvable */
                check_formats(record, AS_FILE);
            check_scene(record, before, move);
        }
        if (record->move_count == 7)
            check_record(record);
    }
    check_moves(game, record->state, moves, game->moves(record->state, moves));
    assert_int_equal(game->moves(record->state, moves), 0);
    check_record(record);
    free(before);
}

static void random_play_keeps_the_contracts(void **state) {
    const struct game *game = *state;
    struct record record = {0};
    const int games = game->is_puzzle ? GAMES / 2 : GAMES; /* random attempts are very long */
    for (int index = 0; index < games; index++) {
        struct rng rng = rng_stream(1, index);
        const struct rules rules = random_rules(game, index, &rng);
        record_begin(&record, game, &rules, NULL, index);
        play_at_random(&record, &rng);
    }
    record_free(&record);
}

/* "beginner" is every tool's default player. In a puzzle it makes no wrong move. */
static void beginner_finishes_through_readable_positions(void **state) {
    const struct game *game = *state;
    const struct rules rules = rules_default(game->settings);
    struct record record = {0};
    struct referee referee;
    struct error error;
    struct player_factory *beginner = builtin_open(game, "beginner", &error);
    if (!beginner)
        fail_msg("%s", error.cause);
    record_begin(&record, game, &rules, NULL, 1);
    referee_begin(&referee, &record, &(struct match_setup){.factories = {beginner, beginner}});
    while (referee_run(&referee, 1) == END_UNFINISHED)
        check_formats(&record, AS_FILE);
    check_formats(&record, BY_HOOK); /* in a file, a maze with no S starts at a gap in its wall */
    assert_int_equal(record.ending, END_NORMAL);
    referee_end(&referee);
    record_free(&record);
    player_factory_free(beginner);
}

static int test_game(const struct game *game) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(random_play_keeps_the_contracts, (void *)game),
        cmocka_unit_test_prestate(beginner_finishes_through_readable_positions, (void *)game),
    };
    print_message("%s\n", game->title);
    return cmocka_run_group_tests_name(game->name, tests, NULL, NULL);
}

static void name_square(int move, char name[static MOVE_NAME_MAX]) {
    assert_in_range(move, 0, EXAMPLE_SQUARES - 1);
    snprintf(name, MOVE_NAME_MAX, "%c%c", 'a' + move % EXAMPLE_SIDE, '1' + move / EXAMPLE_SIDE);
}

static void name_move_alone_gives_a_parser(void **state) {
    const struct game game = {.max_moves = EXAMPLE_SQUARES, .name_move = name_square};
    (void)state;
    assert_int_equal(game_parse_move(&game, "a1"), 0);
    assert_int_equal(game_parse_move(&game, "C3"), 8);
    assert_int_equal(game_parse_move(&game, "d1"), NO_MOVE);
    assert_int_equal(game_parse_move(&game, "4"), NO_MOVE);
}

/* Tests the game that is named, or else all of them. */
int main(int argc, char **argv) {
    if (argc > 1 && !catalog_game(argv[1])) {
        print_error("%s is not in the catalog\n", argv[1]);
        return 1;
    }
    if (argc > 1)
        return test_game(catalog_game(argv[1]));
    const struct CMUnitTest defaults[] = {cmocka_unit_test(name_move_alone_gives_a_parser)};
    int failures = cmocka_run_group_tests(defaults, NULL, NULL);
    failures += test_game(&example_game);
    for (size_t i = 0; catalog_games[i]; i++)
        failures += test_game(catalog_games[i]);
    for (size_t i = 0; catalog_puzzles[i]; i++)
        failures += test_game(catalog_puzzles[i]);
    return failures;
}
