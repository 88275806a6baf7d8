/* The columns of Moodle's grading worksheet are the identifier; the name and email address, unless
 * marking is blind; the status; the group, if there are teams; the grade and then its maximum or
 * scale; some more; the date of the grade; and the feedback, if that is enabled. */
#include "grade/intake/roster/roster.h"

#include <string.h>

#include "base/memory.h"

enum { TITLE_ROWS_MAX = 10, COLUMNS_MIN = 4, WORD_BYTES_MIN = 8 };

const char *worksheet_number(const char *identifier) {
    const char *number = identifier + strcspn(identifier, "0123456789");
    return *number && !number[strspn(number, "0123456789")] ? number : NULL;
}

/* Whether most identifiers are one word, of at least that many bytes, and then a number. */
static bool has_identifiers(const struct roster *roster, size_t word_bytes_min) {
    const struct csv_table *sheet = &roster->sheet;
    const char *model = NULL;
    size_t length = 0, alike = 0;
    for (size_t row = roster->heading + 1; row < sheet->count; row++) {
        const char *cell = csv_table_cell(sheet, row, roster->identifier_column);
        const char *number = worksheet_number(cell);
        if (number && !model) {
            model = cell;
            length = number - cell;
        }
        alike += number && number == cell + length && strncmp(cell, model, length) == 0;
    }
    return model && 2 * alike >= sheet->count - roster->heading - 1 && length >= word_bytes_min;
}

/* In another language, the headings are the last row with a label before the first identifier. */
static bool find_translated_heading(struct roster *roster) {
    static const char *const other_lists[] = {"Student", "Name", "Full name", "Username"};
    const struct csv_table *sheet = &roster->sheet;
    roster->heading = 0;
    roster->identifier_column = 0;
    for (size_t row = 0; row < MIN(sheet->count, TITLE_ROWS_MAX); row++) {
        const char *label = csv_table_cell(sheet, row, 0);
        if (worksheet_number(label) && sheet->rows[roster->heading].count >= COLUMNS_MIN &&
            *csv_table_cell(sheet, roster->heading, 1))
            break;
        roster->heading = *label ? row : roster->heading;
    }
    for (size_t i = 0; i < COUNT_OF(other_lists); i++)
        if (roster_column(roster, other_lists[i]) == 0)
            return false;
    return roster_column_count(roster) >= COLUMNS_MIN &&
           !worksheet_number(roster_heading(roster, 0)) && has_identifiers(roster, WORD_BYTES_MIN);
}

bool worksheet_recognise(struct roster *roster) {
    struct roster found = *roster;
    found.has_headings = true;
    found.site = "moodle";
    bool is_worksheet = find_translated_heading(&found);
    for (size_t row = 0; !is_worksheet && row < MIN(found.sheet.count, TITLE_ROWS_MAX); row++) {
        found.heading = row;
        found.identifier_column = roster_column(&found, "Identifier");
        is_worksheet = found.identifier_column >= 0 && has_identifiers(&found, 0);
    }
    if (is_worksheet)
        *roster = found;
    return is_worksheet;
}

/* Under blind marking the second column is the status, which most rows share. */
int worksheet_name_column(const struct roster *roster) {
    json_t *values = json_object();
    for (size_t row = roster->heading + 1; row < roster->sheet.count; row++)
        json_object_set_new_nocheck(values, csv_table_cell(&roster->sheet, row, 1), json_true());
    const bool differ = 2 * json_object_size(values) >= roster->sheet.count - roster->heading - 1;
    json_decref(values);
    return differ && roster_column(roster, "Status") != 1 ? 1 : -1;
}

/* Whether each cell is blank or a number, and is followed by one positive number in all rows. */
static bool precedes_maximum(const struct roster *roster, int column) {
    double points = 0;
    bool comma;
    for (size_t i = 0; i < roster->count; i++) {
        const char *grade = roster_cell(roster, i, column);
        if (strcmp(roster_cell(roster, i, column + 1), roster_cell(roster, 0, column + 1)) != 0 ||
            (*grade && !roster_parse_points(grade, &points, &comma)))
            return false;
    }
    return roster_parse_points(roster_cell(roster, 0, column + 1), &points, &comma) && points > 0;
}

/* Whether each cell is blank or a word of a scale, which follows it with a word on each line. */
static bool precedes_scale(const struct roster *roster, int column) {
    const char *scale = roster_cell(roster, 0, column + 1);
    for (size_t i = 0; i < roster->count; i++) {
        const char *grade = roster_cell(roster, i, column);
        const bool is_empty_date = strcmp(grade, "-") == 0;
        if (strcmp(roster_cell(roster, i, column + 1), scale) != 0 || is_empty_date ||
            !strstr(scale, grade))
            return false;
    }
    return strchr(scale, '\n') != NULL;
}

int worksheet_grade_column(const struct roster *roster) {
    int found = roster_column(roster, "Grade"), candidates = 0;
    if (found >= 0)
        return found;
    for (int column = 1; column + 1 < roster_column_count(roster); column++) {
        if (precedes_maximum(roster, column) || precedes_scale(roster, column)) {
            found = column;
            candidates++;
        }
    }
    return candidates == 1 ? found : -1;
}

/* A date is never blank: it is "-" until there is one. */
static bool holds_dates(const struct roster *roster, int column) {
    for (size_t i = 0; i < roster->count; i++)
        if (!strpbrk(roster_cell(roster, i, column), "-0123456789"))
            return false;
    return true;
}

/* The feedback follows the last date. */
int worksheet_comments_column(const struct roster *roster, int grade_column) {
    if (roster_column(roster, "Grade") >= 0)
        return roster_column(roster, "Feedback comments");
    for (int column = roster_column_count(roster) - 1; column > grade_column + 1; column--)
        if (holds_dates(roster, column))
            return *roster_heading(roster, column + 1) ? column + 1 : -1;
    return -1;
}
