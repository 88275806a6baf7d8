#include "grade/intake/roster/roster.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/parse.h"
#include "grade/intake/roster/name_index.h"

enum { TITLE_ROWS_MAX = 10 };

/* Column headings, most likely first. */
static const char *const name_headings[] = {"student", "fullname", "name", "studentname", NULL};
static const char *const first_headings[] = {"firstname", "givenname", "first", NULL};
static const char *const last_headings[] = {"lastname", "surname", "familyname", "last", NULL};
static const char *const id_headings[] = {
    "identifier", "id",    "username",  "userid", "studentid",    "sid",   "idnumber",
    "sisloginid", "login", "sisuserid", "netid",  "emailaddress", "email", NULL};

int roster_column_count(const struct roster *roster) {
    return roster->has_headings ? (int)roster->sheet.rows[roster->heading].count : 0;
}

const char *roster_heading(const struct roster *roster, int column) {
    return csv_table_cell(&roster->sheet, roster->heading, column);
}

const char *roster_cell(const struct roster *roster, size_t enrolment, int column) {
    return csv_table_cell(&roster->sheet, roster->enrolments[enrolment].row, column);
}

static bool same_letters(const char *left, const char *right) {
    char *a = name_key(left, NAME_LETTERS), *b = name_key(right, NAME_LETTERS);
    const bool same = strcmp(a, b) == 0;
    free(a);
    free(b);
    return same;
}

int roster_column(const struct roster *roster, const char *heading) {
    for (int i = 0; i < roster_column_count(roster); i++)
        if (same_letters(roster_heading(roster, i), heading))
            return i;
    return -1;
}

/* The last point or comma is the decimal mark, unless there are several of it. */
bool roster_parse_points(const char *cell, double *points, bool *has_decimal_comma) {
    const char *point = strrchr(cell, '.'), *comma = strrchr(cell, ',');
    const char *mark = !point || (comma && comma > point) ? comma : point;
    if (mark && strchr(cell, *mark) != mark)
        mark = NULL;
    struct text plain = {0};
    struct error ignored;
    for (const char *at = cell; *at; at++)
        if (at == mark || !strchr("., ", *at))
            text_add_char(&plain, at == mark ? '.' : *at);
    const bool ok = parse_decimal(text_string(&plain), 0, 1e9, points, &ignored);
    *has_decimal_comma = mark && mark == comma;
    text_free(&plain);
    return ok;
}

static int column_among(const struct roster *roster, const char *const *headings) {
    int column = -1;
    while (column < 0 && *headings)
        column = roster_column(roster, *headings++);
    return column;
}

/* Titles may precede the heading row, which is the row with the most kinds of known heading. */
static void find_heading(struct roster *roster, const char *id_heading) {
    const char *const given[] = {id_heading, NULL};
    const char *const *const kinds[] = {name_headings, first_headings, last_headings, id_headings,
                                        given};
    size_t best = 0, most = 0;
    roster->has_headings = true;
    for (; roster->heading < MIN(roster->sheet.count, TITLE_ROWS_MAX); roster->heading++) {
        size_t known = 0;
        for (size_t i = 0; i < COUNT_OF(kinds); i++)
            known += column_among(roster, kinds[i]) >= 0;
        if (known > most)
            best = roster->heading;
        most = MAX(most, known);
    }
    roster->heading = best;
    roster->has_headings = most > 0;
}

/* Column indexes; -1 for an absent column. */
struct columns {
    int name, first, last;
    int ids[COUNT_OF(id_headings) + 2], id_count;
};

static bool looks_like_id(const char *cell) {
    return strpbrk(cell, "0123456789@") && !strchr(cell, ' ');
}

/* No one is called "Period 3", "Present:" or "Class roster". is_title_line does not apply: it
 * separates words from data, but names are words too. */
static bool looks_like_title(const struct csv_table *sheet, size_t row) {
    const char *cell = csv_table_cell(sheet, row, 0), *at = cell;
    if (looks_like_id(cell))
        return false;
    for (char word[16]; scan_word(&at, "", word, sizeof word);)
        if (!strcasecmp(word, "roster") || !strcasecmp(word, "students") ||
            !strcasecmp(word, "names"))
            return true;
    return strpbrk(cell, "0123456789:") != NULL;
}

