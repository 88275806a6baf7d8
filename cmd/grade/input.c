#include "cmd/grade/input.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "cli/cli.h"
#include "grade/intake/matching.h"
#include "grade/intake/paths.h"
#include "grade/run/results.h"

/* `name` is relative to the rubric and may end in options, or is NULL. */
static void withhold(const struct rubric *rubric, const char *name, struct class *class) {
    struct text path = {0};
    struct script script = {0};
    struct error ignored; /* its test reports it */
    if (!name)
        return;
    path_add_sibling(&path, rubric->options.path ? rubric->options.path : "", name);
    if (script_read(&script, text_string(&path), &ignored))
        class_withhold(class, script.files[0].name);
    script_free(&script);
    text_free(&path);
}

/* Reads the rubric's own table, because --only loads just one of its tests. */
static void hide_rubric(const struct rubric *rubric, struct class *class) {
    const struct value *tests = field_get(&rubric->table, "tests");
    const struct task *task = rubric->options.subject->task;
    const char *function = task ? task->function : "move";
    class->functions = json_pack("{s:b}", function, true);
    for (size_t i = 0; i < tests->count; i++)
        json_object_set_new(class->functions,
                            field_string(&tests->fields[i].value, "call", function), json_true());
    class_exclude(class, rubric->options.path);
    for (size_t i = 0; i < tests->count; i++) {
        const struct value *test = &tests->fields[i].value;
        const char *opponent = field_string(test, "opponent", "");
        withhold(rubric, script_is_named(opponent) ? opponent : NULL, class);
        withhold(rubric, field_string(test, "reference", NULL), class);
        withhold(rubric, field_string(test, "check", NULL), class);
    }
}

/* A rubric or roster given as a submission, without -r or --roster, is graded as a student. */
static void warn_of_missing_option(const struct grade_input *input, const struct uploads *uploads,
                                   const struct upload *upload) {
    struct text bytes = {0};
    struct error ignored; /* grading reports it */
    if (!input->rubric->options.path && uploads_read(uploads, upload, &bytes, &ignored) &&
        looks_like_rubric(text_string(&bytes)))
        cli_note("%s looks like a rubric: give it with -r", upload->source);
    if (!input->roster_path && ends_with(upload->source, ".csv"))
        cli_note("%s looks like a roster: give it with --roster", upload->source);
    text_free(&bytes);
}

/* Without --run, a class that wrote in another language would all get 0. */
static void warn_of_missing_run(const struct uploads *uploads) {
    const char *program = NULL;
    for (size_t i = 0; i < uploads->count; i++) {
        const char *path = uploads->items[i].path;
        if (path_lua_suffix(path))
            return;
        if (!program && fnmatch("*.@(py|java|c|cc|cpp|js|rs|go)", path, FNM_EXTMATCH) == 0)
            program = path;
    }
    if (program && !uploads->any_language)
        cli_note("%s is not Lua: give --run, or a rubric that has 'run'", program);
}

/* Not an error, because the handout may have been written with this very seed. */
static void warn_of_unpinned_answers(const struct rubric *rubric) {
    const struct test *test = rubric_find_unpinned_test(rubric);
    if (test && rubric->options.seed != RUBRIC_DEFAULT_SEED)
        cli_note("%s: the answers of test '%s' are right only for the seed that they were made "
                 "with: use that seed, or write the handout again",
                 rubric->options.path, test->name);
}

static void review_uploads(const struct grade_input *input, const struct uploads *uploads) {
    const struct upload *stray = NULL;
    size_t strays = 0;
    for (const struct upload *upload = uploads->items; upload < uploads->items + uploads->count;
         upload++) {
        if (upload->is_operand && upload->state == UPLOAD_STORED)
            warn_of_missing_option(input, uploads, upload);
        if (!upload->has_owner && upload->state == UPLOAD_LISTED && !strays++)
            stray = upload;
    }
    warn_of_missing_run(uploads);
    if (stray && !input->lists_files)
        cli_note("skipped %s%s: not a submission; see --list", stray->path,
                 strays > 1 ? " and more" : "");
}

static void match(const struct grade_input *input, const struct claim *claims, size_t count) {
    if (roster_match(input->roster, claims, count, cli_note) || !input->needs_match)
        return;
    const struct roster *roster = input->roster;
    struct error error;
    error_set(&error, "%s: no submission matches it, so everyone would get 0; see --list%s",
              input->roster_path,
              strcmp(roster->site, "moodle") == 0 && roster->group_column < 0
                  ? ", and for teams give --group-column"
                  : "");
    cli_die(&error);
}

static struct claim *class_claims(const struct class *class) {
    struct claim *claims = allocate(class->count + 1, sizeof *claims);
    for (size_t i = 0; i < class->count; i++) {
        const struct student *student = &class->students[i];
        claims[i] = (struct claim){.name = student->name,
                                   .id = student->id,
                                   .site = student->site,
                                   .is_empty = student->is_empty};
    }
    return claims;
}

/* The second match is of the class as it is graded, and so the same as that of --merge. */
static void match_class(const struct grade_input *input, struct class *class) {
    struct roster *roster = input->roster;
    struct claim *claims = class_claims(class);
    roster_match(roster, claims, class->count, NULL);
    free(claims);
    for (size_t i = 0; i < roster->count; i++)
        if (roster->enrolments[i].state == ROW_UNCLAIMED)
            class_add_student(class, roster->enrolments[i].name, roster->enrolments[i].id);
    class_sort(class);
    claims = class_claims(class);
    match(input, claims, class->count);
    free(claims);
    for (size_t i = roster->count; i-- > 0;)
        if (roster->enrolments[i].state != ROW_CONTESTED)
            class->students[roster->enrolments[i].claim].enrolment = &roster->enrolments[i];
}

void grade_input_read(const struct grade_input *input, struct class *class) {
    warn_of_unpinned_answers(input->rubric);
    hide_rubric(input->rubric, class);
    class_exclude(class, input->roster_path);
    class->warn = cli_note;
    /* With a roster, the students in an unreadable file would wrongly be reported as missing. */
    class_read(class, input->submissions.words, input->submissions.count,
               input->roster_path ? cli_die : cli_error);
    review_uploads(input, &class->uploads);
    if (input->roster_path)
        match_class(input, class);
    if (!class->count && input->submissions.count)
        cli_die(&(struct error){"no submissions were found"});
}

void grade_input_match_results(const struct grade_input *input, const json_t *students) {
    struct claim *claims = allocate(json_array_size(students) + 1, sizeof *claims);
    for (size_t i = 0; i < json_array_size(students); i++) {
        const json_t *student = json_array_get(students, i);
        claims[i] = (struct claim){.name = result_string(student, "student"),
                                   .id = result_string(student, "id"),
                                   .site = result_string(student, "site"),
                                   .is_empty = result_is(student, "status", "missing") &&
                                               result_is(student, "detail", SUBMISSION_ABSENT)};
    }
    match(input, claims, json_array_size(students));
    free(claims);
}
