/* game-grade --list: what became of every file, and of every row of the roster. */
#include "cmd/grade/output.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "cli/cli.h"
#include "grade/run/finish.h"
#include "report/table.h"

enum { USUAL_COLUMNS = 6, COLUMNS_MAX = 8 };

struct list {
    struct table *table;
    const json_t *header;
    bool shows_team, shows_days;
};

/* `student` is NULL for a line that concerns no one. */
static void add_line(const struct list *list, const struct student *student, const char *role,
                     const char *file, const char *from) {
    struct table *table = list->table;
    const int days = student ? finish_days_late(list->header, &student->lateness) : 0;
    const char *late = days ? "yes" : "no";
    table_cell(table, "%s", student ? student->name : "");
    table_cell(table, "%s", student ? student->id : "");
    table_cell(table, "%s", student ? late : "");
    table_cell(table, "%s", role);
    table_cell(table, "%s", file);
    table_cell(table, "%s", from);
    if (list->shows_team)
        table_cell(table, "%s", student && student->team ? student->team : "");
    if (list->shows_days)
        table_cell(table, "%s", student && days >= 0 ? result_format(days).text : "");
}

/* A folder or an archive is accounted for by what is in it. */
static void add_unused(const struct list *list, const struct student *student,
                       const struct upload *upload) {
    if (upload->state == UPLOAD_SKIPPED)
        add_line(list, student, "skipped", upload->problem, upload_origin(upload));
    else if (upload->state != UPLOAD_FOLDER &&
             (upload->state != UPLOAD_OPENED || upload->first == upload->end))
        add_line(list, student, "unused", "", upload_origin(upload));
}

static void list_student(const struct list *list, const struct class *class,
                         const struct student *student) {
    const struct upload *uploads = class->uploads.items;
    struct submission submission;
    class_open_submission(class, student, &submission);
    bool *is_used = allocate(student->handin_count + 1, sizeof *is_used);
    if (submission.status != GRADE_OK)
        add_line(list, student, grade_status_name(submission.status), "", submission.cause.cause);
    for (size_t i = 0; submission.status == GRADE_OK && i < submission.count; i++) {
        const struct submitted_file *file = &submission.files[i];
        add_line(list, student, i == 0 && submission.has_player ? "player" : "module", file->name,
                 upload_origin(&uploads[file->handin->upload]));
        is_used[file->handin - student->handins] = true;
    }
    for (size_t i = 0; i < student->handin_count; i++)
        if (!is_used[i])
            add_unused(list, student, &uploads[student->handins[i].upload]);
    free(is_used);
    submission_free(&submission);
}

static void list_roster(const struct list *list, const struct class *class,
                        const struct roster *roster, const char *path) {
    const struct enrolment *next = roster->enrolments, *end = next + roster->count;
    for (size_t row = 0; row < roster->sheet.count; row++) {
        struct text from = {0};
        text_printf(&from, "%s:%" PRIu64, path, roster->sheet.rows[row].line);
        if (next < end && next->row == row) {
            if (next->state == ROW_CONTESTED)
                add_line(list, NULL, "contested", next->name, from.bytes);
            else
                add_line(list, &class->students[next->claim], "roster", next->name, from.bytes);
            next++;
        } else if (!roster->has_headings || row != roster->heading) {
            add_line(list, NULL, "skipped", csv_table_cell(&roster->sheet, row, 0), from.bytes);
        }
        text_free(&from);
    }
}

void grade_output_list(const struct grade_output *output, const json_t *header,
                       const struct class *class) {
    static const enum table_format formats[GRADES_RECORD + 1] = {
        [GRADES_CSV] = TABLE_CSV, [GRADES_JSON] = TABLE_JSON}; /* all others are TABLE_TEXT */
    struct list list = {.header = header,
                        .shows_team = result_flag(header, "teams"),
                        .shows_days = json_object_get(header, "due") ||
                                      json_object_get(header, "late_penalty")};
    struct table_column columns[COLUMNS_MAX + 1] = {{"student"}, {"id"},   {"late"},
                                                    {"role"},    {"file"}, {"from"}};
    struct table_column *next = columns + USUAL_COLUMNS;
    if (list.shows_team)
        *next++ = (struct table_column){.name = "team"};
    if (list.shows_days)
        *next = (struct table_column){.name = "days_late", .is_number = true};
    cli_redirect(output->path);
    list.table = table_open(formats[output->format], columns, stdout);
    for (size_t i = 0; i < class->count; i++)
        list_student(&list, class, &class->students[i]);
    for (size_t i = 0; i < class->uploads.count; i++)
        if (!class->uploads.items[i].has_owner)
            add_unused(&list, NULL, &class->uploads.items[i]);
    if (output->input->roster_path)
        list_roster(&list, class, &output->input->roster, output->input->roster_path);
    table_close(list.table);
}
