#include "grade/output/gradebook.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/parse.h"
#include "report/escape.h"

static const char *heading_of(const struct gradebook *gradebook, int column) {
    return sheet_cell(&gradebook->roster->sheet, gradebook->roster->heading, column);
}

static int column_count(const struct gradebook *gradebook) {
    return (int)gradebook->roster->sheet.rows[gradebook->roster->heading].count;
}

/* Canvas heads an assignment "Title (3001)". The length of the title, or 0 for another column. */
static size_t title_length(const char *heading) {
    const char *bracket = strrchr(heading, '(');
    const size_t digits = bracket ? strspn(bracket + 1, "0123456789") : 0;
    return digits && bracket > heading && strcmp(bracket + 1 + digits, ")") == 0
               ? bracket - heading - 1
               : 0;
}

static bool is_blank(const struct gradebook *gradebook, int column) {
    const struct roster *roster = gradebook->roster;
    for (size_t i = 0; i < roster->count; i++) {
        const char *cell = sheet_cell(&roster->sheet, roster->enrolments[i].row, column);
        if (*cell && strcasecmp(cell, "EX") != 0)
            return false;
    }
    return true;
}

/* The one with the title; else the only assignment, if nothing in it would be overwritten. */
static int find_assignment(const struct gradebook *gradebook) {
    int assignments = 0, last = -1;
    for (int i = gradebook->section + 1; i < column_count(gradebook); i++) {
        const char *heading = heading_of(gradebook, i);
        const size_t length = title_length(heading);
        if (strcasecmp(heading, gradebook->title) == 0 ||
            (length == strlen(gradebook->title) &&
             strncasecmp(heading, gradebook->title, length) == 0))
            return i;
        assignments += length > 0;
        last = length ? i : last;
    }
    return assignments == 1 && !gradebook->asked && is_blank(gradebook, last) ? last : -1;
}

static size_t points_row(const struct gradebook *gradebook) {
    const struct roster *roster = gradebook->roster;
    size_t row = roster->heading;
    while (row < roster->sheet.count &&
           strcasecmp(sheet_cell(&roster->sheet, row, 0), "Points Possible") != 0)
        row++;
    return row;
}

static bool begin_canvas(struct gradebook *gradebook, const char **maximum, struct error *error) {
    const struct roster *roster = gradebook->roster;
    gradebook->section = roster_column(roster, "Section");
    if (roster_column(roster, "Student") != 0 || roster_column(roster, "ID") != 1 ||
        gradebook->section < 0)
        return fail(error, "this is not Canvas's gradebook export, whose columns begin Student, ID "
                           "and go on to Section");
    gradebook->column = find_assignment(gradebook);
    if (points_row(gradebook) < roster->sheet.count)
        *maximum = sheet_cell(&roster->sheet, points_row(gradebook), gradebook->column);
    struct error warning;
    error_set(
        &warning,
        "the roster has no assignment '%s', so Canvas will offer a new one; --column names another",
        gradebook->title);
    if (gradebook->column < 0)
        gradebook->warn(warning.cause);
    return true;
}

static bool begin_moodle(struct gradebook *gradebook, const char **maximum, struct error *error) {
    const struct roster *roster = gradebook->roster;
    const char *heading = gradebook->asked ? gradebook->asked : "Grade";
    gradebook->column = roster_column(roster, heading);
    gradebook->comments = roster_column(roster, "Feedback comments");
    *maximum = sheet_cell(&roster->sheet, roster->enrolments[0].row,
                          roster_column(roster, "Maximum Grade"));
    return gradebook->column >= 0 ||
           fail(error,
                "there is no column '%.80s': give Moodle's grading worksheet, and in another "
                "language name the column with --column",
                heading);
}

/* A site whose language writes 12,5 exports its maximum so, and reads scores so. */
static bool has_decimal_comma(const char *number) {
    const char *comma = strrchr(number, ',');
    return comma && !strchr(number, '.') && strlen(comma) <= strlen(",00");
}

static bool read_points(const char *cell, bool decimal_comma, double *points) {
    struct text plain = {0};
    struct error unused;
    for (; *cell; cell++)
        if (*cell != ',' || decimal_comma)
            text_add_char(&plain, *cell == ',' ? '.' : *cell);
    const bool good = parse_decimal(text_string(&plain), 0, 1e9, points, &unused);
    text_free(&plain);
    return good;
}

