/* Makes a test's cases from the files that its `questions` or `positions` name. */
#include <string.h>

#include "base/parse.h"
#include "core/record/positions.h"
#include "grade/rubric/test.h"

/* Like a task's `split`, these append the text of each entry, followed by a NUL. */

static bool split_positions(const struct test *test, struct reader *reader, struct text *out,
                            struct error *error) {
    const struct game *game = test->subject->game;
    struct position_reader positions = {.game = game, .rules = test->rules, .reader = reader};
    struct record record = {0};
    enum read_status status;
    while ((status = positions_read(&positions, &record, error)) == READ_OK) {
        game->write(record.state, POSITION_LINE, out);
        text_add_char(out, '\0');
    }
    record_free(&record);
    positions_free(&positions);
    return status == READ_END;
}

static bool split_lines(struct reader *reader, struct text *out, struct error *error) {
    struct line line;
    enum read_status status;
    while ((status = reader_line(reader, &line, error)) == READ_OK) {
        const char *text = trim(line.text);
        if (*text && !starts_comment(text))
            text_add_bytes(out, text, strlen(text) + 1);
    }
    return status == READ_END;
}

static bool split_file(struct test *test, const char *name, struct text *out, struct error *error) {
    const struct task *task = test->subject->task;
    struct text contents = {0};
    bool ok = test_read_file(test, name, &contents, error);
    struct reader *reader = reader_from_bytes(name, text_string(&contents), contents.length);
    if (ok && !task)
        ok = split_positions(test, reader, out, error);
    else if (ok)
        ok = (task->split ? task->split : split_lines)(reader, out, error);
    reader_close(reader);
    text_free(&contents);
    return ok && (out->length || fail(error, "%s: the file is empty", name));
}

static bool add_file(struct test *test, const struct value *name, struct value *cases,
                     struct error *error) {
    if (name->kind != VALUE_STRING)
        return fail(error, "give the name of a file, or a list of names");
    struct text entries = {0};
    bool ok = split_file(test, text_string(&name->string), &entries, error);
    for (size_t at = 0; ok && at < entries.length; at += strlen(entries.bytes + at) + 1) {
        struct value table = {.kind = VALUE_TABLE};
        field_set(&table, test->subject->game ? "position" : "question",
                  field_make_string(entries.bytes + at));
        field_append(cases, table);
        if (cases->count > RUBRIC_TRIALS_MAX)
            ok = fail(error, "a test may have at most %d trials", RUBRIC_TRIALS_MAX);
    }
    text_free(&entries);
    return ok;
}

bool test_read_case_files(struct test *test, struct error *error) {
    const char *key = test->subject->game ? "positions" : "questions";
    const struct value *names = field_get(test->table, key);
    if (!names)
        return true;
    if (field_get(test->table, "cases"))
        return fail(error, "give '%s' or 'cases', not both", key);
    struct value *cases = field_set(&test->computed, "cases", (struct value){0});
    if (!field_is_list(names) || !names->count)
        return add_file(test, names, cases, error);
    for (size_t i = 0; i < names->count; i++)
        if (!add_file(test, &names->fields[i].value, cases, error))
            return false;
    return true;
}
