#include "grade/intake/roster.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "base/parse.h"
#include "base/unicode.h"

enum { TITLE_ROWS_MAX = 10, WORKSHEET_COLUMNS_MIN = 4, PARTICIPANT_WORD_MIN = 8 };

/* Column headings as match keys, most likely first. */
static const char *const name_headings[] = {"student", "fullname", "name", "studentname", NULL};
static const char *const first_headings[] = {"firstname", "givenname", "first", NULL};
static const char *const last_headings[] = {"lastname", "surname", "familyname", "last", NULL};
static const char *const id_headings[] = {
    "identifier", "id",    "username",  "userid", "studentid",    "sid",   "idnumber",
    "sisloginid", "login", "sisuserid", "netid",  "emailaddress", "email", NULL};

/* Reduces a name to lower-case letters and digits without accents, as course sites do. */
static char *match_key(const char *name) {
    utf8proc_uint8_t *folded = NULL;
    utf8proc_map((const utf8proc_uint8_t *)name, 0, &folded,
                 UTF8PROC_NULLTERM | UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD |
                     UTF8PROC_STRIPMARK);
    char *key = folded ? (char *)folded : duplicate_string(name), *out = key;
    for (const char *at = key, *next = key; *at; at = next) {
        const int32_t code = unicode_next(&next);
        const bool is_punctuation = code >= 0x2000 && code <= 0x203F; /* dashes and curly quotes */
        if (isascii(code) ? isalnum(code) : !is_punctuation)
            while (at < next)
                *out++ = *at++;
    }
    *out = '\0';
    return key;
}

int roster_column(const struct roster *roster, const char *heading) {
    char *wanted = match_key(heading);
    int found = -1;
    for (size_t i = 0;
         roster->has_headings && found < 0 && i < roster->sheet.rows[roster->heading].count; i++) {
        char *key = match_key(csv_table_cell(&roster->sheet, roster->heading, i));
        found = strcmp(key, wanted) == 0 ? (int)i : -1;
        free(key);
    }
    free(wanted);
    return found;
}

static int column_among(const struct roster *roster, const char *const *headings) {
    int column = -1;
    while (column < 0 && *headings)
        column = roster_column(roster, *headings++);
    return column;
}

/* Moodle's identifier is a word in the site's language and a number: "Participant 2001". */
static const char *participant_number(const char *cell) {
    const char *number = cell + strcspn(cell, "0123456789");
    return *number && !number[strspn(number, "0123456789")] ? number : NULL;
}

/* A worksheet in another language is recognised by its first column: one word, then a number. */
static bool is_localized_worksheet(const struct roster *roster) {
    const struct csv_table *sheet = &roster->sheet;
    if (sheet->count <= roster->heading + 1 ||
        sheet->rows[roster->heading].count < WORKSHEET_COLUMNS_MIN)
        return false;
    const char *cell = csv_table_cell(sheet, roster->heading + 1, 0),
               *number = participant_number(cell);
    if (!number || number - cell < PARTICIPANT_WORD_MIN)
        return false;
    return column_among(roster, name_headings) != 0 && roster_column(roster, "username") != 0 &&
           !participant_number(csv_table_cell(sheet, roster->heading, 0));
}

/* Titles may precede the heading row, which is the row with the most kinds of known heading. */
static void find_heading(struct roster *roster) {
    const char *const *const kinds[] = {name_headings, first_headings, last_headings, id_headings};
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
    roster->has_headings = most > 0 || is_localized_worksheet(roster);
}

static void add_to_index(json_t *table, const char *key, size_t enrolment) {
    if (!*key)
        return;
    if (!json_object_get(table, key))
        json_object_set_new_nocheck(table, key, json_array());
    json_t *list = json_object_get(table, key),
           *last = json_array_get(list, json_array_size(list) - 1);
    if (!last || (size_t)json_integer_value(last) != enrolment)
        json_array_append_new(list, json_integer((json_int_t)enrolment));
}

/* Indexes the match key of the text before any of the characters in `stop`. */
static void add_key(json_t *table, const char *text, const char *stop, size_t enrolment) {
    char *part = duplicate(text, strcspn(text, stop)), *key = match_key(part);
    add_to_index(table, key, enrolment);
    free(key);
    free(part);
}

/* "One, Student" also matches "Student One", and vice versa. */
static void add_name_keys(json_t *table, const char *name, size_t enrolment) {
    const char *separator = strchr(name, ',') ? strchr(name, ',') : strrchr(name, ' ');
    struct text reversed = {0};
    if (separator)
        text_printf(&reversed, "%s%.*s", separator, (int)(separator - name), name);
    add_key(table, name, "", enrolment);
    add_key(table, text_string(&reversed), "", enrolment);
    text_free(&reversed);
}

/* Column indexes; -1 for an absent column. */
struct columns {
    int name, first, last, group;
    int ids[COUNT_OF(id_headings)], id_count;
    bool is_worksheet;
};

/* The layout with an id in column 0 or 1, and a name in the other. */
static struct columns name_and_id(int id) {
    return (struct columns){
        .name = 1 - id, .first = -1, .last = -1, .group = -1, .ids = {id}, .id_count = 1};
}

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
        return (struct columns){.name = -1, .first = 1, .last = 0, .group = -1};
    return name_and_id(looks_like_id(right) ? 1 : 0);
}

static struct columns find_columns(const struct roster *roster) {
    struct columns columns = {.name = column_among(roster, name_headings),
                              .first = column_among(roster, first_headings),
                              .last = column_among(roster, last_headings),
                              .group = roster_column(roster, "group")};
    for (const char *const *heading = id_headings; *heading; heading++)
        if ((columns.ids[columns.id_count] = roster_column(roster, *heading)) >= 0)
            columns.id_count++;
    columns.is_worksheet = roster_column(roster, "identifier") >= 0;
    if (!columns.is_worksheet && is_localized_worksheet(roster)) {
        columns = name_and_id(0);
        columns.is_worksheet = true;
    }
    return columns;
}

