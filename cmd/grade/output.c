#include "cmd/grade/output.h"

#include "base/guard.h"
#include "cli/cli.h"
#include "cli/progress.h"
#include "report/table.h"

void grade_output_begin(struct grade_output *output, const json_t *header, size_t count) {
    struct gradebook *gradebook = NULL;
    struct error error;
    if (output->format == GRADES_GRADESCOPE && count != 1)
        cli_usage_error("Gradescope takes one student, not %zu; --one reads a folder as one",
                        count);
    if (output->format == GRADES_CANVAS || output->format == GRADES_MOODLE) {
        const struct gradebook_options options = {.roster = &output->roster,
                                                  .is_moodle = output->format == GRADES_MOODLE,
                                                  .column = output->column,
                                                  .warn = cli_note};
        if (!(gradebook = gradebook_open(&options, header, &error))) {
            error_locate(&error, output->roster_path, 0);
            cli_die(&error);
        }
        guard_release(output->roster_path); /* the filled-in roster may replace the export */
    }
    if (output->html && !(output->pages = pages_open(output->html, header, &error)))
        cli_die(&error);
    cli_redirect(output->path);
    output->writer = grade_writer_open(output->format, header, count, gradebook, stdout);
}

void grade_output_add(struct grade_output *output, const json_t *student) {
    struct error error;
    if (result_is(student, "status", "ungraded")) {
        error_set(&error, "%s is ungraded: %s", result_string(student, "student"),
                  result_string(student, "detail"));
        progress_clear();
        cli_error(&error);
    }
    if (result_flag(student, "review")) {
        progress_clear();
        cli_note("review %s: the backup clock, not the count of steps, ended the script",
                 result_string(student, "student"));
    }
    grade_writer_add(output->writer, student);
    if (output->pages && !pages_add(output->pages, student, &error)) {
        progress_clear();
        cli_error(&error);
    }
}

void grade_output_end(struct grade_output *output) {
    struct error error;
    grade_writer_close(output->writer);
    if (output->pages && !pages_close(output->pages, &error))
        cli_error(&error);
}

/* `student` is NULL for a file that belongs to no one. */
static void list_file(struct table *table, const struct student *student, const char *role,
                      const char *file, const char *from) {
    const char *late = student && student->late ? "yes" : "no";
    table_cell(table, "%s", student ? student->name : "");
    table_cell(table, "%s", student ? student->id : "");
    table_cell(table, "%s", student ? late : "");
    table_cell(table, "%s", role);
    table_cell(table, "%s", file);
    table_cell(table, "%s", from);
}

static void list_student(struct table *table, const struct class *class,
                         const struct student *student) {
    struct submission submission;
    class_open_submission(class, student, &submission);
    const size_t used = submission.status == GRADE_OK ? submission.count : 0;
    if (!used)
        list_file(table, student, grade_status_name(submission.status), "", submission.cause.cause);
    for (size_t i = 0; i < used; i++)
        list_file(table, student, i == 0 && submission.has_player ? "player" : "module",
                  submission.files[i].name,
                  uploads_origin(&class->uploads, submission.files[i].handin->upload));
    for (size_t i = 0; i < student->handin_count; i++) {
        const struct handin *handin = &student->handins[i];
        size_t file = 0;
        while (file < used && submission.files[file].handin != handin)
            file++;
        if (file == used && *handin->file && !ends_with(handin->file, "/"))
            list_file(table, student, "unused", "",
                      uploads_origin(&class->uploads, handin->upload));
    }
    submission_free(&submission);
}

void grade_output_list(const struct grade_output *output, const struct class *class) {
    static const struct table_column columns[] = {{"student"}, {"id"},   {"late"}, {"role"},
                                                  {"file"},    {"from"}, {0}};
    static const enum table_format formats[GRADES_RECORD + 1] = {
        [GRADES_CSV] = TABLE_CSV, [GRADES_JSON] = TABLE_JSON}; /* all others are TABLE_TEXT */
    cli_redirect(output->path);
    struct table *table = table_open(formats[output->format], columns, stdout);
    for (size_t i = 0; i < class->count; i++)
        list_student(table, class, &class->students[i]);
    for (size_t i = 0; i < class->stray_count; i++)
        list_file(table, NULL, "unused", "", uploads_origin(&class->uploads, class->strays[i]));
    table_close(table);
}
