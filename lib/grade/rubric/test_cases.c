#include "grade/rubric/test_cases.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "grade/rubric/rubric_fields.h"

enum { DEFAULT_GAMES = 20, ARGUMENTS_MAX = 8 };

static const struct {
    unsigned of_test, of_case;
} scopes[] = {
    [TEST_MATCH] = {.of_test = IN_MATCH_TEST},
    [TEST_POSITION] = {.of_test = IN_POSITION_TEST, .of_case = IN_POSITION_CASE},
    [TEST_CALL] = {.of_test = IN_CALL_TEST, .of_case = IN_CALL_CASE},
    [TEST_TASK] = {.of_test = IN_TASK_TEST, .of_case = IN_TASK_CASE},
};

static unsigned case_scopes(const struct test *test) {
    if (test->kind == TEST_MATCH)
        return 0;
    return scopes[test->kind].of_case | (test->subject->game ? IN_CASE_OF_GAME : IN_CASE_OF_TASK);
}

bool test_classify(struct test *test, struct error *error) {
    const struct value *table = test->table;
    if (field_get(table, "call"))
        test->kind = TEST_CALL;
    else if (test->subject->task)
        test->kind = TEST_TASK;
    else if (field_get(table, "accept") || field_get(table, "position") ||
             field_get(table, "cases"))
        test->kind = TEST_POSITION;
    else
        test->kind = TEST_MATCH;
    return field_check_table(table, IN_TEST | scopes[test->kind].of_test | case_scopes(test),
                             error);
}

static struct trial *add_trial(struct test *test, uint64_t seed, uint64_t index) {
    test->trials =
        reserve(test->trials, &test->trial_capacity, test->trial_count + 1, sizeof *test->trials);
    test->trials[test->trial_count] = (struct trial){.seed = rng_item_seed(seed, index + 1)};
    return &test->trials[test->trial_count++];
}

/* Each opening and seed is played from both sides. */
static bool add_games(struct test *test, uint64_t seed, struct error *error) {
    const struct game *game = test->subject->game;
    const struct value *openings = field_get(test->table, "openings");
    const size_t min_games = openings ? openings->count * game->seats : 0;
    const uint64_t default_games = openings ? MIN(min_games, RUBRIC_TRIALS_MAX) : DEFAULT_GAMES;
    const uint64_t games = field_integer(test->table, "games", default_games);
    if (games % game->seats)
        return fail(error, "'games' must be even, so that each is played from both sides");
    if (openings && games < min_games)
        return fail(error, "%zu openings need at least %zu 'games'", openings->count, min_games);
    for (uint64_t i = 0; i < games; i++) {
        const uint64_t pair = i / game->seats;
        struct trial *trial = add_trial(test, seed, pair);
        trial->side = 1 + i % game->seats;
        trial->opening = field_integer(test->table, "opening", 0);
        if (!openings)
            continue;
        const size_t index = pair % openings->count;
        trial->start = game_copy(game, NULL);
        if (!start_read(game, &test->rules, trial->seed, &openings->fields[index].value,
                        trial->start, error))
            return fail(error, "opening %zu: %s", index + 1, error->cause);
        if (game->turn(trial->start) == TURN_OVER)
            return fail(error, "opening %zu: the game is already over", index + 1);
    }
    return true;
}

/* A field of a case, which inherits from its test. */
static const struct value *case_field(const struct test *test, const struct value *test_case,
                                      const char *key) {
    const struct value *own = field_get(test_case, key);
    return own ? own : field_get(test->table, key);
}

static bool set_position(const struct test *test, const struct value *test_case,
                         struct trial *trial, struct error *error) {
    const struct game *game = test->subject->game;
    const struct value *position = case_field(test, test_case, "position");
    const struct value *opening = case_field(test, test_case, "opening");
    if (position) {
        trial->start = game_copy(game, NULL);
        if (!start_read(game, &test->rules, trial->seed, position, trial->start, error))
            return false;
    }
    const uint64_t moves = opening ? (uint64_t)opening->number : 0;
    if (!start_play_randomly(game, &test->rules, trial->seed, moves, &trial->start, error))
        return false;
    if (test->kind != TEST_POSITION)
        return true;
    const struct value *accept = case_field(test, test_case, "accept");
    return start_read_accepted(game, trial->start, accept, &trial->accepted, error);
}

