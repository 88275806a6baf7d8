#include "grade/intake/roster/adjustments.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/parse.h"
#include "grade/intake/roster/headed_csv.h"

#define DIGITS "0123456789"

enum { AMOUNT_MAX = 1000000 };

enum { COLUMN_ID, COLUMN_STUDENT, COLUMN_POINTS, COLUMN_SCORE, COLUMN_LATE, COLUMN_COMMENT };
static const char *const headings[] = {"id", "student", "points", "score", "late", "comment", NULL};

static bool check_columns(const bool *is_present, struct error *error) {
    for (int column = COLUMN_POINTS; column <= COLUMN_COMMENT; column++)
        if (is_present[column])
            return true;
    return fail(error, "there is no column 'points', 'score', 'late' or 'comment'");
}

/* Digits, with an optional sign and a decimal point or comma. "1,000" could mean two numbers. */
static bool parse_amount(const char *cell, double *amount) {
    const char *cursor = cell;
    const bool is_negative = scan_phrase(&cursor, "-") || scan_phrase(&cursor, "−");
    if (!is_negative)
        scan_phrase(&cursor, "+");
    const size_t whole = strspn(cursor, DIGITS);
    const bool has_mark = cursor[whole] == '.' || cursor[whole] == ',';
    const size_t decimals = has_mark ? strspn(cursor + whole + 1, DIGITS) : 0;
    if (!(whole + decimals) || cursor[whole + has_mark + decimals])
        return false;
    if (cursor[whole] == ',' && decimals == 3 && whole && *cursor != '0')
        return false;
    bool has_comma;
    if (!roster_parse_points(cursor, amount, &has_comma))
        return false;
    *amount = is_negative && *amount ? -*amount : *amount;
    return fabs(*amount) <= AMOUNT_MAX;
}

static json_t *to_hundredths(double amount) {
    const double rounded = round(amount * 100) / 100;
    return rounded == floor(rounded) ? json_integer((json_int_t)rounded) : json_real(rounded);
}

/* Sets the column's key in `adjustment`, unless the cell is blank. */
static bool read_amount(json_t *adjustment, const char *const *cells, int column,
                        struct error *error) {
    const char *cell = cells[column];
    double amount;
    if (!*cell)
        return true;
    if (!parse_amount(cell, &amount))
        return fail(error, "'%.40s' under '%s' is not a number such as 3 or 2.5", cell,
                    headings[column]);
    if (amount < 0 && column != COLUMN_POINTS)
        return fail(error, "'%.40s' under '%s' is negative, as only 'points' may be", cell,
                    headings[column]);
    json_object_set_new(adjustment, headings[column],
                        to_hundredths(column == COLUMN_LATE ? ceil(amount) : amount));
    return true;
}

static bool check_agrees(const json_t *old, const json_t *new, const char *key,
                         struct error *error) {
    const json_t *before = json_object_get(old, key), *after = json_object_get(new, key);
    return !before || !after || json_equal(before, after) ||
           fail(error, "an earlier row gives this student another '%s', %g", key,
                json_number_value(before));
}

static void combine(struct student *student, json_t *more) {
    if (!student->adjustment)
        student->adjustment = json_object();
    json_t *total = student->adjustment;
    const json_t *points = json_object_get(total, "points");
    const json_t *more_points = json_object_get(more, "points");
    const char *comment = json_string_value(json_object_get(total, "comment"));
    const char *more_comment = json_string_value(json_object_get(more, "comment"));
    if (points && more_points)
        json_object_set_new(
            total, "points",
            to_hundredths(json_number_value(points) + json_number_value(more_points)));
    if (comment && more_comment)
        json_object_set_new(total, "comment", json_sprintf("%s; %s", comment, more_comment));
    json_object_update_missing(total, more);
}

static bool read_cells(json_t *adjustment, const char *const *cells, struct error *error) {
    for (int column = COLUMN_POINTS; column <= COLUMN_LATE; column++)
        if (!read_amount(adjustment, cells, column, error))
            return false;
    struct text comment = {0};
    text_add_printable(&comment, cells[COLUMN_COMMENT], strlen(cells[COLUMN_COMMENT]), "\n\t");
    for (char *at = comment.bytes; at && (at = strpbrk(at, "\n\t"));)
        *at = ' '; /* a comment must fit in a row of a table */
    if (comment.length)
        json_object_set_new(adjustment, "comment", json_string(comment.bytes));
    text_free(&comment);
    return true;
}

static bool assign(struct directory *directory, const char *const *cells, json_t *adjustment,
                   struct error *error) {
    struct person person;
    if (!*cells[COLUMN_ID] && !*cells[COLUMN_STUDENT])
        return fail(error, "this row names no student");
    if (directory_find(directory, cells[COLUMN_ID], cells[COLUMN_STUDENT], &person, error) !=
        LOOKUP_FOUND)
        return false;
    struct student *student = directory_single_out(directory, person);
    if (!check_agrees(student->adjustment, adjustment, "score", error))
        return false;
    if (!check_agrees(student->adjustment, adjustment, "late", error))
        return false;
    combine(student, adjustment);
    return true;
}

/* A row that changes nothing is skipped, so a whole class list may be partly filled in. */
static bool read_row(void *directory, const char *const *cells, struct error *error) {
    json_t *adjustment = json_object();
    bool ok = read_cells(adjustment, cells, error);
    if (ok && json_object_size(adjustment))
        ok = assign(directory, cells, adjustment, error);
    json_decref(adjustment);
    return ok;
}

bool adjustments_read(struct directory *directory, const char *path, grade_warning_handler *warn,
                      struct error *error) {
    const struct headed_csv format = {.headings = headings,
                                      .required = 2,
                                      .check_columns = check_columns,
                                      .read_row = read_row,
                                      .context = directory,
                                      .warn = warn};
    return headed_csv_read(&format, path, error);
}

void adjustment_inherit(struct student *member, const struct student *group) {
    if (group->adjustment)
        combine(member, group->adjustment);
}
