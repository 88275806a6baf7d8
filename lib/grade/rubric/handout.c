/* The handout is generated from data, so not even a comment can reveal a hidden test. */
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "grade/rubric/rubric.h"

static void add_field(struct text *out, const char *indent, const char *key,
                      const struct value *value) {
    text_printf(out, "%s%s = ", indent, key);
    if (strcmp(key, "cases") == 0 || strcmp(key, "openings") == 0 || strcmp(key, "answers") == 0) {
        text_add(out, "{\n");
        for (size_t i = 0; i < value->count; i++) {
            text_printf(out, "%s  ", indent);
            value_write(&value->fields[i].value, out);
            text_add(out, ",\n");
        }
        text_printf(out, "%s}", indent);
    } else {
        value_write(value, out);
    }
    text_add(out, ",\n");
}

/* The keys that are written separately, or that name the teacher's files. */
static bool is_omitted(const char *key) {
    static const char *const keys[] = {"name",      "tests",     "reference", "check",
                                       "questions", "positions", "files",     "run",
                                       "build",     "with",      "cpu",       "starter"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(key, keys[i]) == 0)
            return true;
    return false;
}

static void add_fields(struct text *out, const char *indent, const struct value *table) {
    for (size_t i = 0; i < table->count; i++) {
        const char *key = text_string(&table->fields[i].key.string);
        if (!is_omitted(key))
            add_field(out, indent, key, &table->fields[i].value);
    }
}

static void add_string(struct text *out, const char *key, const char *string) {
    struct value value = field_make_string(string);
    add_field(out, "  ", key, &value);
    value_free(&value);
}

/* The settings in force, whether they came from the rubric or from the command line. */
static void add_runner(struct text *out, const struct rubric *rubric) {
    const struct runner_settings *runner = &rubric->runner;
    if (!runner->run)
        return;
    if (runner->with) /* students get the files beside the handout */
        add_string(out, "with", rubric->with_name);
    if (runner->build)
        add_string(out, "build", runner->build);
    add_string(out, "run", runner->run);
    text_printf(out, "  cpu = %" PRIu64 ",\n", runner->cpu_seconds);
}

static void add_test(struct text *out, const struct test *test) {
    const char *indent = "      ";
    text_add(out, "    {\n");
    add_field(out, indent, "name", field_get(test->table, "name"));
    add_fields(out, indent, test->table);
    add_fields(out, indent, &test->computed);
    if (test->answers.count)
        add_field(out, indent, "answers", &test->answers);
    /* What the reference computed holds only for these trials. */
    if (field_get(test->table, "reference") && !field_get(test->table, "seed"))
        text_printf(out, "%sseed = \"%" PRIu64 "\",\n", indent, test->seed);
    text_add(out, "    },\n");
}

const struct test *rubric_find_unpinned_test(const struct rubric *rubric) {
    for (const struct test *test = rubric->tests; test < rubric->tests + rubric->test_count;
         test++) {
        if (!field_get(test->table, "answers") || field_get(test->table, "seed"))
            continue;
        for (const struct trial *trial = test->trials; trial < test->trials + test->trial_count;
             trial++)
            if (trial_field(test, trial, "opening") || trial_field(test, trial, "pose"))
                return test;
    }
    return NULL;
}

bool rubric_add_handout(const struct rubric *rubric, struct text *out, struct error *error) {
    size_t visible = 0;
    for (size_t i = 0; i < rubric->test_count; i++)
        visible += !rubric->tests[i].hidden;
    if (!visible)
        return fail(error, "every test is hidden, so there is nothing to hand out");
    text_printf(out, "-- Try your own file with: game-grade %s -r RUBRIC FILE\nreturn {\n",
                rubric->options.subject->name);
    add_fields(out, "  ", &rubric->table);
    add_runner(out, rubric);
    text_add(out, "  tests = {\n");
    for (size_t i = 0; i < rubric->test_count; i++)
        if (!rubric->tests[i].hidden)
            add_test(out, &rubric->tests[i]);
    text_add(out, "  },\n}\n");
    return out->length <= RUBRIC_BYTES_MAX ||
           fail(error,
                "the handout would exceed a rubric's limit of 1 MB: use fewer or smaller cases");
}