static bool set_question(const struct test *test, const struct value *test_case,
                         struct trial *trial, struct error *error) {
    const struct task *task = test->subject->task;
    const struct value *question = case_field(test, test_case, "question");
    const struct value *recipe = case_field(test, test_case, "pose");
    if (!question && !recipe)
        return test->kind == TEST_CALL || fail(error, "a 'question' or 'pose' is required");
    struct text text = {0};
    struct rng rng = {.state = trial->seed};
    field_add_text(question ? question : recipe, &text);
    const bool ok = question ? task->read(text_string(&text), &trial->question, error)
                             : task->pose(text_string(&text), &rng, &trial->question, error);
    text_free(&text);
    return ok;
}

static bool fill_trial(const struct test *test, const struct value *test_case, struct trial *trial,
                       struct error *error) {
    trial->expected = case_field(test, test_case, "expect");
    trial->arguments = case_field(test, test_case, "arguments");
    if (trial->arguments && trial->arguments->count > ARGUMENTS_MAX)
        return fail(error, "a call takes at most %d 'arguments'", ARGUMENTS_MAX);

    const struct value *calls = case_field(test, test_case, "calls");
    trial->min_calls = field_integer(calls, "min", 0);
    trial->max_calls = field_integer(calls, "max", UINT64_MAX);
    if (calls && calls->kind == VALUE_NUMBER)
        trial->min_calls = trial->max_calls = (uint64_t)calls->number;
    if (trial->min_calls > trial->max_calls)
        return fail(error, "in 'calls', 'max' must be at least 'min'");

    if (test->subject->game)
        return set_position(test, test_case, trial, error);
    return set_question(test, test_case, trial, error);
}

static bool add_case(struct test *test, const struct value *test_case, uint64_t seed,
                     struct error *error) {
    if (test_case->kind != VALUE_TABLE)
        return fail(error, "a case must be a table in braces");
    if (!field_check_table(test_case, case_scopes(test), error))
        return false;
    const uint64_t count =
        field_integer(test_case, "count", field_integer(test->table, "count", 1));
    if (test->trial_count + count > RUBRIC_TRIALS_MAX)
        return fail(error, "a test may have at most %d trials", RUBRIC_TRIALS_MAX);
    for (uint64_t i = 0; i < count; i++)
        if (!fill_trial(test, test_case, add_trial(test, seed, test->trial_count), error))
            return false;
    return true;
}

bool test_add_trials(struct test *test, uint64_t seed, struct error *error) {
    /* Seeds depend on the test's name, not its index, so --only and --handout keep them. */
    seed = hash_bytes(seed, test->name, strlen(test->name));
    if (test->kind == TEST_MATCH)
        return add_games(test, seed, error);
    const struct value *cases = field_get(test->table, "cases");
    if (!cases) /* one case, which inherits every field */
        return add_case(test, &(struct value){.kind = VALUE_TABLE}, seed, error);
    for (size_t i = 0; i < cases->count; i++)
        if (!add_case(test, &cases->fields[i].value, seed, error))
            return fail(error, "case %zu: %s", i + 1, error->cause);
    return true;
}

void test_free(struct test *test) {
    for (size_t i = 0; i < test->trial_count; i++) {
        free(test->trials[i].start);
        free(test->trials[i].accepted.moves);
        text_free(&test->trials[i].question);
    }
    free(test->trials);
    value_free(&test->answers);
    player_factory_free(test->opponent);
}

enum ending test_call(const struct test *test, const struct trial *trial, struct script_run *run,
                      struct script_call *call, struct error *error) {
    struct value arguments[ARGUMENTS_MAX];
    *call = (struct script_call){.function = test->function,
                                 .game = test->subject->game,
                                 .state = trial->start,
                                 .task = trial->question.length ? test->subject->task : NULL,
                                 .question = &trial->question,
                                 .arguments = arguments,
                                 .argument_count = trial->arguments ? trial->arguments->count : 0};
    for (size_t i = 0; trial->arguments && i < trial->arguments->count; i++)
        arguments[i] = trial->arguments->fields[i].value;
    run->limits = test->limits;
    run->seed = trial->seed;
    const enum ending ending = run_call(run, call, error);
    call->arguments = NULL;
    return ending;
}
