#include "grade/output/writers.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/unicode.h"
#include "core/record/fields.h"
#include "grade/output/feedback.h"
#include "report/table.h"

enum { DETAIL_SHOWN_MAX = 100 };

const char *const grade_formats[] = {"table",  "csv",    "json",   "tap", "gradescope",
                                     "canvas", "moodle", "record", NULL};

struct grade_writer {
    enum grade_format format;
    FILE *out;
    const json_t *header;
    size_t written; /* students */
    struct gradebook *gradebook;
    struct table_column *columns;
    struct table *table;
    struct text trailer; /* written after the last student */
};

static const struct table_column first_columns[] = {
    {"student"}, {"score", .is_number = true}, {"max", .is_number = true}, {"status"}, {"id"},
    {"late"}};

/* Each is the field of that name, and appears only if the header has the option that fills it. */
static const struct {
    struct table_column column;
    const char *option, *other_option;
} step_columns[] = {
    {{"team"}, .option = "teams"},
    {{"days_late", .is_number = true}, .option = "late_penalty", .other_option = "due"},
    {{"penalty", .is_number = true}, .option = "late_penalty"},
    {{"adjustment", .is_number = true}, .option = "adjusted"},
    {{"comment"}, .option = "adjusted"},
};

static bool has_step_column(const struct grade_writer *writer, size_t i) {
    const char *other = step_columns[i].other_option;
    return json_object_get(writer->header, step_columns[i].option) ||
           (other && json_object_get(writer->header, other));
}

/* Only CSV has a column for each test, because a terminal is too narrow. */
static size_t test_columns(const struct grade_writer *writer) {
    return writer->format == GRADES_CSV ? result_count(writer->header, "tests") : 0;
}

static void begin_table(struct grade_writer *writer) {
    writer->columns =
        allocate(COUNT_OF(first_columns) + test_columns(writer) + COUNT_OF(step_columns) + 2,
                 sizeof *writer->columns);
    memcpy(writer->columns, first_columns, sizeof first_columns);
    struct table_column *column = writer->columns + COUNT_OF(first_columns);
    for (size_t i = 0; i < test_columns(writer); i++)
        *column++ = (struct table_column){
            .name = result_string(result_item(writer->header, "tests", i), "name"),
            .is_number = true};
    /* In CSV the usual columns keep their places. In a table, the long detail comes last. */
    if (writer->format == GRADES_CSV)
        column++->name = "detail";
    for (size_t i = 0; i < COUNT_OF(step_columns); i++)
        if (has_step_column(writer, i))
            *column++ = step_columns[i].column;
    if (writer->format == GRADES_TABLE)
        column->name = "detail";
    writer->table = table_open(writer->format == GRADES_CSV ? TABLE_CSV : TABLE_TEXT,
                               writer->columns, writer->out);
}

static void add_partial_notice(const json_t *header, const char *prefix, struct text *out) {
    const char *only = result_string(header, "only");
    if (!*only)
        return;
    text_printf(out, "%sOnly the test '", prefix);
    text_add_printable(out, only, strlen(only), "");
    text_add(out, "' was run, so this is not the whole grade.\n");
}

static void add_title(struct text *out, const json_t *test) {
    const char *name = result_string(test, "name");
    text_add_printable(out, name, strlen(name), "");
    if (*result_decimal(test, "score").text)
        text_printf(out, ": %s of %s", result_decimal(test, "score").text,
                    result_decimal(test, "max").text);
}

/* A table shows only the start of a long text. */
static void add_text_cell(const struct grade_writer *writer, const char *text) {
    size_t shown = 0;
    while (text[shown] && (shown < DETAIL_SHOWN_MAX || writer->format == GRADES_CSV))
        shown += unicode_char_length(text + shown);
    table_cell(writer->table, "%.*s%s", (int)shown, text, text[shown] ? "..." : "");
}

static void add_step_cells(const struct grade_writer *writer, const json_t *student) {
    for (size_t i = 0; i < COUNT_OF(step_columns); i++) {
        const struct table_column *column = &step_columns[i].column;
        if (has_step_column(writer, i) && column->is_number)
            table_cell(writer->table, "%s",
                       result_format(result_number(student, column->name)).text);
        else if (has_step_column(writer, i))
            add_text_cell(writer, result_string(student, column->name));
    }
}

static void add_row(struct grade_writer *writer, const json_t *student) {
    struct table *table = writer->table;
    const bool is_csv = writer->format == GRADES_CSV;
    table_cell(table, "%s", is_csv ? result_string(student, "student") : result_name(student));
    table_cell(table, "%s", result_decimal(student, "score").text);
    table_cell(table, "%s", result_decimal(student, "max").text);
    table_cell(table, "%s", result_string(student, "status"));
    table_cell(table, "%s", result_string(student, "id"));
    table_cell(table, "%s", result_flag(student, "late") ? "yes" : "no");
    for (size_t i = 0; i < test_columns(writer); i++)
        table_cell(table, "%s", result_decimal(result_item(student, "tests", i), "score").text);
    if (is_csv)
        add_text_cell(writer, result_string(student, "detail"));
    add_step_cells(writer, student);
    if (!is_csv)
        add_text_cell(writer, result_string(student, "detail"));

    /* A class of one is a student testing a player, who needs to know what to fix. */
    const bool alone = writer->format == GRADES_TABLE && result_number(writer->header, "size") == 1;
    for (size_t i = 0; alone && i < result_count(student, "tests"); i++) {
        text_add_char(&writer->trailer, '\n');
        add_title(&writer->trailer, result_item(student, "tests", i));
        text_add_char(&writer->trailer, '\n');
        feedback_add_test(result_item(student, "tests", i), "  ", &writer->trailer);
    }
}

