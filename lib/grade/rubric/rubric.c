#include "grade/rubric/rubric.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/reader.h"
#include "games/catalog.h"
#include "grade/intake/paths.h"
#include "grade/intake/requires.h"
#include "grade/rubric/evaluate.h"
#include "grade/rubric/rubric_fields.h"
#include "grade/rubric/test_cases.h"
#include "players/factory.h"

enum { RUBRIC_BYTES_MAX = 1 << 20, MEGABYTES_MAX = 256 };
#define STEPS_MAX UINT64_C(1000000000000)

static const char *const rubric_keys[] = {"game",   "title",    "file",  "rules",
                                          "limits", "patience", "tests", NULL};
static const char *const limit_keys[] = {"steps", "game_steps", "load_steps", "memory", NULL};

bool subject_find(const char *name, struct subject *subject, struct error *error) {
    const struct game *game = catalog_game(name);
    const struct task *task = catalog_task(name);
    if (game || task) {
        *subject = game ? (struct subject){game->name, game->title, game}
                        : (struct subject){task->name, task->name, NULL, task};
        return true;
    }
    struct text known = {0};
    for (size_t i = 0; catalog_games[i]; i++)
        text_printf(&known, "%s%s", i ? ", " : "", catalog_games[i]->name);
    for (size_t i = 0; catalog_tasks[i]; i++)
        text_printf(&known, "%s%s", catalog_tasks[i + 1] ? ", " : " or ", catalog_tasks[i]->name);
    error_set(error, "'%.80s' is no game or task: choose %s", name, text_string(&known));
    text_free(&known);
    return false;
}

static bool read_limits(const struct value *owner, struct limits *limits, struct error *error) {
    const struct value *table = NULL;
    return key_table(owner, "limits", &table, error) &&
           keys_check(table, (const char *const *const[]){limit_keys, NULL}, error) &&
           key_number(table, "steps", 1, STEPS_MAX, &limits->move_steps, error) &&
           key_number(table, "game_steps", 0, STEPS_MAX, &limits->game_steps, error) &&
           key_number(table, "load_steps", 0, STEPS_MAX, &limits->load_steps, error) &&
           key_number(table, "memory", 1, MEGABYTES_MAX, &limits->megabytes, error);
}

/* Turns { max_bet = 5 } into "max-bet=5", which is how records and their reader spell rules. */
static bool read_rules(const struct game *game, const struct value *owner, struct rules *rules,
                       struct error *error) {
    const struct value *table = NULL;
    if (!key_table(owner, "rules", &table, error))
        return false;
    if (!table)
        return true;
    if (!game)
        return fail(error, "a task has no 'rules'");
    struct text words = {0};
    for (size_t i = 0; i < table->count; i++) {
        for (const char *at = text_string(&table->fields[i].key.string); *at; at++)
            text_add_char(&words, *at == '_' ? '-' : *at);
        text_add_char(&words, '=');
        value_add_plainly(&table->fields[i].value, &words);
        text_add_char(&words, ' ');
    }
    const bool good = rules_read(game->settings, text_string(&words), rules, error);
    text_free(&words);
    return good;
}

/* Covers the files that it requires too, so that --resume notices an edit to any of them. `seen`
 * lists those so far, each between newlines. */
static uint64_t hash_source(uint64_t hash, const struct script *script, const struct text *source,
                            struct text *seen) {
    struct text file = {0};
    hash = hash_bytes(hash, text_string(source), source->length);
    for (const char *cursor = text_string(source); requires_next(&cursor, &file);) {
        struct text line = {0}, name = {0}, module = {0};
        struct error unused;
        text_printf(&line, "\n%s\n", file.bytes);
        if (!strstr(text_string(seen), line.bytes)) {
            text_add(seen, line.bytes);
            if (script_find_module(script, file.bytes, &name, &module, &unused))
                hash = hash_source(hash, script, &module, seen);
        }
        text_free(&line);
        text_free(&name);
        text_free(&module);
    }
    text_free(&file);
    return hash;
}

