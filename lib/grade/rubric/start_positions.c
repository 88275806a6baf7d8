/* The position or question from which a trial starts. */
#include <stdlib.h>
#include <string.h>

#include "base/parse.h"
#include "core/record/positions.h"
#include "core/referee.h"
#include "grade/rubric/test.h"

enum { ATTEMPTS_MAX = 100 };

static bool is_move_list(const struct game *game, const char *text) {
    char first[2 * MOVE_NAME_MAX];
    if (strchr(text, '/'))
        return false;
    return !scan_word(&text, ",", first, sizeof first) || game_parse_move(game, first) != NO_MOVE;
}

bool start_read(const struct test *test, struct trial *trial, const struct value *given,
                struct error *error) {
    const struct game *game = test->subject->game;
    trial->start = game_copy(game, NULL);
    struct text text = {0};
    field_add_text(given, &text);
    const char *cursor = text_string(&text);
    bool ok =
        *skip_space(cursor) && position_from_text(game, &test->rules, cursor, trial->start, error);
    if (!ok && is_move_list(game, cursor)) {
        struct record record = {0};
        record_begin(&record, game, &test->rules, NULL, trial->seed);
        ok = true;
        for (char name[2 * MOVE_NAME_MAX]; ok && scan_word(&cursor, ",", name, sizeof name);)
            ok = record_play_name(&record, name, error);
        memcpy(trial->start, record.state, game->state_size);
        record_free(&record);
    }
    text_free(&text);
    return ok;
}

bool start_has_choice(const struct game *game, const void *state) {
    const int turn = game->turn(state);
    return (turn == 1 || turn == 2) && game_forced_pass(game, state) == NO_MOVE;
}

uint64_t start_opening_length(const struct test *test, const struct trial *trial, uint64_t seed) {
    const struct value *opening = trial_field(test, trial, "opening");
    if (!opening)
        return 0;
    const struct range range = field_range(opening);
    struct rng rng = {.state = seed};
    return range.min + rng_below(&rng, (uint32_t)(range.max - range.min + 1));
}

/* Plays the random moves of `opening`, with other seeds until a player has a move to choose. */
static bool play_opening(const struct test *test, struct trial *trial, struct error *error) {
    const struct game *game = test->subject->game;
    struct player_factory *random = builtin_open(game, "random", error);
    struct record record = {0};
    bool found = false;
    for (int attempt = 0; !found && attempt < ATTEMPTS_MAX; attempt++) {
        struct referee referee;
        const uint64_t seed = rng_item_seed(trial->seed, attempt);
        const uint64_t moves = start_opening_length(test, trial, seed);
        record_begin(&record, game, &test->rules, trial->start, seed);
        referee_begin(&referee, &record, &(struct match_setup){.factories = {random, random}});
        referee_play_opening(&referee, moves);
        referee_end(&referee);
        found = !moves || start_has_choice(game, record.state);
    }
    free(trial->start);
    trial->start = game_copy(game, record.state);
    record_free(&record);
    player_factory_free(random);
    return found || fail(error, "'opening' is longer than the games last");
}

static bool set_question(const struct test *test, struct trial *trial, struct error *error) {
    const struct task *task = test->subject->task;
    const struct value *question = trial_field(test, trial, "question");
    const struct value *recipe = trial_field(test, trial, "pose");
    if (!question && !recipe)
        return true;
    struct text text = {0};
    struct rng rng = {.state = trial->seed};
    field_add_text(question ? question : recipe, &text);
    const bool ok = question ? task->read(text_string(&text), &trial->question, error)
                             : task->pose(text_string(&text), &rng, &trial->question, error);
    text_free(&text);
    return ok;
}

bool start_choose(const struct test *test, struct trial *trial, struct error *error) {
    if (!test->subject->game)
        return set_question(test, trial, error);
    const struct value *position = trial_field(test, trial, "position");
    if (position && !start_read(test, trial, position, error))
        return false;
    return play_opening(test, trial, error);
}
