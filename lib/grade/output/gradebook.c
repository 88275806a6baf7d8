#include "grade/output/gradebook.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/parse.h"
#include "grade/output/comment.h"
#include "report/escape.h"

/* What a student's result would put into a row. */
struct grade {
    bool has_score; /* false if the student is ungraded, or was never added */
    double score;   /* on the site's scale */
    struct comment comment;
    bool is_missing; /* and no score was set for the student */
    bool is_adjusted;
};

struct gradebook {
    struct gradebook_options options;
    const char *title;
    int column;         /* of the scores; -1 for a new column */
    int section;        /* the last of Canvas's columns that identify a student */
    int comments;       /* Moodle's feedback column, or -1 */
    double max, out_of; /* the rubric's maximum, and the site's */
    bool decimal_comma;
    struct grade *grades; /* for each claim that some row has */
    size_t count;
};

/* The length of the title in a Canvas assignment heading, "Title (3001)"; 0 for other headings. */
static size_t title_length(const char *heading) {
    const char *bracket = strrchr(heading, '(');
    const size_t digits = bracket ? strspn(bracket + 1, "0123456789") : 0;
    const bool matches = digits && bracket > heading && strcmp(bracket + 1 + digits, ")") == 0;
    return matches ? bracket - heading - 1 : 0;
}

static bool is_blank(const struct roster *roster, int column) {
    for (size_t i = 0; i < roster->count; i++) {
        const char *cell = roster_cell(roster, i, column);
        if (*cell && strcasecmp(cell, "EX") != 0 && strcasecmp(cell, "N/A") != 0)
            return false;
    }
    return true;
}

/* The column with the title; else the only assignment, if it is blank; else -1. */
static bool find_assignment(struct gradebook *gradebook, struct error *error) {
    const struct roster *roster = gradebook->options.roster;
    const char *title = gradebook->title;
    int assignments = 0, last = -1, found = -1;
    for (int i = gradebook->section + 1; i < roster_column_count(roster); i++) {
        const char *heading = roster_heading(roster, i);
        const size_t length = title_length(heading);
        assignments += length > 0;
        last = length ? i : last;
        if (strcasecmp(heading, title) != 0 &&
            (length != strlen(title) || strncasecmp(heading, title, length) != 0))
            continue;
        if (found >= 0)
            return fail(error, "both '%.80s' and '%.80s' are called '%.80s': give one as --column",
                        roster_heading(roster, found), heading, title);
        found = i;
    }
    if (found < 0 && assignments == 1 && !gradebook->options.column && is_blank(roster, last))
        found = last;
    gradebook->column = found;
    return true;
}

/* Canvas writes two decimals, so three digits after a lone comma may be thousands or not. */
static bool read_maximum(struct gradebook *gradebook, const char *cell, struct error *error) {
    const struct roster *roster = gradebook->options.roster;
    const char *mark = strpbrk(cell, ".,");
    const bool is_unclear = !gradebook->options.is_moodle && mark && strlen(mark) == strlen(",000");
    const bool is_number = roster_parse_points(cell, &gradebook->out_of, &gradebook->decimal_comma);
    gradebook->decimal_comma &= is_number && !is_unclear;
    if (gradebook->options.out_of)
        gradebook->out_of = gradebook->options.out_of;
    else if (*cell && (!is_number || is_unclear))
        return fail(error, "the maximum of '%.80s' is '%.40s', which is %s: give it with --out-of",
                    roster_heading(roster, gradebook->column), cell,
                    is_number ? "unclear" : "not a number of points");
    else if (gradebook->out_of <= 0 && gradebook->column >= 0)
        gradebook->options.warn("the roster states no maximum, so scores are out of the rubric's "
                                "%g points; --out-of gives another",
                                gradebook->max);
    return true;
}

static bool begin_canvas(struct gradebook *gradebook, struct error *error) {
    const struct roster *roster = gradebook->options.roster;
    if (strcmp(roster->site, "canvas") != 0)
        return fail(error,
                    "this is not a Canvas gradebook export, whose columns start with Student "
                    "and ID, and include Section");
    gradebook->section = roster_column(roster, "Section");
    if (!find_assignment(gradebook, error))
        return false;
    if (gradebook->column < 0)
        gradebook->options.warn(
            "the roster has no assignment '%s', so Canvas will offer to create it; "
            "--column selects another",
            gradebook->title);
    const int column = roster->points_row ? gradebook->column : -1;
    return read_maximum(gradebook, csv_table_cell(&roster->sheet, roster->points_row, column),
                        error);
}

