#include "grade/output/gradebook.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/parse.h"
#include "report/escape.h"

struct grade_cell {
    struct result_decimal score;
    char *comment; /* NULL if the row has no new grade */
};

struct gradebook {
    struct gradebook_options options;
    const char *title;
    int column;        /* of the scores; -1 for a new column */
    int section;       /* the last of Canvas's columns that identify a student */
    int comments;      /* Moodle's feedback column, or -1 */
    size_t points_row; /* Canvas's "Points Possible"; past the last row if there is none */
    double max, scale; /* the rubric's maximum, and the factor from it to the site's */
    bool decimal_comma;
    struct grade_cell cells[]; /* one for each row of the roster */
};

static const char *heading_of(const struct gradebook *gradebook, int column) {
    return csv_table_cell(&gradebook->options.roster->sheet, gradebook->options.roster->heading,
                          column);
}

static int column_count(const struct gradebook *gradebook) {
    return (int)gradebook->options.roster->sheet.rows[gradebook->options.roster->heading].count;
}

/* The length of the title in a Canvas assignment heading, "Title (3001)"; 0 for other headings. */
static size_t title_length(const char *heading) {
    const char *bracket = strrchr(heading, '(');
    const size_t digits = bracket ? strspn(bracket + 1, "0123456789") : 0;
    const bool matches = digits && bracket > heading && strcmp(bracket + 1 + digits, ")") == 0;
    return matches ? bracket - heading - 1 : 0;
}

static bool is_blank(const struct gradebook *gradebook, int column) {
    const struct roster *roster = gradebook->options.roster;
    for (size_t i = 0; i < roster->count; i++) {
        const char *cell = csv_table_cell(&roster->sheet, roster->enrolments[i].row, column);
        if (*cell && strcasecmp(cell, "EX") != 0)
            return false;
    }
    return true;
}

/* The column with the title; else the only assignment, if it is blank; else -1. */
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
    return assignments == 1 && !gradebook->options.column && is_blank(gradebook, last) ? last : -1;
}

static bool begin_canvas(struct gradebook *gradebook, const char **maximum, struct error *error) {
    const struct roster *roster = gradebook->options.roster;
    gradebook->section = roster_column(roster, "Section");
    if (roster_column(roster, "Student") != 0 || roster_column(roster, "ID") != 1 ||
        gradebook->section < 0)
        return fail(error,
                    "this is not a Canvas gradebook export, whose columns start with Student "
                    "and ID, and include Section");
    gradebook->column = find_assignment(gradebook);
    if (gradebook->points_row < roster->sheet.count)
        *maximum = csv_table_cell(&roster->sheet, gradebook->points_row, gradebook->column);
    if (gradebook->column < 0)
        gradebook->options.warn(
            "the roster has no assignment '%s', so Canvas will offer to create it; "
            "--column selects another",
            gradebook->title);
    return true;
}

static bool begin_moodle(struct gradebook *gradebook, const char **maximum, struct error *error) {
    const struct roster *roster = gradebook->options.roster;
    const char *heading = gradebook->options.column ? gradebook->options.column : "Grade";
    gradebook->column = roster_column(roster, heading);
    gradebook->comments = roster_column(roster, "Feedback comments");
    *maximum = csv_table_cell(&roster->sheet, roster->enrolments[0].row,
                              roster_column(roster, "Maximum Grade"));
    if (gradebook->column < 0)
        return fail(error,
                    "there is no column '%.80s': give Moodle's grading worksheet, and --column if "
                    "it is not in English",
                    heading);
    return true;
}

/* A site that exports its maximum as 12,5 also expects a decimal comma in scores. */
static bool has_decimal_comma(const char *number) {
    const char *comma = strrchr(number, ',');
    return comma && !strchr(number, '.') && strlen(comma) <= strlen(",00");
}

static bool read_points(const char *cell, bool decimal_comma, double *points) {
    struct text plain = {0};
    struct error ignored;
    for (; *cell; cell++)
        if (*cell != ',' || decimal_comma)
            text_add_char(&plain, *cell == ',' ? '.' : *cell);
    const bool ok = parse_decimal(text_string(&plain), 0, 1e9, points, &ignored);
    text_free(&plain);
    return ok;
}

static bool find_layout(struct gradebook *gradebook, struct error *error) {
    const char *maximum = "";
    if (!(gradebook->options.is_moodle ? begin_moodle : begin_canvas)(gradebook, &maximum, error))
        return false;
    double site_max = 0;
    gradebook->decimal_comma = has_decimal_comma(maximum);
    if (*maximum && !read_points(maximum, gradebook->decimal_comma, &site_max))
        return fail(error, "the maximum of '%.80s' is '%.40s', which is not a number of points",
                    heading_of(gradebook, gradebook->column), maximum);
    gradebook->scale = site_max > 0 && gradebook->max > 0 ? site_max / gradebook->max : 1;
    if (gradebook->scale != 1)
        gradebook->options.warn("scores are scaled from the rubric's %g points to the roster's %g",
                                gradebook->max, site_max);
    return true;
}

