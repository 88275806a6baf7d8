#include "cmd/grade/output.h"

#include <string.h>

#include "cli/cli.h"
#include "cli/progress.h"
#include "report/table.h"

void grade_warn(const char *sentence) {
    progress_clear();
    cli_note("%s", sentence);
}

void grade_output_begin(struct grade_output *output, const struct grade_request *request,
                        const struct roster *roster, const json_t *heading, size_t count) {
    struct error error;
    *output = (struct grade_output){
        {request->format, stdout, heading, count},
        {roster, request->format == GRADES_MOODLE, request->column, grade_warn},
        {request->html, heading}};
    if (request->format == GRADES_GRADESCOPE && count != 1)
        cli_usage_error(
            "Gradescope takes the results of one student, not %zu; --one reads a folder as one",
            count);
    if (request->format == GRADES_CANVAS || request->format == GRADES_MOODLE) {
        output->forms.gradebook = &output->gradebook;
        if (!gradebook_begin(&output->gradebook, heading, &error)) {
            error_locate(&error, request->roster, 0);
            cli_die(&error);
        }
    }
    if (request->html && !pages_begin(&output->pages, &error))
        cli_die(&error);
    cli_redirect(request->output);
    forms_begin(&output->forms);
}

void grade_output_add(struct grade_output *output, const json_t *student) {
    struct error error;
    if (result_is(student, "status", "ungraded")) {
        error_set(&error, "%s is ungraded: %s", result_string(student, "student"),
                  result_string(student, "detail"));
        progress_clear();
        cli_error(&error);
    }
    forms_add(&output->forms, student);
    if (output->pages.folder && !pages_add(&output->pages, student, &error)) {
        progress_clear();
        cli_error(&error);
    }
}

void grade_output_end(struct grade_output *output) {
    struct error error;
    forms_end(&output->forms);
    if (output->pages.folder && !pages_end(&output->pages, &error))
        cli_error(&error);
}

static void list_file(struct table *table, const struct student *student, const char *role,
                      const char *file, const char *from) {
    table_cell(table, "%s", student ? student->name : "");
    table_cell(table, "%s", student ? student->id : "");
    table_cell(table, "%s", !student ? "" : student->late ? "yes" : "no");
    table_cell(table, "%s", role);
    table_cell(table, "%s", file);
    table_cell(table, "%s", from);
}

static const char *origin_of(const struct class *class, size_t index) {
    const struct upload *upload = &class->uploads.items[index];
    return upload->source ? upload->source : upload->path;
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
                  submission.files[i].name, origin_of(class, submission.files[i].handin->upload));
    for (size_t i = 0; i < student->handin_count; i++) {
        const struct handin *handin = &student->handins[i];
        size_t file = 0;
        while (file < used && submission.files[file].handin != handin)
            file++;
        if (file == used && *handin->file && !ends_with(handin->file, "/"))
            list_file(table, student, "unused", "", origin_of(class, handin->upload));
    }
    submission_free(&submission);
}

void grade_list(const struct class *class, int format) {
    static const struct table_column columns[] = {{"student"}, {"id"},   {"late"}, {"role"},
                                                  {"file"},    {"from"}, {0}};
    struct table *table = table_open(format == GRADES_CSV    ? TABLE_CSV
                                     : format == GRADES_JSON ? TABLE_JSON
                                                             : TABLE_TEXT,
                                     columns, stdout);
    for (size_t i = 0; i < class->count; i++)
        list_student(table, class, &class->students[i]);
    for (size_t i = 0; i < class->stray_count; i++)
        list_file(table, NULL, "unused", "", origin_of(class, class->strays[i]));
    table_close(table);
}