/* The grade is followed by its maximum, or by its scale with a word on each line. */
static bool begin_moodle(struct gradebook *gradebook, struct error *error) {
    const struct roster *roster = gradebook->options.roster;
    const char *heading = gradebook->options.column;
    gradebook->column = roster_column(roster, heading ? heading : "Grade");
    if (gradebook->column < 0 && heading)
        return fail(error, "there is no column '%.80s' for --column", heading);
    if (gradebook->column < 0 && (gradebook->column = roster->grade_column) < 0)
        return fail(error, "cannot tell which column holds the grade: give Moodle's grading "
                           "worksheet, and name the column with --column");
    gradebook->comments = worksheet_comments_column(roster, gradebook->column);
    int maximum = roster_column(roster, "Maximum Grade");
    if (maximum < 0 && gradebook->column + 1 != gradebook->comments)
        maximum = gradebook->column + 1;
    const char *cell = roster_cell(roster, 0, maximum);
    if (strchr(cell, '\n') || roster_column(roster, "Scale") >= 0)
        return fail(error, "the assignment is graded on a scale of words, and Moodle would skip "
                           "numbers: grade it in points, or write -f csv");
    for (size_t i = 1; i < roster->count && !gradebook->options.out_of; i++)
        if (*roster_cell(roster, i, maximum) && strcmp(roster_cell(roster, i, maximum), cell) != 0)
            return fail(error, "'%.80s' differs between rows: give the maximum with --out-of",
                        roster_heading(roster, maximum));
    return read_maximum(gradebook, cell, error);
}

/* Scaled to an assignment's maximum, one test's score would pass for the whole grade. */
static bool check_partial(const struct gradebook *gradebook, const char *test,
                          struct error *error) {
    const struct gradebook_options *options = &gradebook->options;
    const bool is_scaled = gradebook->out_of > 0 && gradebook->out_of != gradebook->max;
    if (options->is_moodle)
        return fail(error,
                    "only the test '%.80s' is run, which is not the whole grade: leave out "
                    "--only, or write -f csv",
                    test);
    if (!options->column || (is_scaled && !options->out_of))
        return fail(error,
                    "only the test '%.80s' is run, which is not the whole grade: leave out "
                    "--only, or give --column and --out-of for a column of its own",
                    test);
    options->warn("the column '%s' gets only the test '%s', not the whole grade", options->column,
                  test);
    return true;
}

struct gradebook *gradebook_open(const struct gradebook_options *options, const json_t *header,
                                 struct error *error) {
    struct gradebook *gradebook = allocate(1, sizeof *gradebook);
    *gradebook = (struct gradebook){.options = *options,
                                    .title = options->column ? options->column
                                                             : result_string(header, "title"),
                                    .max = result_number(header, "max"),
                                    .comments = -1};
    const char *only = result_string(header, "only");
    const bool ok = (options->is_moodle ? begin_moodle : begin_canvas)(gradebook, error);
    if (!ok || (*only && !check_partial(gradebook, only, error))) {
        free(gradebook);
        return NULL;
    }
    for (size_t i = 0; i < options->roster->count; i++)
        gradebook->count = MAX(gradebook->count, options->roster->enrolments[i].claim + 1);
    gradebook->grades = allocate(gradebook->count, sizeof *gradebook->grades);
    if (gradebook->out_of <= 0 || gradebook->max <= 0)
        gradebook->out_of = gradebook->max;
    if (gradebook->out_of != gradebook->max)
        options->warn("scores are scaled from the rubric's %g points to the roster's %g",
                      gradebook->max, gradebook->out_of);
    return gradebook;
}

/* Rounding must not take a full score past the maximum, and Moodle would skip any such grade. */
static double scale(const struct gradebook *gradebook, const json_t *student) {
    const double score = result_number(student, "score");
    const double factor = gradebook->max > 0 ? gradebook->out_of / gradebook->max : 1;
    const double scaled = round(score * factor * 100) / 100;
    if (score > gradebook->max && !gradebook->options.is_moodle)
        return scaled;
    if (score > gradebook->max)
        gradebook->options.warn("%s gets %g, not %g, because Moodle takes no more",
                                result_name(student), gradebook->out_of, scaled);
    return MIN(scaled, gradebook->out_of);
}

static struct result_decimal format_score(const struct gradebook *gradebook, double score) {
    struct result_decimal decimal = result_format(score);
    if (gradebook->decimal_comma && strchr(decimal.text, '.'))
        *strchr(decimal.text, '.') = ',';
    return decimal;
}

void gradebook_add(struct gradebook *gradebook, size_t index, const json_t *student) {
    const bool is_set = json_object_get(json_object_get(student, "adjust"), "score");
    if (index >= gradebook->count)
        return;
    gradebook->grades[index] =
        (struct grade){.has_score = json_is_number(json_object_get(student, "score")),
                       .score = scale(gradebook, student),
                       .comment = comment_make(student),
                       .is_missing = result_is(student, "status", "missing") && !is_set,
                       .is_adjusted = json_object_get(student, "adjustment")};
}

