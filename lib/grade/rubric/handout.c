/* The handout is generated from data, so not even a comment can reveal a hidden test. */
#include <string.h>

#include "base/memory.h"
#include "grade/rubric/rubric.h"
#include "grade/rubric/rubric_fields.h"

static void add_field(struct text *out, const char *indent, const char *key,
                      const struct value *value) {
    if (!value)
        return;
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

static void add_test(struct text *out, const struct test *test) {
    const char *indent = "      ";
    text_add(out, "    {\n");
    add_field(out, indent, "name", field_get(test->table, "name"));
    for (size_t i = 0; i < test->table->count; i++) {
        const char *key = text_string(&test->table->fields[i].key.string);
        if (strcmp(key, "reference") == 0)
            add_field(out, indent, "answers", &test->answers);
        else if (strcmp(key, "name") != 0)
            add_field(out, indent, key, &test->table->fields[i].value);
    }
    text_add(out, "    },\n");
}

bool rubric_add_handout(const struct rubric *rubric, struct text *out, struct error *error) {
    static const char *const keys[] = {"game", "title", "file", "rules", "limits", "patience"};
    size_t visible = 0;
    for (size_t i = 0; i < rubric->test_count; i++)
        visible += !rubric->tests[i].hidden;
    if (!visible)
        return fail(error, "every test is hidden, so there is nothing to hand out");
    text_printf(out, "-- Try your own file with: game-grade %s -r RUBRIC FILE\nreturn {\n",
                rubric->options.subject->name);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        add_field(out, "  ", keys[i], field_get(&rubric->table, keys[i]));
    text_add(out, "  tests = {\n");
    for (size_t i = 0; i < rubric->test_count; i++)
        if (!rubric->tests[i].hidden)
            add_test(out, &rubric->tests[i]);
    text_add(out, "  },\n}\n");
    return true;
}
