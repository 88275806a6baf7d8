#include "grade/rubric/rubric.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/embed.h"
#include "base/memory.h"
#include "base/parse.h"
#include "games/catalog.h"
#include "grade/intake/paths.h"
#include "grade/intake/requires.h"
#include "grade/rubric/evaluate.h"
#include "grade/rubric/rubric_fields.h"
#include "players/factory.h"

EMBED(any_game_rubric, "scripts/rubrics/any-game.lua");
EMBED(any_solo_game_rubric, "scripts/rubrics/any-solo-game.lua");

enum { RUBRIC_BYTES_MAX = 1 << 20 };

bool rubric_find_subject(const char *name, struct subject *subject, struct error *error) {
    const struct game *game = catalog_game(name);
    const struct task *task = catalog_task(name);
    if (game || task) {
        *subject = game ? (struct subject){.name = game->name, .title = game->title, .game = game}
                        : (struct subject){.name = task->name, .title = task->name, .task = task};
        return true;
    }
    struct text known = {0};
    for (size_t i = 0; catalog_games[i]; i++)
        text_printf(&known, "%s%s", i ? ", " : "", catalog_games[i]->name);
    for (size_t i = 0; catalog_tasks[i]; i++)
        text_printf(&known, "%s%s", catalog_tasks[i + 1] ? ", " : " or ", catalog_tasks[i]->name);
    error_set(error, "'%.80s' is not a game or task: choose %s", name, text_string(&known));
    text_free(&known);
    return false;
}

bool rubric_add_default(const struct subject *subject, struct text *out, struct error *error) {
    const struct game *game = subject->game;
    const char *source = game ? game->default_rubric : subject->task->default_rubric;
    if (!source && game)
        source = game->seats == 1 ? any_solo_game_rubric : any_game_rubric;
    if (!source)
        return fail(error, "%s has no default rubric: give one with -r", subject->name);
    text_add(out, source);
    return true;
}

/* Applies the `limits` and `rules` of a rubric or test on top of those that `test` has. */
static bool read_overrides(const struct value *table, struct test *test, struct error *error) {
    const struct value *limits = field_get(table, "limits"), *rules = field_get(table, "rules");
    test->limits.move_steps = field_integer(limits, "steps", test->limits.move_steps);
    test->limits.game_steps = field_integer(limits, "game_steps", test->limits.game_steps);
    test->limits.load_steps = field_integer(limits, "load_steps", test->limits.load_steps);
    test->limits.megabytes = field_integer(limits, "memory", test->limits.megabytes);
    if (!rules)
        return true;
    if (!test->subject->game)
        return fail(error, "a task has no 'rules'");
    /* { max_bet = 5 } becomes "max-bet=5", the syntax of a record's rules. */
    struct text text = {0};
    for (size_t i = 0; i < rules->count; i++) {
        for (const char *at = text_string(&rules->fields[i].key.string); *at; at++)
            text_add_char(&text, *at == '_' ? '-' : *at);
        text_add_char(&text, '=');
        field_add_text(&rules->fields[i].value, &text);
        text_add_char(&text, ' ');
    }
    const bool ok =
        rules_read(test->subject->game->settings, text_string(&text), &test->rules, error);
    text_free(&text);
    return ok;
}

/* Hashes a source file and, recursively, the modules that it requires, so that --resume detects an
 * edit to any of them. `seen` lists the modules already visited, each between newlines. */
static uint64_t hash_source(uint64_t hash, const struct script *script, const struct text *source,
                            struct text *seen) {
    struct text file = {0};
    hash = hash_bytes(hash, text_string(source), source->length);
    for (const char *cursor = text_string(source); requires_next(&cursor, &file);) {
        struct text line = {0}, name = {0}, module = {0};
        struct error ignored;
        text_printf(&line, "\n%s\n", file.bytes);
        if (!strstr(text_string(seen), line.bytes)) {
            text_add(seen, line.bytes);
            if (script_find_module(script, file.bytes, &name, &module, &ignored))
                hash = hash_source(hash, script, &module, seen);
        }
        text_free(&line);
        text_free(&name);
        text_free(&module);
    }
    text_free(&file);
    return hash;
}

/* Reads a script whose path is relative to the rubric, and includes it in the rubric's hash. */
static bool read_script(struct rubric *rubric, const char *name, struct script *script,
                        struct error *error) {
    struct text path = {0}, seen = {0};
    path_add_sibling(&path, rubric->options.path ? rubric->options.path : "", name);
    const bool ok = script_read(script, path.bytes, error);
    if (ok)
        rubric->hash = hash_source(rubric->hash, script, &script->files[0].source, &seen);
    text_free(&path);
    text_free(&seen);
    return ok;
}