/* Skips the titles above a list without headings, unless later rows look like titles too. */
static size_t first_name_row(const struct csv_table *sheet) {
    size_t first = 0;
    while (first < MIN(sheet->count, TITLE_ROWS_MAX) && looks_like_title(sheet, first))
        first++;
    for (size_t row = first; row < sheet->count; row++)
        if (looks_like_title(sheet, row))
            return 0;
    return 2 * first < sheet->count ? first : 0;
}

/* With no headings, a row is "Name", "Last, First", or a name and an id in either order. */
static struct columns guess_columns(const struct csv_table *sheet, size_t row) {
    const char *left = csv_table_cell(sheet, row, 0), *right = csv_table_cell(sheet, row, 1);
    if (!looks_like_id(right) && !(*right && looks_like_id(left)))
        return (struct columns){.name = -1, .first = 1, .last = 0};
    const int id = looks_like_id(right) ? 1 : 0;
    return (struct columns){.name = 1 - id, .first = -1, .last = -1, .ids = {id}, .id_count = 1};
}

static struct columns find_columns(const struct roster *roster) {
    struct columns columns = {.name = column_among(roster, name_headings),
                              .first = column_among(roster, first_headings),
                              .last = column_among(roster, last_headings)};
    if (roster->identifier_column >= 0) {
        if (columns.name < 0 && columns.last < 0)
            columns.name = worksheet_name_column(roster);
        columns.ids[columns.id_count++] = roster->identifier_column;
        if (strchr(csv_table_cell(&roster->sheet, roster->heading + 1, 2), '@'))
            columns.ids[columns.id_count++] = 2;
    }
    for (const char *const *heading = id_headings; *heading; heading++)
        if ((columns.ids[columns.id_count] = roster_column(roster, *heading)) >= 0)
            columns.id_count++;
    return columns;
}

/* Each site's export has the column that holds the ids of its downloads. */
static const char *find_site(const struct roster *roster) {
    const bool has_split_names =
        roster_column(roster, "LastName") == 0 && roster_column(roster, "FirstName") == 1;
    const int id = roster_column(roster, "ID");
    if ((has_split_names ? id == 2 : roster_column(roster, "Student") == 0 && id == 1) &&
        roster_column(roster, "Section") > id)
        return "canvas";
    if (roster_column(roster, "SID") >= 0)
        return "gradescope";
    return roster_column(roster, "Username") >= 0 ? "blackboard" : "";
}

/* In any language, Canvas's row of maximums comes before the students, and has a label and points
 * but no id or section. */
static bool is_points_row(const struct roster *roster, size_t row) {
    const struct csv_table *sheet = &roster->sheet;
    if (same_letters(csv_table_cell(sheet, row, 0), "Points Possible") ||
        same_letters(csv_table_cell(sheet, row, 1), "Points Possible"))
        return true;
    if (roster->count || strcmp(roster->site, "canvas") != 0)
        return false;
    const int section = roster_column(roster, "Section");
    bool has_points = false, comma;
    double points;
    for (int i = roster_column(roster, "ID"); i < roster_column_count(roster); i++) {
        const char *cell = csv_table_cell(sheet, row, i);
        if (i <= section && *cell)
            return false;
        has_points |= roster_parse_points(cell, &points, &comma);
    }
    return has_points;
}

/* False for a row of totals, and for the repeated headings of concatenated exports. */
static bool is_student(const struct roster *roster, size_t row) {
    const struct csv_table *sheet = &roster->sheet;
    const char *label = csv_table_cell(sheet, row, 0);
    bool has_words = false, is_heading = roster->has_headings;
    for (int i = 0; i < (int)sheet->rows[row].count; i++) {
        is_heading &= strcmp(csv_table_cell(sheet, row, i), roster_heading(roster, i)) == 0;
        has_words = has_words || !same_letters(csv_table_cell(sheet, row, i), "");
    }
    return has_words && !is_heading && !same_letters(label, "Total") &&
           !same_letters(label, "Average");
}

/* A spreadsheet may have turned 1001 into 1001.0. */
static json_t *read_id(const char *id) {
    const size_t digits = strspn(id, "0123456789");
    return json_stringn_nocheck(id, digits && strcmp(id + digits, ".0") == 0 ? digits : strlen(id));
}