bool rubric_read_script(struct rubric *rubric, const char *path, struct script *script,
                        struct error *error) {
    struct text beside = {0}, seen = {0};
    path_add_beside(&beside, rubric->path ? rubric->path : "", path);
    const bool good = script_read(script, beside.bytes, error);
    if (good)
        rubric->hash = hash_source(rubric->hash, script, &script->files[0].source, &seen);
    text_free(&beside);
    text_free(&seen);
    return good;
}

static bool read_opponent(struct rubric *rubric, struct test *test, struct error *error) {
    const char *name = NULL;
    if (!key_string(test->table, "opponent", &name, error))
        return false;
    if (rubric->subject.game->seats == 1)
        return !name || fail(error, "%s is played against the house, with no 'opponent'",
                             rubric->subject.title);
    if (!name)
        return fail(error,
                    "it needs an 'opponent' to play, moves to 'accept' or a function to 'call'");
    if (strncasecmp(name, "human", strlen("human")) == 0 && !script_is_named(name))
        return fail(error, "a person cannot be the opponent");
    if (!script_is_named(name))
        return (test->opponent = player_factory_open(rubric->subject.game, name, error));
    struct script script = {0};
    if (!rubric_read_script(rubric, name, &script, error))
        return false;
    test->opponent = player_factory_from_script(name, &script);
    script_free(&script);
    return true;
}

static enum test_kind kind_of(const struct rubric *rubric, const struct value *table) {
    if (key_get(table, "call"))
        return TEST_CALL;
    if (rubric->subject.task)
        return TEST_TASK;
    return key_get(table, "accept") || key_get(table, "position") || key_get(table, "cases")
               ? TEST_POSITION
               : TEST_MATCH;
}

static bool read_goal(struct test *test, struct error *error) {
    const bool is_match = test->kind == TEST_MATCH;
    const char *const goals[] = {is_match ? "win" : "right", is_match ? "finish" : "best", NULL};
    const char *goal = goals[0];
    int choice;
    if (!key_string(test->table, "goal", &goal, error) ||
        !parse_choice(goal, goals, &choice, error))
        return false;
    test->goal = choice == 0 ? GOAL_USUAL : is_match ? GOAL_FINISH : GOAL_BEST;
    return true;
}

static bool read_test(struct rubric *rubric, struct test *test, struct error *error) {
    const struct value *table = test->table;
    const struct game *game = rubric->subject.game;
    double points = 0;
    test->kind = kind_of(rubric, table);
    test->full = 1;
    test->limits = DEFAULT_LIMITS;
    if (game)
        test->rules = rules_default(game->settings);
    if (!plan_check_keys(&rubric->subject, test, error))
        return false;
    if (!key_get(table, "points"))
        return fail(error, "it needs 'points'");
    const bool good =
        key_decimal(table, "points", 0, 1e6, &points, error) &&
        key_decimal(table, "full", 0.01, 1, &test->full, error) &&
        key_number(&rubric->table, "patience", 0, TRIALS_MAX, &test->patience, error) &&
        key_flag(table, "hidden", &test->hidden, error) && read_goal(test, error) &&
        read_limits(&rubric->table, &test->limits, error) &&
        read_limits(table, &test->limits, error) &&
        read_rules(game, &rubric->table, &test->rules, error) &&
        read_rules(game, table, &test->rules, error);
    test->points = (int64_t)(points * 100 + 0.5);
    return good && (!game || test->kind != TEST_MATCH || read_opponent(rubric, test, error)) &&
           plan_trials(rubric, test, error);
}

/* Each test has a name of its own, as its seeds and its column come from that. */
static bool read_name(const struct value *list, size_t index, const char **name,
                      struct error *error) {
    const struct value *table = &list->fields[index].value;
    *name = "";
    if (table->kind != VALUE_TABLE || !key_string(table, "name", name, error) ||
        !*skip_space(*name))
        return fail(error, "test %zu needs a 'name'", index + 1);
    for (size_t i = 0; i < index; i++)
        if (strcasecmp(text_string(&key_get(&list->fields[i].value, "name")->string), *name) == 0)
            return fail(error, "tests %zu and %zu have the same name", i + 1, index + 1);
    return true;
}

