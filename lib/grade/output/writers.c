#include "grade/output/writers.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "core/record/fields.h"
#include "grade/output/feedback.h"
#include "report/table.h"

enum { DETAIL_SHOWN_MAX = 100 };

const char *const grade_formats[] = {"table",  "csv",    "json",    "tap", "gradescope",
                                     "canvas", "moodle", "records", NULL};

static const struct table_column first_columns[] = {{"student"}, {"score", true}, {"max", true},
                                                    {"status"},  {"id"},          {"late"}};

/* A terminal has no room for a column for each test. */
static size_t test_columns(const struct forms *forms) {
    return forms->format == GRADES_CSV ? result_count(forms->heading, "tests") : 0;
}

static void begin_table(struct forms *forms) {
    forms->columns =
        allocate(COUNT_OF(first_columns) + test_columns(forms) + 2, sizeof *forms->columns);
    memcpy(forms->columns, first_columns, sizeof first_columns);
    struct table_column *column = forms->columns + COUNT_OF(first_columns);
    for (size_t i = 0; i < test_columns(forms); i++)
        *column++ = (struct table_column){
            result_string(result_item(forms->heading, "tests", i), "name"), true};
    column->name = "detail";
    forms->table = table_open(forms->format == GRADES_CSV ? TABLE_CSV : TABLE_TEXT, forms->columns,
                              forms->out);
}

static void add_title(struct text *out, const json_t *test) {
    const char *name = result_string(test, "name");
    text_add_printable(out, name, strlen(name), "");
    if (*result_figure(test, "score").text)
        text_printf(out, ": %s of %s", result_figure(test, "score").text,
                    result_figure(test, "max").text);
}

static void add_feedback(struct text *out, const char *indent, const json_t *test) {
    struct text lines = {0};
    feedback_add_test(test, &lines);
    text_add_indented(out, indent, text_string(&lines));
    text_free(&lines);
}

static void add_row(struct forms *forms, const json_t *student) {
    struct table *table = forms->table;
    table_cell(table, "%s", result_string(student, "student"));
    table_cell(table, "%s", result_figure(student, "score").text);
    table_cell(table, "%s", result_figure(student, "max").text);
    table_cell(table, "%s", result_string(student, "status"));
    table_cell(table, "%s", result_string(student, "id"));
    table_cell(table, "%s", result_flag(student, "late") ? "yes" : "no");
    for (size_t i = 0; i < test_columns(forms); i++)
        table_cell(table, "%s", result_figure(result_item(student, "tests", i), "score").text);

    const char *detail = result_string(student, "detail");
    size_t shown = forms->format == GRADES_CSV ? strlen(detail) : strnlen(detail, DETAIL_SHOWN_MAX);
    while ((detail[shown] & 0xC0) == 0x80) /* not in the middle of a character */
        shown++;
    table_cell(table, "%.*s%s", (int)shown, detail, detail[shown] ? "..." : "");

    /* One student alone is trying out a player, and wants to know what to mend. */
    const bool alone = forms->format == GRADES_TABLE && result_number(forms->heading, "size") == 1;
    for (size_t i = 0; alone && i < result_count(student, "tests"); i++) {
        text_add_char(&forms->afterword, '\n');
        add_title(&forms->afterword, result_item(student, "tests", i));
        text_add_char(&forms->afterword, '\n');
        add_feedback(&forms->afterword, "  ", result_item(student, "tests", i));
    }
}

/* In TAP a # would begin a directive, such as the one that excuses a failure. */
static void add_tap_words(struct text *out, const char *words) {
    for (; *words; words++) {
        text_add(out, *words == '#' || *words == '\\' ? "\\" : "");
        text_add_char(out, *words);
    }
}

static void add_tap(const struct forms *forms, const json_t *student, struct text *out) {
    const size_t count = result_count(forms->heading, "tests");
    for (size_t i = 0; i < count; i++) {
        const json_t *test = result_item(student, "tests", i);
        const bool passed = result_is(test, "status", "ok") &&
                            result_number(test, "score") >= result_number(test, "max");
        struct text title = {0}, line = {0};
        text_printf(&title, "%s%s%s: ", result_string(student, "student"),
                    *result_string(student, "id") ? " " : "", result_string(student, "id"));
        add_title(&title, test);
        if (!result_is(test, "status", "ok"))
            text_printf(&title, ", %s", result_string(test, "status"));
        text_add_printable(&line, title.bytes, title.length, "");
        text_printf(out, "%s %zu - ", passed ? "ok" : "not ok", forms->written * count + i + 1);
        add_tap_words(out, line.bytes);
        text_add_char(out, '\n');
        if (!passed)
            add_feedback(out, "# ", test);
        text_free(&title);
        text_free(&line);
    }
}