/* False for a row of points or totals, and for the repeated headings of concatenated exports. */
static bool is_student(const struct roster *roster, size_t row) {
    const struct csv_table *sheet = &roster->sheet;
    bool has_words = false, is_heading = roster->has_headings, is_summary = false;
    for (size_t i = 0; i < sheet->rows[row].count; i++) {
        char *key = match_key(csv_table_cell(sheet, row, i));
        is_summary |= strcmp(key, "pointspossible") == 0 ||
                      (i == 0 && (strcmp(key, "total") == 0 || strcmp(key, "average") == 0));
        is_heading &=
            strcmp(csv_table_cell(sheet, row, i), csv_table_cell(sheet, roster->heading, i)) == 0;
        has_words |= *key != '\0';
        free(key);
    }
    return has_words && !is_heading && !is_summary;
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
    if (columns->is_worksheet && participant_number(id))
        id = participant_number(id);
    if (name.length || *id) {
        const size_t index = roster->count++;
        struct enrolment *enrolment = &roster->enrolments[index];
        const size_t digits = strspn(id, "0123456789");
        const bool is_decimal = digits && strcmp(id + digits, ".0") == 0; /* from a spreadsheet */
        *enrolment = (struct enrolment){.row = row,
                                        .name = duplicate_string(name.length ? name.bytes : id),
                                        .id = duplicate(id, is_decimal ? digits : strlen(id))};
        add_to_index(roster->by_id, enrolment->id, index);
        add_key(roster->by_group, csv_table_cell(sheet, row, columns->group), "", index);
        add_name_keys(roster->by_name, enrolment->name, index);
        for (int i = 0; i < columns->id_count; i++)
            add_key(roster->by_name, csv_table_cell(sheet, row, columns->ids[i]), "@", index);
    }
    text_free(&name);
}

bool roster_read(struct roster *roster, const char *path, struct error *error) {
    *roster = (struct roster){0};
    if (!csv_table_read(&roster->sheet, path, error))
        return false;
    if (!roster->sheet.count)
        return fail(error, "%s: the roster lists no students", path);
    find_heading(roster);
    const size_t first =
        roster->has_headings ? roster->heading + 1 : first_name_row(&roster->sheet);
    const struct columns columns =
        roster->has_headings ? find_columns(roster) : guess_columns(&roster->sheet, first);
    roster->enrolments = allocate(roster->sheet.count + 1, sizeof *roster->enrolments);
    roster->by_group = json_object();
    roster->by_id = json_object();
    roster->matches = json_array();
    roster->by_name = json_object();
    for (size_t row = first; row < roster->sheet.count; row++)
        if (is_student(roster, row))
            enrol(roster, &columns, row);
    if (!roster->count) {
        roster_free(roster);
        return fail(error, "%s: the roster lists no students", path);
    }
    return true;
}

void roster_free(struct roster *roster) {
    for (size_t i = 0; i < roster->count; i++) {
        free(roster->enrolments[i].name);
        free(roster->enrolments[i].id);
    }
    free(roster->enrolments);
    json_decref(roster->by_group);
    json_decref(roster->by_id);
    json_decref(roster->matches);
    json_decref(roster->by_name);
    csv_table_free(&roster->sheet);
    *roster = (struct roster){0};
}

static bool is_number(const char *id) {
    return *id && !id[strspn(id, "0123456789")];
}

/* The only enrolment with that key, or NULL. One with another numeric id of equal length is a
 * namesake, and does not count. */
static json_t *find_only(const struct roster *roster, const char *name, const char *id) {
    char *key = match_key(name);
    const json_t *list = json_object_get(roster->by_name, key);
    json_t *found = json_array();
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *other = roster->enrolments[json_integer_value(json_array_get(list, i))].id;
        if (!is_number(id) || !is_number(other) || strlen(id) != strlen(other))
            json_array_append(found, json_array_get(list, i));
    }
    free(key);
    json_array_append_new(roster->matches, found);
    return json_array_size(found) == 1 ? found : NULL;
}

const json_t *roster_find(const struct roster *roster, const char *name, const char *id,
                          grade_warning_handler *warn) {
    char *name_key = match_key(name), *local_id = duplicate(id, strcspn(id, "@"));
    const json_t *found = json_object_get(roster->by_group, name_key);
    found = found ? found : json_object_get(roster->by_id, id);
    found = found ? found : find_only(roster, local_id, "");
    found = found ? found : find_only(roster, name, id);
    if (!found && warn)
        warn("%s%s%s matches no one on the roster, or more than one", name, *id ? " " : "", id);
    free(name_key);
    free(local_id);
    return found;
}

bool roster_add_missing(const struct roster *roster, struct class *class,
                        grade_warning_handler *warn) {
    bool *present = allocate(roster->count, sizeof *present), anyone = false;
    for (size_t i = 0; i < class->count; i++) {
        const char *name = class->students[i].name, *id = class->students[i].id;
        const json_t *found = roster_find(roster, name, id, warn);
        if (found && present[json_integer_value(json_array_get(found, 0))])
            warn("%s%s%s is a second submission for one roster row; the gradebook gets the first",
                 name, *id ? " " : "", id);
        anyone |= found != NULL;
        for (size_t j = 0; j < json_array_size(found); j++)
            present[json_integer_value(json_array_get(found, j))] = true;
    }
    for (size_t i = 0; i < roster->count; i++)
        if (!present[i])
            class_add_student(class, roster->enrolments[i].name, roster->enrolments[i].id);
    class_sort(class);
    free(present);
    return anyone;
}