static bool read_opponent(struct rubric *rubric, struct test *test, struct error *error) {
    const struct game *game = test->subject->game;
    const char *name = field_string(test->table, "opponent", NULL);
    if (game->seats == 1)
        return !name ||
               fail(error, "%s is played against the house: remove 'opponent'", game->title);
    if (!name)
        return fail(error, "give an 'opponent' to play, moves to 'accept' or a function to 'call'");
    struct script script = {0};
    if (script_is_named(name)) {
        if (read_script(rubric, name, &script, error))
            test->opponent = player_factory_from_script(name, &script);
    } else if (strncasecmp(name, "human", strlen("human")) == 0) {
        return fail(error, "the opponent cannot be a human");
    } else {
        test->opponent = player_factory_open(game, name, error);
    }
    script_free(&script);
    return test->opponent != NULL;
}

/* Runs every trial on the teacher's solution, and stores the return values in test->answers. */
static bool run_reference(struct rubric *rubric, struct test *test, const char *name,
                          struct error *error) {
    struct script script = {0};
    bool ok = read_script(rubric, name, &script, error);
    struct value_field *answers = allocate(test->trial_count, sizeof *answers);
    test->answers = (struct value){.kind = VALUE_TABLE, .fields = answers};
    for (size_t i = 0; ok && i < test->trial_count; i++) {
        struct script_run run = {.script = &script};
        struct script_call call;
        ok = test_call(test, &test->trials[i], &run, &call, error) == END_NORMAL;
        if (ok && call.values[0].kind == VALUE_NIL)
            ok = fail(error, "%s returned nil", test->function);
        answers[i].key = (struct value){.kind = VALUE_NUMBER, .number = (double)i + 1};
        answers[i].value = call.values[0];
        test->answers.count++;
        call.values[0] = (struct value){.kind = VALUE_NIL}; /* moved, so not freed below */
        call_free(&call);
    }
    script_free(&script);
    return ok || fail(error, "the reference: %s", error->cause);
}

/* Gives every trial of a call test its expected value. */
static bool read_answers(struct rubric *rubric, struct test *test, struct error *error) {
    const char *reference = field_string(test->table, "reference", NULL);
    const struct value *answers = field_get(test->table, "answers");
    if (!*test->function || strpbrk(test->function, "() "))
        return fail(error, "'call' takes only the function's name: list the rest in 'arguments'");
    if (reference && answers)
        return fail(error, "give a 'reference' or 'answers', not both");
    if (reference && !run_reference(rubric, test, reference, error))
        return false;
    answers = reference ? &test->answers : answers;
    if (answers && answers->count != test->trial_count)
        return fail(error, "there are %zu 'answers' for %zu calls", answers->count,
                    test->trial_count);
    for (size_t i = 0; i < test->trial_count; i++) {
        if (test->trials[i].expected)
            continue;
        if (!answers)
            return fail(error, "give a value to 'expect', or a 'reference' that computes it");
        test->trials[i].expected = &answers->fields[i].value;
    }
    return true;
}

static bool read_goal(struct test *test, struct error *error) {
    const bool is_match = test->kind == TEST_MATCH;
    const char *const goals[] = {is_match ? "win" : "right", is_match ? "finish" : "best", NULL};
    int choice;
    if (!parse_choice(field_string(test->table, "goal", goals[0]), goals, &choice, error))
        return false;
    if (choice == 1)
        test->goal = is_match ? GOAL_FINISH : GOAL_BEST;
    if (test->goal == GOAL_BEST && !test->subject->task->is_best)
        return fail(error, "%s has no best answer, only correct answers", test->subject->name);
    return true;
}

static bool read_test(struct rubric *rubric, struct test *test, struct error *error) {
    if (!test_classify(test, error))
        return false;
    if (!field_get(test->table, "points"))
        return fail(error, "'points' is required");
    test->points = (int64_t)(field_number(test->table, "points", 0) * 100 + 0.5);
    test->full = field_number(test->table, "full", 1);
    test->hidden = field_boolean(test->table, "hidden");
    test->any_order = field_boolean(test->table, "any_order");
    test->function = field_string(test->table, "call", "");
    if (!read_goal(test, error) || !read_overrides(test->table, test, error))
        return false;
    if (test->kind == TEST_MATCH && !read_opponent(rubric, test, error))
        return false;
    if (!test_add_trials(test, rubric->options.seed, error))
        return false;
    return test->kind != TEST_CALL || read_answers(rubric, test, error);
}

