/* A match: whole games against an opponent or the house. */
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "core/referee.h"
#include "grade/rubric/test.h"
#include "players/factory.h"

enum { DEFAULT_GAMES = 20 };

static bool read_opponent(struct test *test, struct error *error) {
    const struct game *game = test->subject->game;
    const char *name = field_string(test->table, "opponent", NULL);
    if (game->seats == 1)
        return !name ||
               fail(error, "%s is played against the house: remove 'opponent'", game->title);
    if (!name)
        return fail(error, "give an 'opponent' to play, moves to 'accept' or a function to 'call'");
    if (strncasecmp(name, "human", strlen("human")) == 0 && !script_is_named(name))
        return fail(error, "the opponent cannot be a human");
    struct script script = {0};
    if (!script_is_named(name))
        test->opponent = player_factory_open(game, name, error);
    else if (test_read_script(test, name, &script, error))
        test->opponent = player_factory_from_script(name, &script);
    script_free(&script);
    return test->opponent != NULL;
}

/* Each opening and seed is played from both sides. */
static bool add_games(struct test *test, struct error *error) {
    const struct game *game = test->subject->game;
    const struct value *openings = field_get(test->table, "openings");
    const size_t min_games = openings ? openings->count * game->seats : 0;
    const uint64_t default_games = openings ? MIN(min_games, RUBRIC_TRIALS_MAX) : DEFAULT_GAMES;
    const uint64_t games = field_integer(test->table, "games", default_games);
    if (games % game->seats)
        return fail(error, "'games' must be even, so that each is played from both sides");
    if (openings && games < min_games)
        return fail(error, "%zu openings need at least %zu 'games'", openings->count, min_games);
    test->round = openings ? min_games : (size_t)game->seats;
    for (uint64_t i = 0; i < games; i++) {
        const uint64_t pair = i / game->seats;
        struct trial *trial = test_add_trial(test, pair);
        trial->side = 1 + i % game->seats;
        trial->opening = start_opening_length(test, trial, trial->seed);
        if (!openings)
            continue;
        const size_t index = pair % openings->count;
        if (!start_read(test, trial, &openings->fields[index].value, error))
            return fail(error, "opening %zu: %s", index + 1, error->cause);
        if (game->turn(trial->start) == TURN_OVER)
            return fail(error, "opening %zu: the game is already over", index + 1);
    }
    return true;
}

static bool read_match(struct test *test, struct error *error) {
    test->is_match = true;
    test->budget = field_integer(test->table, "budget", 0);
    test->plays_to_win = !field_is(test->table, "goal", "finish");
    return read_opponent(test, error) && add_games(test, error);
}

static void run_match(struct trial_outcome *outcome) {
    trial_play(outcome, outcome->test->opponent, outcome->trial->side, NO_MOVE_LIMIT);
    if (outcome->status != GRADE_OK)
        outcome->record.game->write(outcome->record.state, POSITION_VISIBLE, &outcome->given);
    else if (!outcome->test->plays_to_win || outcome->record.winner == outcome->trial->side)
        outcome->credit = CREDIT_FULL;
    else if (outcome->record.winner == 0)
        outcome->credit = CREDIT_HALF;
}

const struct test_kind match_test = {
    .keys = (const struct field[]){{"opponent", FIELD_STRING},
                                   {"games", FIELD_INTEGER, .min = 1, .max = RUBRIC_TRIALS_MAX},
                                   {"openings", FIELD_LIST},
                                   {OPENING_KEY},
                                   {"budget", FIELD_INTEGER, .min = 1, .max = 1e15},
                                   {"goal", FIELD_STRING,
                                    .choices = (const char *const[]){"win", "finish", NULL}},
                                   {0}},
    .read = read_match,
    .run = run_match,
};