struct gradebook *gradebook_open(const struct gradebook_options *options, const json_t *header,
                                 struct error *error) {
    const struct csv_table *sheet = &options->roster->sheet;
    struct gradebook *gradebook =
        allocate(1, sizeof *gradebook + sheet->count * sizeof *gradebook->cells);
    gradebook->options = *options;
    gradebook->title = options->column ? options->column : result_string(header, "title");
    gradebook->max = result_number(header, "max");
    gradebook->comments = -1;
    size_t row = options->roster->heading;
    while (row < sheet->count && strcasecmp(csv_table_cell(sheet, row, 0), "Points Possible") != 0)
        row++;
    gradebook->points_row = row;
    if (find_layout(gradebook, error))
        return gradebook;
    free(gradebook);
    return NULL;
}

/* Moodle renders comments as HTML, so the text is escaped. */
static char *make_comment(const json_t *student) {
    struct text plain = {0}, html = {0};
    text_add(&plain, result_string(student, "status"));
    if (*result_string(student, "detail"))
        text_printf(&plain, ": %s", result_string(student, "detail"));
    for (size_t i = 0; i < result_count(student, "tests") && *result_string(student, "file"); i++) {
        const json_t *test = result_item(student, "tests", i);
        text_printf(&plain, ". %s: %s of %s", result_string(test, "name"),
                    result_decimal(test, "score").text, result_decimal(test, "max").text);
    }
    text_extend(&html, 0);
    escape_html(&html, text_string(&plain));
    text_free(&plain);
    return html.bytes;
}

/* An excusal stays, and a download of only the late work must not erase earlier grades. */
static bool keeps_grade(const struct gradebook *gradebook, size_t row, const json_t *student) {
    const char *old = csv_table_cell(&gradebook->options.roster->sheet, row, gradebook->column);
    return strcasecmp(old, "EX") == 0 ||
           (result_is(student, "status", "missing") && strpbrk(old, "0123456789"));
}

void gradebook_add(struct gradebook *gradebook, const json_t *student) {
    const struct roster *roster = gradebook->options.roster;
    const json_t *found =
        roster_find(roster, result_string(student, "student"), result_string(student, "id"), NULL);
    const size_t count = json_array_size(found);
    const double score = round(result_number(student, "score") * gradebook->scale * 100) / 100;
    for (size_t i = 0; i < count && !result_is(student, "status", "ungraded"); i++) {
        const size_t row = roster->enrolments[json_integer_value(json_array_get(found, i))].row;
        struct grade_cell *cell = &gradebook->cells[row];
        if (cell->comment || keeps_grade(gradebook, row, student))
            continue;
        *cell =
            (struct grade_cell){.score = result_format(score), .comment = make_comment(student)};
        if (gradebook->decimal_comma && strchr(cell->score.text, '.'))
            *strchr(cell->score.text, '.') = ',';
    }
}

static void add_row(const struct gradebook *gradebook, size_t row, struct text *out) {
    const struct csv_table *sheet = &gradebook->options.roster->sheet;
    const struct grade_cell *grade = &gradebook->cells[row];
    const struct result_decimal max = result_format(gradebook->max);
    const char *score = csv_table_cell(sheet, row, gradebook->column);
    if (grade->comment)
        score = grade->score.text;
    else if (gradebook->column < 0 && row == gradebook->options.roster->heading)
        score = gradebook->title;
    else if (gradebook->column < 0 && row == gradebook->points_row)
        score = max.text;

    /* Canvas would treat any further column as an assignment to update. */
    const int count =
        gradebook->options.is_moodle ? column_count(gradebook) : gradebook->section + 2;
    const int score_column = gradebook->options.is_moodle ? gradebook->column : count - 1;
    const char separator = sheet->separator == ';' && gradebook->decimal_comma ? ';' : ',';
    for (int i = 0; i < count; i++) {
        const char *cell = csv_table_cell(sheet, row, i);
        if (i == gradebook->comments && grade->comment && !*cell)
            cell = grade->comment;
        escape_csv(out, i == score_column ? score : cell);
        text_add_char(out, i + 1 < count ? separator : '\n');
    }
}

void gradebook_close(struct gradebook *gradebook, struct text *out) {
    const struct roster *roster = gradebook->options.roster;
    for (size_t row = roster->heading, next = 0; row < roster->sheet.count; row++) {
        /* The site would treat rows that the teacher added, such as totals, as unknown students. */
        const bool is_student = next < roster->count && roster->enrolments[next].row == row;
        if (is_student || row == roster->heading || row == gradebook->points_row)
            add_row(gradebook, row, out);
        next += is_student;
        free(gradebook->cells[row].comment);
    }
    free(gradebook);
}