static json_t *gradescope_test(const json_t *test, size_t index) {
    struct text feedback = {0};
    feedback_add_test(test, &feedback);
    json_t *result = json_pack(
        "{sssosO?sO?ssssss}", "name", result_string(test, "name"), "number",
        json_sprintf("%zu", index + 1), "score", json_object_get(test, "score"), "max_score",
        json_object_get(test, "max"), "output", feedback.bytes, "output_format", "text",
        "visibility", result_flag(test, "hidden") ? "after_published" : "visible");
    text_free(&feedback);
    return result;
}

/* With no score at all, Gradescope reports a failure of the autograder: which is what it was. */
static void add_gradescope(const json_t *student, struct text *out) {
    const char *detail = result_string(student, "detail");
    json_t *results = json_pack(
        "{sossssssss}", "output",
        json_sprintf("%s%s%s", result_string(student, "status"), *detail ? ": " : "", detail),
        "output_format", "text", "test_output_format", "text", "test_name_format", "text",
        "stdout_visibility", "hidden");
    if (!result_is(student, "status", "ungraded")) {
        json_t *tests = json_array();
        for (size_t i = 0; i < result_count(student, "tests"); i++)
            json_array_append_new(tests, gradescope_test(result_item(student, "tests", i), i));
        json_object_set(results, "score", json_object_get(student, "score"));
        json_object_set_new(results, "tests", tests);
    }
    result_add_json(results, out);
    text_add_char(out, '\n');
    json_decref(results);
}

/* Each record says whose it is, in keys that readers keep. */
static void add_records(const json_t *student, struct text *out) {
    for (size_t i = 0; i < result_count(student, "tests"); i++) {
        const json_t *test = result_item(student, "tests", i);
        for (size_t j = 0; j < result_count(test, "trials"); j++) {
            const char *record = result_string(result_item(test, "trials", j), "record");
            if (!*record)
                continue;
            text_add_printable(out, record, strlen(record) - 1, "\n\t");
            fields_add_line(out, "student", result_string(student, "student"));
            fields_add_line(out, "test", result_string(test, "name"));
            text_add_char(out, '\n');
        }
    }
}

void forms_begin(struct forms *forms) {
    struct text out = {0};
    if (forms->format == GRADES_TABLE || forms->format == GRADES_CSV)
        begin_table(forms);
    if (forms->format == GRADES_TAP)
        text_printf(&out, "TAP version 13\n1..%zu\n",
                    forms->count * result_count(forms->heading, "tests"));
    if (forms->format == GRADES_JSON) { /* the heading, left open for the students to stream into */
        result_add_json(forms->heading, &out);
        text_cut(&out, out.length - 1);
        text_add(&out, ", \"students\": [");
    }
    text_write(&out, forms->out);
    text_free(&out);
}

void forms_add(struct forms *forms, const json_t *student) {
    struct text out = {0};
    switch (forms->format) {
    case GRADES_TABLE:
    case GRADES_CSV:
        add_row(forms, student);
        break;
    case GRADES_JSON:
        text_add(&out, forms->written ? ",\n" : "\n");
        result_add_json(student, &out);
        break;
    case GRADES_TAP:
        add_tap(forms, student, &out);
        break;
    case GRADES_GRADESCOPE:
        add_gradescope(student, &out);
        break;
    case GRADES_CANVAS:
    case GRADES_MOODLE:
        gradebook_add(forms->gradebook, student);
        break;
    case GRADES_RECORDS:
        add_records(student, &out);
        break;
    }
    forms->written++;
    text_write(&out, forms->out);
    text_free(&out);
}

void forms_end(struct forms *forms) {
    if (forms->table)
        table_close(forms->table);
    if (forms->format == GRADES_JSON)
        text_add(&forms->afterword, "\n]}\n");
    if (forms->gradebook)
        gradebook_write(forms->gradebook, &forms->afterword);
    text_write(&forms->afterword, forms->out);
    text_free(&forms->afterword);
    free(forms->columns);
}