bool gradebook_begin(struct gradebook *gradebook, const json_t *heading, struct error *error) {
    const char *maximum = "";
    gradebook->title = gradebook->asked ? gradebook->asked : result_string(heading, "title");
    gradebook->most = result_number(heading, "max");
    gradebook->comments = -1;
    if (!(gradebook->is_moodle ? begin_moodle : begin_canvas)(gradebook, &maximum, error))
        return false;
    double sites_most = 0;
    gradebook->decimal_comma = has_decimal_comma(maximum);
    if (*maximum && !read_points(maximum, gradebook->decimal_comma, &sites_most))
        return fail(error, "the maximum of '%.80s' is '%.40s', which is no number of points",
                    heading_of(gradebook, gradebook->column), maximum);
    gradebook->scale = sites_most > 0 && gradebook->most > 0 ? sites_most / gradebook->most : 1;
    struct error warning;
    error_set(&warning, "scores are scaled from the rubric's %g points to the roster's %g",
              gradebook->most, sites_most);
    if (gradebook->scale != 1)
        gradebook->warn(warning.cause);
    gradebook->marks = allocate(gradebook->roster->sheet.count, sizeof *gradebook->marks);
    return true;
}

/* Moodle shows a comment as HTML. */
static char *comment_on(const json_t *student) {
    struct text plain = {0}, html = {0};
    text_add(&plain, result_string(student, "status"));
    if (*result_string(student, "detail"))
        text_printf(&plain, ": %s", result_string(student, "detail"));
    for (size_t i = 0; i < result_count(student, "tests") && *result_string(student, "file"); i++) {
        const json_t *test = result_item(student, "tests", i);
        text_printf(&plain, ". %s: %s of %s", result_string(test, "name"),
                    result_figure(test, "score").text, result_figure(test, "max").text);
    }
    text_extend(&html, 0);
    escape_html(&html, text_string(&plain));
    text_free(&plain);
    return html.bytes;
}

/* A download of the late work alone must not undo the grades that were given before it. */
static bool keeps_grade(const struct gradebook *gradebook, size_t row, const json_t *student) {
    const char *old = sheet_cell(&gradebook->roster->sheet, row, gradebook->column);
    return strcasecmp(old, "EX") == 0 ||
           (result_is(student, "status", "missing") && strpbrk(old, "0123456789"));
}

void gradebook_add(struct gradebook *gradebook, const json_t *student) {
    const struct roster *roster = gradebook->roster;
    size_t *found = allocate(roster->count, sizeof *found);
    const size_t count =
        roster_find(roster, result_string(student, "student"), result_string(student, "id"), found);
    const double score = round(result_number(student, "score") * gradebook->scale * 100) / 100;
    for (size_t i = 0; i < count && !result_is(student, "status", "ungraded"); i++) {
        const size_t row = roster->enrolments[found[i]].row;
        struct mark *mark = &gradebook->marks[row];
        if (mark->comment || keeps_grade(gradebook, row, student))
            continue;
        *mark = (struct mark){figure_of(score), comment_on(student)};
        if (gradebook->decimal_comma && strchr(mark->score.text, '.'))
            *strchr(mark->score.text, '.') = ',';
    }
    free(found);
}

static const char *score_cell(const struct gradebook *gradebook, size_t row, size_t points,
                              const struct figure *most) {
    const char *old = sheet_cell(&gradebook->roster->sheet, row, gradebook->column);
    if (gradebook->marks[row].comment)
        return gradebook->marks[row].score.text;
    if (gradebook->column < 0 && row == gradebook->roster->heading)
        return gradebook->title;
    return gradebook->column < 0 && row == points ? most->text : old;
}

/* Canvas takes any other column as an assignment to change, so only ours goes back. */
void gradebook_write(struct gradebook *gradebook, struct text *out) {
    const struct roster *roster = gradebook->roster;
    const struct sheet *sheet = &roster->sheet;
    const struct figure most = figure_of(gradebook->most);
    const size_t points = points_row(gradebook);
    const int count = gradebook->is_moodle ? column_count(gradebook) : gradebook->section + 2;
    const int score_at = gradebook->is_moodle ? gradebook->column : count - 1;
    for (size_t row = roster->heading, next = 0; row < sheet->count; row++) {
        /* A teacher's own rows, such as totals, would be unknown students to the site. */
        if (next < roster->count && roster->enrolments[next].row == row)
            next++;
        else if (row != roster->heading && row != points)
            continue;
        char *comment = gradebook->marks[row].comment;
        for (int i = 0; i < count; i++) {
            const char *cell = sheet_cell(sheet, row, i);
            escape_csv(out, i == score_at ? score_cell(gradebook, row, points, &most)
                            : i == gradebook->comments && comment && !*cell ? comment
                                                                            : cell);
            text_add_char(out, i + 1 == count                                        ? '\n'
                               : sheet->separator == ';' && gradebook->decimal_comma ? ';'
                                                                                     : ',');
        }
        free(comment);
    }
    free(gradebook->marks);
}