/* The grade of the row's student, or NULL if there is none. */
static const struct grade *find_grade(const struct gradebook *gradebook,
                                      const struct enrolment *row) {
    const struct grade *grade = &gradebook->grades[row->claim];
    return enrolment_has_student(row) && grade->has_score ? grade : NULL;
}

/* An excusal stays. A download of only the late work must not erase earlier grades, so a missing
 * student's points never lower one. */
static bool keeps_cell(const struct enrolment *row, const struct grade *grade, const char *old) {
    double points;
    bool comma;
    if (strcasecmp(old, "EX") == 0)
        return true;
    if (!grade->is_missing)
        return false;
    if (row->state == ROW_IN_DOUBT)
        return true;
    return *old && !(roster_parse_points(old, &points, &comma) && grade->score > points);
}

static void report_change(const struct gradebook *gradebook, const struct enrolment *row,
                          const struct grade *grade, const char *old, bool is_kept) {
    double points;
    bool comma;
    if (roster_parse_points(old, &points, &comma) && fabs(points - grade->score) < 0.005)
        return;
    const struct result_decimal score = format_score(gradebook, grade->score);
    if (*old && !is_kept)
        gradebook->options.warn("the import will change %s (%s) from %s to %s", row->name, row->id,
                                old, score.text);
    if (is_kept && grade->is_adjusted)
        gradebook->options.warn(
            "%s (%s) keeps '%s' and does not get the adjusted %s%s", row->name, row->id, old,
            score.text,
            grade->is_missing ? ", with no submission: --adjust can set a 'score'" : "");
}

/* `score` and `comment` are NULL where the row keeps its own. */
static void add_row(const struct gradebook *gradebook, size_t row, const char *score,
                    const char *comment, struct text *out) {
    const struct roster *roster = gradebook->options.roster;
    /* Canvas would treat any further column as an assignment to update. */
    const int count =
        gradebook->options.is_moodle ? roster_column_count(roster) : gradebook->section + 2;
    const int score_column = gradebook->options.is_moodle ? gradebook->column : count - 1;
    const char separator = roster->sheet.separator == ';' && gradebook->decimal_comma ? ';' : ',';
    for (int i = 0; i < count; i++) {
        const char *cell = csv_table_cell(&roster->sheet, row, i);
        if (i == score_column)
            cell = score ? score : csv_table_cell(&roster->sheet, row, gradebook->column);
        else if (i == gradebook->comments && comment)
            cell = comment;
        escape_csv(out, cell);
        text_add_char(out, i + 1 < count ? separator : '\n');
    }
}

/* Returns whether the cell is left blank because a submission may be this student's. */
static bool add_student_row(const struct gradebook *gradebook, size_t index, struct text *out) {
    const struct roster *roster = gradebook->options.roster;
    const struct enrolment *row = &roster->enrolments[index];
    const struct grade *grade = find_grade(gradebook, row);
    const char *old = roster_cell(roster, index, gradebook->column);
    const bool is_kept = !grade || keeps_cell(row, grade, old);
    if (grade)
        report_change(gradebook, row, grade, old, is_kept);
    if (is_kept) {
        add_row(gradebook, row->row, NULL, NULL, out);
        return grade && !*old;
    }
    struct text comment = {0};
    comment_update(&grade->comment, roster_cell(roster, index, gradebook->comments), &comment);
    add_row(gradebook, row->row, format_score(gradebook, grade->score).text, text_string(&comment),
            out);
    text_free(&comment);
    return false;
}

/* The site would treat rows that the teacher added, such as totals, as unknown students. */
void gradebook_close(struct gradebook *gradebook, struct text *out) {
    const struct roster *roster = gradebook->options.roster;
    const struct result_decimal max = result_format(gradebook->out_of);
    const bool is_new = gradebook->column < 0;
    size_t in_doubt = 0;
    add_row(gradebook, roster->heading, is_new ? gradebook->title : NULL, NULL, out);
    if (roster->points_row)
        add_row(gradebook, roster->points_row, is_new ? max.text : NULL, NULL, out);
    for (size_t i = 0; i < roster->count; i++)
        in_doubt += add_student_row(gradebook, i, out);
    if (in_doubt)
        gradebook->options.warn(
            "%zu %s with no submission %s left blank, not given 0, since one of "
            "the submissions above may be theirs",
            in_doubt, in_doubt == 1 ? "student" : "students", in_doubt == 1 ? "is" : "are");
    for (size_t i = 0; i < gradebook->count; i++)
        comment_free(&gradebook->grades[i].comment);
    free(gradebook->grades);
    free(gradebook);
}
