#include "grade/rubric/test_cases.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "grade/rubric/rubric_fields.h"
#include "grade/rubric/start_positions.h"
#include "grade/run/trial.h"

enum { STANDARD_GAMES = 20, OPENING_MAX = 10000, ARGUMENTS_MAX = 8 };

#define KEYS(...)                                                                                  \
    (const char *const[]) {                                                                        \
        __VA_ARGS__, NULL                                                                          \
    }

static const char *const test_keys[] = {"name",   "points", "hidden", "full",
                                        "limits", "rules",  NULL};
static const char *const *const kind_keys[] = {
    [TEST_MATCH] = KEYS("opponent", "games", "opening", "openings", "goal"),
    [TEST_POSITION] = KEYS("cases"),
    [TEST_CALL] = KEYS("call", "reference", "answers", "any_order", "cases"),
    [TEST_TASK] = KEYS("goal", "cases"),
};

/* These may stand in each of a test's `cases`, or in the test itself for all of them. */
static const char *const *const case_keys[] = {
    [TEST_MATCH] = KEYS(NULL),
    [TEST_POSITION] = KEYS("accept"),
    [TEST_CALL] = KEYS("arguments", "expect", "calls"),
    [TEST_TASK] = KEYS("calls"),
};
static const char *const position_keys[] = {"position", "opening", "count", NULL};
static const char *const question_keys[] = {"question", "pose", "count", NULL};

static bool check_keys(const struct subject *subject, const struct test *test,
                       const struct value *table, struct error *error) {
    const char *const *const lists[] = {test_keys, kind_keys[test->kind], case_keys[test->kind],
                                        test->kind == TEST_MATCH ? NULL
                                        : subject->game          ? position_keys
                                                                 : question_keys,
                                        NULL};
    return keys_check(table, table == test->table ? lists : lists + 2, error);
}

bool plan_check_keys(const struct subject *subject, const struct test *test, struct error *error) {
    return check_keys(subject, test, test->table, error);
}

/* A trial's seed comes from its test's name, so --only and --handout do not change it. */
static struct trial *add_trial(const struct rubric *rubric, struct test *test, uint64_t index) {
    const uint64_t seed = hash_bytes(rubric->seed, test->name, strlen(test->name));
    test->trials =
        reserve(test->trials, &test->trial_capacity, test->trial_count + 1, sizeof *test->trials);
    test->trials[test->trial_count] =
        (struct trial){rng_item_seed(seed, index + 1), .most_calls = UINT64_MAX};
    return &test->trials[test->trial_count++];
}

/* Each opening and seed is played from both sides. */
static bool plan_match(const struct rubric *rubric, struct test *test, struct error *error) {
    const struct game *game = rubric->subject.game;
    const struct value *openings = NULL;
    if (!key_list(test->table, "openings", &openings, error))
        return false;
    uint64_t games = openings ? MIN(openings->count * game->seats, TRIALS_MAX) : STANDARD_GAMES,
             opening = 0;
    if (!key_number(test->table, "games", 1, TRIALS_MAX, &games, error) ||
        !key_number(test->table, "opening", 0, OPENING_MAX, &opening, error))
        return false;
    if (games % game->seats)
        return fail(error, "'games' must be even, so that each is played from both sides");
    if (openings && games < openings->count * game->seats)
        return fail(error, "its %zu openings need at least %zu 'games'", openings->count,
                    openings->count * game->seats);
    for (uint64_t i = 0; i < games; i++) {
        const uint64_t pair = i / game->seats;
        struct trial *trial = add_trial(rubric, test, pair);
        trial->side = 1 + i % game->seats;
        trial->opening = opening;
        if (openings && !start_read(game, &test->rules,
                                    &openings->fields[pair % openings->count].value, trial, error))
            return fail(error, "opening %zu: %s", (size_t)pair % openings->count + 1, error->cause);
    }
    return true;
}

/* Whichever of a case and its test gives the key. */
static const struct value *giver(const struct test *test, const struct value *one,
                                 const char *key) {
    return key_get(one, key) ? one : test->table;
}

static const struct value *given(const struct test *test, const struct value *one,
                                 const char *key) {
    return key_get(giver(test, one, key), key);
}

static bool pose_position(const struct game *game, const struct test *test, const struct value *one,
                          struct trial *trial, struct error *error) {
    const struct value *position = given(test, one, "position");
    uint64_t opening = 0;
    return key_number(giver(test, one, "opening"), "opening", 0, OPENING_MAX, &opening, error) &&
           (!position || start_read(game, &test->rules, position, trial, error)) &&
           start_wander(game, &test->rules, opening, trial, error);
}

static bool pose_question(const struct task *task, const struct test *test, const struct value *one,
                          struct trial *trial, struct error *error) {
    const struct value *question = given(test, one, "question"), *recipe = given(test, one, "pose");
    if (!question && !recipe)
        return test->kind == TEST_CALL || fail(error, "it needs a 'question', or one to 'pose'");
    struct text words = {0};
    struct rng rng = {trial->seed};
    value_add_plainly(question ? question : recipe, &words);
    const bool good = question ? task->read(text_string(&words), &trial->question, error)
                               : task->pose(text_string(&words), &rng, &trial->question, error);
    text_free(&words);
    return good;
}