/* A test's name comes first, and its number serves if no test is called that. */
static bool find_only(const struct value *list, const char *only, uint64_t *number,
                      struct error *error) {
    struct text names = {0};
    for (size_t i = 0; i < list->count; i++) {
        const char *name;
        if (!read_name(list, i, &name, error)) {
            text_free(&names);
            return false;
        }
        text_printf(&names, "%s'%s'", i ? ", " : "", name);
        if (only && strcasecmp(name, only) == 0)
            *number = i + 1;
    }
    const bool good =
        !only || *number || parse_number(only, 1, list->count, number, error) ||
        fail(error, "there is no test '%.80s': the tests are %s", only, text_string(&names));
    text_free(&names);
    return good;
}

static bool read_tests(struct rubric *rubric, const char *only, struct error *error) {
    const struct value *list = NULL;
    uint64_t chosen = 0;
    if (key_get(key_get(&rubric->table, "tests"), "name"))
        return fail(error, "each test has braces of its own: tests = { { name = ... } }");
    if (!key_list(&rubric->table, "tests", &list, error))
        return false;
    if (!list || list->count > TESTS_MAX)
        return fail(error, "a rubric needs 'tests', a list of 1 to %d of them", TESTS_MAX);
    if (!find_only(list, only, &chosen, error))
        return false;
    rubric->hash = mix64(rubric->hash + chosen);
    rubric->tests = allocate(list->count, sizeof *rubric->tests);
    for (size_t i = 0; i < list->count; i++) {
        if (chosen && chosen != i + 1)
            continue;
        struct test *test = &rubric->tests[rubric->test_count++];
        test->table = &list->fields[i].value;
        test->name = text_string(&key_get(test->table, "name")->string);
        if (!read_test(rubric, test, error))
            return fail(error, "test '%.80s': %s", test->name, error->cause);
    }
    return true;
}

static bool read_rubric(struct rubric *rubric, const char *only, struct error *error) {
    const char *game = rubric->subject.name;
    struct limits limits;
    struct rules rules = {0};
    rubric->title = rubric->subject.title;
    if (!keys_check(&rubric->table, (const char *const *const[]){rubric_keys, NULL}, error) ||
        !key_string(&rubric->table, "game", &game, error))
        return false;
    if (strcasecmp(game, rubric->subject.name) != 0)
        return fail(error, "this rubric is for %.40s, not %s", game, rubric->subject.name);
    struct text canonical = {0};
    value_pack(&rubric->table, &canonical);
    rubric->hash = hash_bytes(0, canonical.bytes, canonical.length);
    text_free(&canonical);
    return key_string(&rubric->table, "title", &rubric->title, error) &&
           key_string(&rubric->table, "file", &rubric->file, error) &&
           read_limits(&rubric->table, &limits, error) &&
           read_rules(rubric->subject.game, &rubric->table, &rules, error) &&
           read_tests(rubric, only, error);
}

bool rubric_load(struct rubric *rubric, const struct subject *subject,
                 const struct rubric_choice *choice, struct error *error) {
    *rubric = (struct rubric){*subject, choice->path, choice->seed};
    const char *name = choice->path ? choice->path : "the default rubric";
    struct text source = {0};
    bool good = (choice->path ? read_text_file(choice->path, RUBRIC_BYTES_MAX, &source, error)
                              : rubric_add_default(subject, &source, error)) &&
                evaluate(name, &source, &rubric->table, error);
    if (good && !(good = read_rubric(rubric, choice->only, error)))
        error_locate(error, name, 0);
    text_free(&source);
    if (!good)
        rubric_free(rubric);
    return good;
}

void rubric_free(struct rubric *rubric) {
    for (size_t i = 0; i < rubric->test_count; i++) {
        player_factory_free(rubric->tests[i].opponent);
        plan_free(&rubric->tests[i]);
    }
    free(rubric->tests);
    value_free(&rubric->table);
    *rubric = (struct rubric){0};
}
