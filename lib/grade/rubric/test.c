#include "grade/rubric/test.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/reader.h"
#include "grade/intake/outline.h"
#include "grade/intake/paths.h"

/* The first kind that claims a test gets it, and the last claims every test. */
static const struct test_kind *const kinds[] = {&call_test,     &output_test,   &rules_test,
                                                &question_test, &position_test, &match_test};

static const struct field test_keys[] = {
    {"name", FIELD_STRING},
    {"points", FIELD_NUMBER, .max = 1e6, .is_required = true},
    {"hidden", FIELD_BOOLEAN},
    {"full", FIELD_NUMBER, .min = 0.01, .max = 1},
    {"floor", FIELD_NUMBER, .max = 1},
    {"all_or_nothing", FIELD_BOOLEAN},
    {"seed"},
    {"withhold", FIELD_LIST},
    {"rules", FIELD_TABLE},
    {"limits", FIELD_TABLE, .inner = limits_keys},
    {0},
};
static const struct field hint_keys[] = {{"hint", FIELD_STRING}, {0}};
static const struct field cases_keys[] = {{"cases", FIELD_LIST}, {0}};
static const struct field count_keys[] = {
    {"count", FIELD_INTEGER, .min = 1, .max = RUBRIC_TRIALS_MAX}, {0}};
static const struct field game_start_keys[] = {{"position"}, {OPENING_KEY}, {0}};
static const struct field task_start_keys[] = {{"question"}, {"pose"}, {0}};
static const struct field game_file_keys[] = {{"positions"}, {0}};
static const struct field task_file_keys[] = {{"questions"}, {0}};

static bool has_start(const struct test *test) {
    const struct subject *subject = test->subject;
    return test->kind->has_start && (subject->game || (subject->task && subject->task->read));
}

/* A case's keys may also appear in its test, as defaults. */
static bool check_keys(const struct test *test, const struct value *table, struct error *error) {
    const struct test_kind *kind = test->kind;
    const struct field *start_keys = test->subject->game ? game_start_keys : task_start_keys;
    const struct field *file_keys = test->subject->game ? game_file_keys : task_file_keys;
    const bool is_test = table == test->table, has_cases = kind->case_keys != NULL;
    const struct field *const lists[] = {is_test ? test_keys : NULL,
                                         hint_keys,
                                         is_test ? kind->keys : NULL,
                                         is_test && has_cases ? cases_keys : NULL,
                                         kind->case_keys,
                                         has_cases ? count_keys : NULL,
                                         has_start(test) ? start_keys : NULL,
                                         is_test && has_start(test) ? file_keys : NULL};
    return field_check_table(table, lists, COUNT_OF(lists), error);
}

const struct setting *test_settings(const struct test *test) {
    const struct game *game = test_game(test);
    if (!game)
        return NULL;
    return test->subject->task ? rulebook_settings(game) : game->settings;
}

const struct game *test_game(const struct test *test) {
    return test->subject->task ? test->subject->task->game : test->subject->game;
}

const struct value *test_field(const struct test *test, const char *key) {
    const struct value *computed = field_get(&test->computed, key);
    return computed ? computed : field_get(test->table, key);
}

static bool read_withheld(struct test *test, const struct value *methods, struct error *error) {
    for (size_t i = 0; methods && i < methods->count; i++)
        if (!methods->fields[i].value.string.length)
            return fail(error, "'withhold' must be a list of the names of methods, in quotes");
    if (methods)
        test->withheld = methods;
    return true;
}

bool test_read_overrides(struct test *test, const struct value *table, struct error *error) {
    const struct value *limits = field_get(table, "limits"), *rules = field_get(table, "rules");
    test->limits.move_steps = field_integer(limits, "steps", test->limits.move_steps);
    test->limits.game_steps = field_integer(limits, "game_steps", test->limits.game_steps);
    test->limits.load_steps = field_integer(limits, "load_steps", test->limits.load_steps);
    test->limits.megabytes = field_integer(limits, "memory", test->limits.megabytes);
    if (!read_withheld(test, field_get(table, "withhold"), error))
        return false;
    if (!rules)
        return true;
    const struct game *game = test_game(test);
    if (!game)
        return fail(error, "%s has no 'rules'", test->subject->name);
    /* { max_bet = 5 } becomes "max-bet=5", the syntax of a record's rules. */
    struct text text = {0};
    for (size_t i = 0; i < rules->count; i++) {
        for (const char *at = text_string(&rules->fields[i].key.string); *at; at++)
            text_add_char(&text, *at == '_' ? '-' : *at);
        text_add_char(&text, '=');
        field_add_text(&rules->fields[i].value, &text);
        text_add_char(&text, ' ');
    }
    const bool ok = rules_read(test_settings(test), text_string(&text), &test->rules, error);
    text_free(&text);
    return ok;
}

/* Hashes a source file and, recursively, the modules that it requires, so that --resume detects an
 * edit to any of them. `seen` is the set of the modules already visited. */