static void add_tap(const struct grade_writer *writer, const json_t *student, struct text *out) {
    const size_t count = result_count(writer->header, "tests");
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
        text_printf(out, "%s %zu - ", passed ? "ok" : "not ok", writer->written * count + i + 1);
        /* An unescaped # starts a directive, such as TODO, which excuses a failure. */
        for (const char *at = line.bytes; *at; at++)
            text_printf(out, "%s%c", *at == '#' || *at == '\\' ? "\\" : "", *at);
        text_add_char(out, '\n');
        if (!passed)
            feedback_add_test(test, "# ", out);
        text_free(&title);
        text_free(&line);
    }
}

static json_t *gradescope_test(const json_t *test, size_t index) {
    struct text feedback = {0};
    feedback_add_test(test, "", &feedback);
    json_t *result = json_pack(
        "{s:s, s:o, s:O?, s:O?, s:s, s:s, s:s}", "name", result_string(test, "name"), "number",
        json_sprintf("%zu", index + 1), "score", json_object_get(test, "score"), "max_score",
        json_object_get(test, "max"), "output", feedback.bytes, "output_format", "text",
        "visibility", result_flag(test, "hidden") ? "after_published" : "visible");
    text_free(&feedback);
    return result;
}

/* An ungraded student gets no score, which Gradescope reports as an autograder failure. */
static void add_gradescope(const json_t *header, const json_t *student, struct text *out) {
    const char *detail = result_string(student, "detail");
    struct text summary = {0};
    text_printf(&summary, "%s%s%s\n", result_string(student, "status"), *detail ? ": " : "",
                detail);
    result_add_steps(student, &summary);
    add_partial_notice(header, "", &summary);
    json_t *results =
        json_pack("{s:s#, s:s, s:s, s:s, s:s}", "output", summary.bytes, (int)summary.length - 1,
                  "output_format", "text", "test_output_format", "text", "test_name_format", "text",
                  "stdout_visibility", "hidden");
    text_free(&summary);
    if (*result_decimal(student, "score").text) {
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

/* Labels each record with its student and test, in extra keys that readers preserve. */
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

struct grade_writer *grade_writer_open(enum grade_format format, const json_t *header, size_t count,
                                       struct gradebook *gradebook, FILE *out) {
    struct grade_writer *writer = allocate(1, sizeof *writer);
    *writer = (struct grade_writer){
        .format = format, .out = out, .header = header, .gradebook = gradebook};
    if (format == GRADES_TABLE || format == GRADES_CSV)
        begin_table(writer);
    if (format == GRADES_TAP)
        fprintf(out, "TAP version 13\n1..%zu\n", count * result_count(header, "tests"));
    if (format == GRADES_JSON) { /* students are streamed, so the object stays open */
        fputc('{', out);
        json_dumpf(header, out, JSON_EMBED | JSON_REAL_PRECISION(15));
        fputs(", \"students\": [", out);
        text_add(&writer->trailer, "\n]}\n");
    }
    return writer;
}

void grade_writer_add(struct grade_writer *writer, size_t index, const json_t *student) {
    struct text out = {0};
    switch (writer->format) {
    case GRADES_TABLE:
    case GRADES_CSV:
        add_row(writer, student);
        break;
    case GRADES_JSON:
        text_add(&out, writer->written ? ",\n" : "\n");
        result_add_json(student, &out);
        break;
    case GRADES_TAP:
        add_tap(writer, student, &out);
        break;
    case GRADES_GRADESCOPE:
        add_gradescope(writer->header, student, &out);
        break;
    case GRADES_CANVAS:
    case GRADES_MOODLE:
        gradebook_add(writer->gradebook, index, student);
        break;
    case GRADES_RECORD:
        add_records(student, &out);
        break;
    }
    writer->written++;
    text_write(&out, writer->out);
    text_free(&out);
}

void grade_writer_close(struct grade_writer *writer) {
    if (writer->table)
        table_close(writer->table);
    if (writer->format == GRADES_TABLE || writer->format == GRADES_TAP)
        add_partial_notice(writer->header, writer->table ? "\n" : "# ", &writer->trailer);
    if (writer->gradebook)
        gradebook_close(writer->gradebook, &writer->trailer);
    text_write(&writer->trailer, writer->out);
    text_free(&writer->trailer);
    free(writer->columns);
    free(writer);
}
