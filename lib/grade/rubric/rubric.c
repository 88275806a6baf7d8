#include "grade/rubric/rubric.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/embed.h"
#include "base/memory.h"
#include "base/parse.h"
#include "games/catalog.h"
#include "grade/intake/paths.h"

EMBED(any_game_rubric, "scripts/rubrics/any-game.lua");
EMBED(any_solo_game_rubric, "scripts/rubrics/any-solo-game.lua");

enum { RUBRIC_TESTS_MAX = 200 };

static const struct field rubric_keys[] = {
    {"game", FIELD_STRING},
    {"title", FIELD_STRING},
    {"file", FIELD_STRING},
    {"handout", FIELD_STRING},
    {"starter", FIELD_STRING},
    {"patience", FIELD_INTEGER, .max = RUBRIC_TRIALS_MAX},
    {"run", FIELD_STRING},
    {"build", FIELD_STRING},
    {"with", FIELD_STRING},
    {"cpu", FIELD_INTEGER, .min = 1, .max = RUNNER_CPU_SECONDS_MAX},
    {"tests", FIELD_LIST},
    {"withhold", FIELD_LIST},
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
    *subject = (struct subject){.name = "program", .title = "Program"};
    if (strcasecmp(name, subject->name) == 0)
        return true;
    struct text known = catalog_names(CATALOG_DUELS | CATALOG_SOLOS | CATALOG_TASKS);
    error_set(error, "'%.80s' is not a game or task: choose one of %s program", name, known.bytes);
    text_free(&known);
    return false;
}

const char *rubric_default(const struct subject *subject, bool for_programs) {
    const struct game *game = subject->game;
    const struct task *task = subject->task;
    if (task)
        return for_programs && task->program_rubric ? task->program_rubric : task->default_rubric;
    if (game && !game->default_rubric)
        return game->seats == 1 ? any_solo_game_rubric : any_game_rubric;
    return game ? game->default_rubric : NULL;
}

/* A -rules program needs milliseconds, so a hang is detected sooner. */
static uint64_t default_cpu_seconds(const struct subject *subject) {
    return subject->task && subject->task->game ? 5 : 10;
}

static bool read_runner(struct rubric *rubric, struct error *error) {
    const struct value *table = &rubric->table;
    struct runner_settings *runner = &rubric->runner;
    *runner = rubric->options.runner;
    if (!runner->run)
        runner->run = field_string(table, "run", NULL);
    if (!runner->build)
        runner->build = field_string(table, "build", NULL);
    if (runner->build && !*runner->build)
        runner->build = NULL;
    if (!runner->cpu_seconds)
        runner->cpu_seconds =
            field_integer(table, "cpu", default_cpu_seconds(rubric->options.subject));
    if (!runner->with && field_get(table, "with")) {
        path_add_sibling(&rubric->with_path, rubric->options.path, field_string(table, "with", ""));
        runner->with = text_string(&rubric->with_path);
    }
    if (!runner->run && (runner->build || runner->with))
        return fail(error, "--%s needs --run", runner->build ? "build" : "with");
    if (!runner->with)
        return true;
    char *path = duplicate_string(runner->with);
    rubric->with_name = duplicate_string(basename(path));
    free(path);
    return runner_read_files(runner->with, NULL, &runner->teacher_files, &rubric->hash, error);
}

static void set_player_pattern(struct rubric *rubric) {
    struct text *pattern = &rubric->player_pattern;
    text_add(pattern, rubric->file ? rubric->file : "");
    if (rubric->runner.run && ends_with(text_string(pattern), ".lua")) {
        text_truncate(pattern, pattern->length - strlen("lua"));
        text_add_char(pattern, '*');
    }
}

static bool read_starter(struct rubric *rubric, struct error *error) {
    const char *name = field_string(&rubric->table, "starter", NULL);
    if (!name)
        return true;
    struct text path = {0};
    path_add_sibling(&path, rubric->options.path, name);
    const bool ok = runner_read_files(text_string(&path), rubric->player_pattern.bytes,
                                      &rubric->starter, &rubric->hash, error);
    text_free(&path);
    if (!ok)
        return fail(error, "'starter': %s", error->cause);
    return rubric->starter.has_player || rubric->runner.run ||
           fail(error, "'starter' has several files: name its player as 'file'");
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

    if (!read_runner(rubric, error))
        return false;
    set_player_pattern(rubric);
    if (!read_starter(rubric, error))
        return false;

    struct test defaults = {.subject = subject,
                            .player_pattern = rubric->file,
                            .runner = &rubric->runner,
                            .rubric_path = rubric->options.path ? rubric->options.path : "",
                            .seed = rubric->options.seed,
                            .patience = field_integer(table, "patience", 0),
                            .limits = DEFAULT_LIMITS};
    defaults.rules = rules_default(test_settings(&defaults));
    return test_read_overrides(&defaults, table, error) && read_tests(rubric, &defaults, error);
}

bool rubric_load(struct rubric *rubric, const struct rubric_options *options, struct error *error) {
    *rubric = (struct rubric){.options = *options};
    const char *name = options->path ? options->path : "the default rubric";
    struct text source = {0};
    const char *default_source = rubric_default(options->subject, options->runner.run);
    if (!options->path && !default_source)
        return fail(error, "%s has no default rubric: give one with -r", options->subject->name);
    text_add(&source, options->path ? "" : default_source);
    bool ok = !options->path || read_text_file(options->path, RUBRIC_BYTES_MAX, &source, error);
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
    submission_free(&rubric->runner.teacher_files);
    submission_free(&rubric->starter);
    text_free(&rubric->with_path);
    free(rubric->with_name);
    text_free(&rubric->player_pattern);
    value_free(&rubric->table);
}