static const char *test_name(const struct value *tests, size_t index) {
    return field_string(&tests->fields[index].value, "name", "");
}

/* Names must be unique, because a test's seeds and its CSV column come from its name. */
static bool check_names(const struct value *tests, struct error *error) {
    for (size_t i = 0; i < tests->count; i++) {
        if (!*skip_space(test_name(tests, i)))
            return fail(error, "test %zu needs a 'name'", i + 1);
        for (size_t j = 0; j < i; j++)
            if (strcasecmp(test_name(tests, j), test_name(tests, i)) == 0)
                return fail(error, "tests %zu and %zu have the same name", j + 1, i + 1);
    }
    return true;
}

/* Finds a test by name, or else by number. Numbers count from 1. */
static bool find_test(const struct value *tests, const char *wanted, uint64_t *number,
                      struct error *error) {
    struct text names = {0};
    for (size_t i = 0; i < tests->count; i++) {
        text_printf(&names, "%s'%s'", i ? ", " : "", test_name(tests, i));
        if (strcasecmp(test_name(tests, i), wanted) == 0)
            *number = i + 1;
    }
    const bool found = *number || parse_number(wanted, 1, tests->count, number, error);
    if (!found)
        error_set(error, "there is no test '%.80s': the tests are %s", wanted, names.bytes);
    text_free(&names);
    return found;
}

static bool read_tests(struct rubric *rubric, const struct test *defaults, struct error *error) {
    const struct value *tests = field_get(&rubric->table, "tests");
    uint64_t only = 0;
    if (!tests || tests->count > RUBRIC_TESTS_MAX)
        return fail(error, "a rubric needs 'tests', a list of 1 to %d tests", RUBRIC_TESTS_MAX);
    if (!check_names(tests, error))
        return false;
    if (rubric->options.only && !find_test(tests, rubric->options.only, &only, error))
        return false;
    rubric->hash = mix64(rubric->hash + only);
    rubric->tests = allocate(tests->count, sizeof *rubric->tests);
    for (size_t i = 0; i < tests->count; i++) {
        if (only && only != i + 1)
            continue;
        struct test *test = &rubric->tests[rubric->test_count++];
        *test = *defaults;
        test->table = &tests->fields[i].value;
        test->name = test_name(tests, i);
        if (!read_test(rubric, test, error))
            return fail(error, "test '%.80s': %s", test->name, error->cause);
    }
    return true;
}

static bool read_rubric(struct rubric *rubric, struct error *error) {
    const struct subject *subject = rubric->options.subject;
    const struct value *table = &rubric->table;
    if (field_get(field_get(table, "tests"), "name"))
        return fail(error, "each test needs its own braces: tests = { { name = ... } }");
    if (!field_check_table(table, IN_RUBRIC, error))
        return false;
    const char *game = field_string(table, "game", subject->name);
    if (strcasecmp(game, subject->name) != 0)
        return fail(error, "this rubric is for %.40s, not %s", game, subject->name);
    rubric->title = field_string(table, "title", subject->title);
    rubric->file = field_string(table, "file", NULL);

    struct text serialized = {0};
    value_pack(table, &serialized);
    rubric->hash = hash_bytes(0, serialized.bytes, serialized.length);
    text_free(&serialized);

    struct test defaults = {.subject = subject,
                            .patience = field_integer(table, "patience", 0),
                            .limits = DEFAULT_LIMITS};
    if (subject->game)
        defaults.rules = rules_default(subject->game->settings);
    return read_overrides(table, &defaults, error) && read_tests(rubric, &defaults, error);
}

bool rubric_load(struct rubric *rubric, const struct rubric_options *options, struct error *error) {
    *rubric = (struct rubric){.options = *options};
    const char *name = options->path ? options->path : "the default rubric";
    struct text source = {0};
    bool ok = options->path ? read_text_file(options->path, RUBRIC_BYTES_MAX, &source, error)
                            : rubric_add_default(options->subject, &source, error);
    ok = ok && evaluate_rubric(name, &source, &rubric->table, error);
    text_free(&source);
    if (ok && read_rubric(rubric, error))
        return true;
    if (ok)
        error_locate(error, name, 0);
    rubric_free(rubric);
    return false;
}

void rubric_free(struct rubric *rubric) {
    for (size_t i = 0; i < rubric->test_count; i++)
        test_free(&rubric->tests[i]);
    free(rubric->tests);
    value_free(&rubric->table);
}
