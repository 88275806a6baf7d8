/* Makes a test's cases from the files that its `questions`, `positions` or `files` name. */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/parse.h"
#include "core/record/positions.h"
#include "grade/intake/paths.h"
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

/* Makes a case of NAME.in, and of NAME.out unless a reference gives the output. */
static bool add_pair(struct test *test, const char *name, struct value *cases,
                     struct error *error) {
    struct value table = {.kind = VALUE_TABLE};
    struct value *input = field_set(&table, "input", field_make_string(""));
    bool ok = test_read_file(test, name, &input->string, error);
    if (ok && !field_get(test->table, "reference")) {
        struct value *output = field_set(&table, "output", field_make_string(""));
        struct text other = {0};
        text_printf(&other, "%.*s.out", (int)(strlen(name) - strlen(".in")), name);
        ok = test_read_file(test, other.bytes, &output->string, error);
        text_free(&other);
    }
    field_append(cases, table);
    return ok;
}

static int is_input(const struct dirent *entry) {
    return *entry->d_name != '.' && ends_with(entry->d_name, ".in");
}

static bool add_pairs(struct test *test, const char *folder, struct value *cases,
                      struct error *error) {
    struct text path = {0};
    struct dirent **entries = NULL;
    path_add_sibling(&path, test->rubric_path, folder);
    const int count = scandir(text_string(&path), &entries, is_input, versionsort);
    bool ok = count > 0;
    if (!ok)
        error_set(error, "%s: %s", folder, count ? strerror(errno) : "it has no NAME.in files");
    for (int i = 0; i < count; i++) {
        text_truncate(&path, 0);
        text_printf(&path, "%s/%s", folder, entries[i]->d_name);
        ok = ok && add_pair(test, path.bytes, cases, error);
        free(entries[i]);
    }
    free(entries);
    text_free(&path);
    return ok;
}

bool test_read_case_files(struct test *test, struct error *error) {
    const bool has_pairs = field_get(test->table, "files");
    const char *key = test->subject->game ? "positions" : "questions";
    if (has_pairs && field_get(test->table, key))
        return fail(error, "give 'files' or '%s', not both", key);
    key = has_pairs ? "files" : key;
    const struct value *names = field_get(test->table, key);
    if (!names)
        return true;
    if (field_get(test->table, "cases"))
        return fail(error, "give '%s' or 'cases', not both", key);
    struct value *cases = field_set(&test->computed, "cases", (struct value){0});
    if (has_pairs)
        return add_pairs(test, text_string(&names->string), cases, error);
    if (!field_is_list(names) || !names->count)
        return add_file(test, names, cases, error);
    for (size_t i = 0; i < names->count; i++)
        if (!add_file(test, &names->fields[i].value, cases, error))
            return false;
    return true;
}