static void enrol(struct roster *roster, const struct columns *columns, size_t row) {
    const struct csv_table *sheet = &roster->sheet;
    const char *last = csv_table_cell(sheet, row, columns->last),
               *first = csv_table_cell(sheet, row, columns->first);
    struct text name = {0};
    text_add(&name, csv_table_cell(sheet, row, columns->name));
    if (!name.length)
        text_printf(&name, "%s%s%s", last, *last && *first ? ", " : "", first);
    const char *id = columns->id_count ? csv_table_cell(sheet, row, columns->ids[0]) : "";
    const char *number = strcmp(roster->site, "moodle") == 0 ? worksheet_number(id) : NULL;
    const char *key = csv_table_cell(sheet, row, roster->id_column);
    if (name.length || *id || *key) {
        json_t *ids = json_pack("[o]", read_id(number ? number : id));
        for (int i = number && number != id ? 0 : 1; i < columns->id_count; i++)
            if (*csv_table_cell(sheet, row, columns->ids[i]))
                json_array_append_new(ids, read_id(csv_table_cell(sheet, row, columns->ids[i])));
        if (*key)
            json_array_append_new(ids, read_id(key));
        const char *own = json_string_value(json_array_get(ids, 0));
        id = *key ? json_string_value(json_array_get(ids, json_array_size(ids) - 1)) : own;
        if (!name.length)
            text_add(&name, *own ? own : id);
        roster->enrolments[roster->count++] =
            (struct enrolment){.row = row,
                               .name = duplicate_string(name.bytes),
                               .id = duplicate_string(id),
                               .ids = ids};
    }
    text_free(&name);
}

static void read_students(struct roster *roster, const char *id_heading) {
    find_heading(roster, id_heading);
    roster->site = find_site(roster);
    /* Other sites' lists have identifiers too, but no grades. */
    const bool is_other_list = id_heading && roster_column(roster, "Identifier") >= 0 &&
                               roster_column(roster, "Grade") < 0;
    const bool is_worksheet =
        strcmp(roster->site, "canvas") != 0 && !is_other_list && worksheet_recognise(roster);
    const size_t first =
        roster->has_headings ? roster->heading + 1 : first_name_row(&roster->sheet);
    const struct columns columns =
        roster->has_headings ? find_columns(roster) : guess_columns(&roster->sheet, first);
    roster->name_column = columns.name;
    roster->id_column = id_heading ? roster_column(roster, id_heading) : -1;
    roster->enrolments = allocate(roster->sheet.count, sizeof *roster->enrolments);
    for (size_t row = first; row < roster->sheet.count; row++) {
        if (is_points_row(roster, row))
            roster->points_row = roster->points_row ? roster->points_row : row;
        else if (is_student(roster, row))
            enrol(roster, &columns, row);
    }
    roster->grade_column = is_worksheet && roster->count ? worksheet_grade_column(roster) : -1;
}

bool roster_read(struct roster *roster, const struct roster_options *options, struct error *error) {
    const char *path = options->path, *group_heading = options->group_column;
    *roster = (struct roster){.site = "", .identifier_column = -1};
    if (!csv_table_read(&roster->sheet, path, error))
        return false;
    if (roster->sheet.count)
        read_students(roster, options->id_column);
    roster->group_column = roster_column(roster, group_heading ? group_heading : "Group");
    if (!roster->count)
        error_set(error, "%s: the roster lists no students", path);
    else if (options->id_column && roster->id_column < 0)
        error_set(error, "%s: there is no column '%.80s' for --id-column", path,
                  options->id_column);
    else if (group_heading && roster->group_column < 0)
        error_set(error, "%s: there is no column '%.80s' for --group-column", path, group_heading);
    else
        return true;
    roster_free(roster);
    return false;
}

void roster_free(struct roster *roster) {
    for (size_t i = 0; i < roster->count; i++) {
        free(roster->enrolments[i].name);
        free(roster->enrolments[i].id);
        json_decref(roster->enrolments[i].ids);
    }
    free(roster->enrolments);
    csv_table_free(&roster->sheet);
    *roster = (struct roster){0};
}
