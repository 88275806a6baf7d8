#include "grade/rubric/rubric.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/embed.h"
#include "base/memory.h"
#include "base/parse.h"
#include "games/catalog.h"

EMBED(any_game_rubric, "scripts/rubrics/any-game.lua");
EMBED(any_solo_game_rubric, "scripts/rubrics/any-solo-game.lua");

enum { RUBRIC_TESTS_MAX = 200 };

static const struct field rubric_keys[] = {
    {"game", FIELD_STRING},
    {"title", FIELD_STRING},
    {"file", FIELD_STRING},
    {"patience", FIELD_INTEGER, .max = RUBRIC_TRIALS_MAX},
    {"tests", FIELD_LIST},
    {"rules", FIELD_TABLE},
    {"limits", FIELD_TABLE, .inner = limits_keys},
    {0},
};

bool rubric_find_subject(const char *name, struct subject *subject, struct error *error) {
    const struct game *game = catalog_game(name);
    const struct task *task = catalog_task(name);
    if (game || task) {
        *subject = game ? (struct subject){.name = game->name, .title = game->title, .game = game}
                        : (struct subject){.name = task->name, .title = task->name, .task = task};
        return true;
    }
    struct text known = catalog_names(CATALOG_DUELS | CATALOG_SOLOS | CATALOG_TASKS);
    error_set(error, "'%.80s' is not a game or task: choose one of %s", name, known.bytes);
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
    rubric->tests = allocate(tests->count, sizeof *rubric->tests);
    for (size_t i = 0; i < tests->count; i++) {
        if (only && only != i + 1)
            continue;
        struct test *test = &rubric->tests[rubric->test_count++];
        *test = *defaults;
        test->table = &tests->fields[i].value;
        test->name = test_name(tests, i);
        if (!test_read(test, error))
            return fail(error, "test '%.80s': %s", test->name, error->cause);
        rubric->points += test->points;
        rubric->hash = mix64(rubric->hash + test->hash + i);
    }
    return true;
}

static bool read_rubric(struct rubric *rubric, struct error *error) {
    const struct subject *subject = rubric->options.subject;
    const struct value *table = &rubric->table;
    if (field_get(field_get(table, "tests"), "name"))
        return fail(error, "each test needs its own braces: tests = { { name = ... } }");
    if (!field_check_table(table, (const struct field *[]){rubric_keys}, 1, error))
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
                            .rubric_path = rubric->options.path ? rubric->options.path : "",
                            .seed = rubric->options.seed,
                            .patience = field_integer(table, "patience", 0),
                            .limits = DEFAULT_LIMITS};
    if (test_game(&defaults))
        defaults.rules = rules_default(test_game(&defaults)->settings);
    return test_read_overrides(&defaults, table, error) && read_tests(rubric, &defaults, error);
}

bool rubric_load(struct rubric *rubric, const struct rubric_options *options, struct error *error) {
    *rubric = (struct rubric){.options = *options};
    const char *name = options->path ? options->path : "the default rubric";
    struct text source = {0};
    bool ok = options->path ? read_text_file(options->path, RUBRIC_BYTES_MAX, &source, error)
                            : rubric_add_default(options->subject, &source, error);
    ok = ok && rubric_evaluate(name, &source, &rubric->table, error);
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