static uint64_t hash_source(uint64_t hash, const struct script *script, const struct text *source,
                            json_t *seen) {
    double spare_seconds = OUTLINE_SPARE_SECONDS;
    struct outline outline = outline_read(text_string(source), source->length, &spare_seconds);
    const char *path;
    json_t *is_literal;
    hash = hash_bytes(hash, text_string(source), source->length);
    json_object_foreach(outline.modules, path, is_literal) {
        struct text name = {0}, module = {0};
        struct error ignored;
        const bool is_new = !json_object_get(seen, path);
        json_object_set_nocheck(seen, path, is_literal);
        if (is_new && script_find_module(script, path, &name, &module, &ignored))
            hash = hash_source(hash, script, &module, seen);
        text_free(&name);
        text_free(&module);
    }
    outline_free(&outline);
    return hash;
}

bool test_read_script(struct test *test, const char *name, struct script *script,
                      struct error *error) {
    struct text path = {0};
    json_t *seen = json_object();
    path_add_sibling(&path, test->rubric_path, name);
    const bool ok = script_read(script, path.bytes, error);
    if (ok)
        test->hash = hash_source(test->hash, script, &script->files[0].source, seen);
    text_free(&path);
    json_decref(seen);
    return ok;
}

bool test_read_file(struct test *test, const char *name, struct text *out, struct error *error) {
    struct text path = {0};
    path_add_sibling(&path, test->rubric_path, name);
    const bool ok = read_text_file(text_string(&path), RUBRIC_BYTES_MAX, out, error);
    test->hash = hash_bytes(test->hash, text_string(out), out->length);
    text_free(&path);
    return ok;
}

struct trial *test_add_trial(struct test *test, uint64_t seed_index) {
    test->trials =
        reserve(test->trials, &test->trial_capacity, test->trial_count + 1, sizeof *test->trials);
    struct trial *trial = &test->trials[test->trial_count++];
    *trial = (struct trial){.seed = rng_item_seed(test->seed, seed_index + 1)};
    return trial;
}

static bool add_case(struct test *test, const struct value *table, struct error *error) {
    if (table->kind != VALUE_TABLE)
        return fail(error, "a case must be a table in braces");
    if (!check_keys(test, table, error))
        return false;
    const uint64_t count = field_integer(table, "count", field_integer(test->table, "count", 1));
    if (test->trial_count + count > RUBRIC_TRIALS_MAX)
        return fail(error, "a test may have at most %d trials", RUBRIC_TRIALS_MAX);
    for (uint64_t i = 0; i < count; i++) {
        struct trial *trial = test_add_trial(test, test->trial_count);
        trial->table = table;
        if (has_start(test) && !start_choose(test, trial, error))
            return false;
        if (!test->kind->read_case(test, trial, error))
            return false;
    }
    return true;
}

static bool add_cases(struct test *test, struct error *error) {
    if (!test_read_case_files(test, error))
        return false;
    const struct value *cases = test_field(test, "cases");
    if (!cases)
        return add_case(test, test->table, error);
    for (size_t i = 0; i < cases->count; i++)
        if (!add_case(test, &cases->fields[i].value, error))
            return fail(error, "case %zu: %s", i + 1, error->cause);
    return true;
}

static bool read_scale(struct test *test, struct error *error) {
    test->points = (int64_t)(field_number(test->table, "points", 0) * 100 + 0.5);
    test->floor = field_number(test->table, "floor", 0);
    test->full = field_number(test->table, "full", 1);
    test->all_or_nothing = field_boolean(test->table, "all_or_nothing");
    if (test->all_or_nothing && test->floor > 0)
        return fail(error, "give 'floor' or 'all_or_nothing', not both");
    return test->floor < test->full || fail(error, "'floor' must be less than 'full'");
}

/* Seeds depend on the test's name, not its index, so --only and --handout keep them. */
static bool read_seed(struct test *test, struct error *error) {
    const struct value *seed = field_get(test->table, "seed");
    test->seed = hash_bytes(test->seed, test->name, strlen(test->name));
    if (!seed)
        return true;
    struct text text = {0};
    field_add_text(seed, &text);
    const bool ok = parse_number(text_string(&text), 0, UINT64_MAX, &test->seed, error);
    text_free(&text);
    return ok || fail(error, "'seed': %s", error->cause);
}

bool test_read(struct test *test, struct error *error) {
    const struct test_kind *const *kind = kinds;
    while ((*kind)->claims && !(*kind)->claims(test))
        kind++;
    test->kind = *kind;
    if (test->kind->needs_lua && test->runner->run)
        return fail(error, "it calls a Lua function, so --run cannot grade it");
    if (!check_keys(test, test->table, error) || !test_read_overrides(test, test->table, error))
        return false;
    test->hidden = field_boolean(test->table, "hidden");
    if (!read_scale(test, error) || !read_seed(test, error))
        return false;
    if (test->kind->case_keys && !add_cases(test, error))
        return false;
    return !test->kind->read || test->kind->read(test, error);
}

void test_free(struct test *test) {
    for (size_t i = 0; i < test->trial_count; i++) {
        free(test->trials[i].start);
        free(test->trials[i].accepted);
        if (test->trials[i].rule_case)
            rule_case_free(test->trials[i].rule_case);
        free(test->trials[i].rule_case);
        text_free(&test->trials[i].question);
    }
    free(test->trials);
    value_free(&test->answers);
    value_free(&test->computed);
    script_free(&test->check);
    player_factory_free(test->opponent);
}