/* `calls` is a number, or { min = ..., max = ... }. */
static bool read_calls(const struct value *owner, struct trial *trial, struct error *error) {
    const struct value *calls = key_get(owner, "calls");
    if (calls && calls->kind == VALUE_TABLE)
        return keys_check(calls, (const char *const *const[]){KEYS("min", "max"), NULL}, error) &&
               key_number(calls, "min", 0, UINT32_MAX, &trial->fewest_calls, error) &&
               key_number(calls, "max", trial->fewest_calls, UINT32_MAX, &trial->most_calls, error);
    return key_number(owner, "calls", 0, UINT32_MAX, &trial->fewest_calls, error) &&
           key_number(owner, "calls", 0, UINT32_MAX, &trial->most_calls, error);
}

static bool plan_case(const struct rubric *rubric, struct test *test, const struct value *one,
                      struct error *error) {
    const struct subject *subject = &rubric->subject;
    uint64_t count = 1;
    if (one->kind != VALUE_TABLE)
        return fail(error, "a case is a table in braces");
    if (!check_keys(subject, test, one, error) ||
        !key_number(giver(test, one, "count"), "count", 1, TRIALS_MAX, &count, error))
        return false;
    if (test->trial_count + count > TRIALS_MAX)
        return fail(error, "a test may hold at most %d trials", TRIALS_MAX);
    while (count--) {
        struct trial *trial = add_trial(rubric, test, test->trial_count);
        trial->expected = given(test, one, "expect");
        if (!(subject->game ? pose_position(subject->game, test, one, trial, error)
                            : pose_question(subject->task, test, one, trial, error)) ||
            !read_calls(giver(test, one, "calls"), trial, error) ||
            !key_list(giver(test, one, "arguments"), "arguments", &trial->arguments, error) ||
            (test->kind == TEST_POSITION &&
             !start_accept(subject->game, given(test, one, "accept"), trial, error)))
            return false;
        if (trial->arguments && trial->arguments->count > ARGUMENTS_MAX)
            return fail(error, "a call takes at most %d 'arguments'", ARGUMENTS_MAX);
    }
    return true;
}

static bool plan_cases(const struct rubric *rubric, struct test *test, struct error *error) {
    const struct value *cases = NULL;
    if (!key_list(test->table, "cases", &cases, error))
        return false;
    for (size_t i = 0; cases && i < cases->count; i++)
        if (!plan_case(rubric, test, &cases->fields[i].value, error))
            return fail(error, "case %zu: %s", i + 1, error->cause);
    return cases || plan_case(rubric, test, test->table, error);
}

/* Makes the same calls of the teacher's own solution, and keeps its answers as a list. */
static bool ask_reference(struct rubric *rubric, struct test *test, const char *path,
                          struct error *error) {
    struct script script = {0};
    bool good = rubric_read_script(rubric, path, &script, error);
    struct value *answers = &test->answers;
    *answers =
        (struct value){VALUE_TABLE, .fields = allocate(test->trial_count, sizeof *answers->fields)};
    while (good && answers->count < test->trial_count) {
        struct run run = {&script};
        struct call call;
        good = trial_call(&rubric->subject, test, &test->trials[answers->count], &run, &call,
                          error) == END_NORMAL &&
               (call.values[0].kind != VALUE_NIL || fail(error, "%s returned nil", test->function));
        answers->fields[answers->count] = (struct value_field){
            {VALUE_NUMBER, .number = (double)answers->count + 1}, call.values[0]};
        answers->count++;
        call.values[0] = (struct value){0};
        call_free(&call);
    }
    script_free(&script);
    return good || fail(error, "the reference: %s", error->cause);
}

static bool plan_calls(struct rubric *rubric, struct test *test, struct error *error) {
    const char *reference = NULL;
    const struct value *answers = NULL;
    if (!key_string(test->table, "call", &test->function, error) ||
        !key_string(test->table, "reference", &reference, error) ||
        !key_list(test->table, "answers", &answers, error) ||
        !key_flag(test->table, "any_order", &test->any_order, error) ||
        !plan_cases(rubric, test, error))
        return false;
    if (!*test->function || strpbrk(test->function, "() "))
        return fail(error, "'call' is just the function's name, and 'arguments' the rest");
    if (reference && answers)
        return fail(error, "give a 'reference' or 'answers', not both");
    if (reference && !ask_reference(rubric, test, reference, error))
        return false;
    answers = reference ? &test->answers : answers;
    if (answers && answers->count != test->trial_count)
        return fail(error, "there are %zu 'answers' for %zu calls", answers->count,
                    test->trial_count);
    for (size_t i = 0; i < test->trial_count; i++) {
        struct trial *trial = &test->trials[i];
        if (!trial->expected && !answers)
            return fail(error, "it needs a value to 'expect', or a 'reference' that gives one");
        trial->expected = trial->expected ? trial->expected : &answers->fields[i].value;
    }
    return true;
}

bool plan_trials(struct rubric *rubric, struct test *test, struct error *error) {
    if (test->goal == GOAL_BEST && !rubric->subject.task->is_best)
        return fail(error, "%s has no best answer, only right ones", rubric->subject.name);
    return test->kind == TEST_MATCH  ? plan_match(rubric, test, error)
           : test->kind == TEST_CALL ? plan_calls(rubric, test, error)
                                     : plan_cases(rubric, test, error);
}

void plan_free(struct test *test) {
    for (size_t i = 0; i < test->trial_count; i++) {
        free(test->trials[i].start);
        free(test->trials[i].accepted);
        text_free(&test->trials[i].question);
    }
    free(test->trials);
    value_free(&test->answers);
}
