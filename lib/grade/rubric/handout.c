/* The handout is generated from data, so not even a comment can reveal a hidden test. */
#include <string.h>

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

/* Adds every field but the name and the tests. `answers` replace the reference. */
static void add_fields(struct text *out, const char *indent, const struct value *table,
                       const struct value *answers) {
    for (size_t i = 0; i < table->count; i++) {
        const char *key = text_string(&table->fields[i].key.string);
        if (answers && strcmp(key, "reference") == 0)
            add_field(out, indent, "answers", answers);
        else if (strcmp(key, "name") != 0 && strcmp(key, "tests") != 0)
            add_field(out, indent, key, &table->fields[i].value);
    }
}

bool rubric_add_handout(const struct rubric *rubric, struct text *out, struct error *error) {
    size_t visible = 0;
    for (size_t i = 0; i < rubric->test_count; i++)
        visible += !rubric->tests[i].hidden;
    if (!visible)
        return fail(error, "every test is hidden, so there is nothing to hand out");
    text_printf(out, "-- Try your own file with: game-grade %s -r RUBRIC FILE\nreturn {\n",
                rubric->options.subject->name);
    add_fields(out, "  ", &rubric->table, NULL);
    text_add(out, "  tests = {\n");
    for (const struct test *test = rubric->tests; test < rubric->tests + rubric->test_count;
         test++) {
        if (test->hidden)
            continue;
        text_add(out, "    {\n");
        add_field(out, "      ", "name", field_get(test->table, "name"));
        add_fields(out, "      ", test->table, &test->answers);
        text_add(out, "    },\n");
    }
    text_add(out, "  },\n}\n");
    return true;
}
