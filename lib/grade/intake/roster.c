#include "grade/intake/roster.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "base/parse.h"

enum { TITLE_ROWS_MAX = 10, WORKSHEET_COLUMNS_MIN = 4, PARTICIPANT_WORD_MIN = 8 };

/* Headings as keys, the likeliest first. */
static const char *const name_headings[] = {"student", "fullname", "name", "studentname", NULL};
static const char *const first_headings[] = {"firstname", "givenname", "first", NULL};
static const char *const last_headings[] = {"lastname", "surname", "familyname", "last", NULL};
static const char *const id_headings[] = {
    "identifier", "id",    "username",  "userid", "studentid",    "sid",   "idnumber",
    "sisloginid", "login", "sisuserid", "netid",  "emailaddress", "email", NULL};

/* Just the letters and digits, in lower case and without accents, as sites reduce names. */
static char *key_of(const char *name) {
    utf8proc_uint8_t *folded = NULL;
    utf8proc_map((const utf8proc_uint8_t *)name, 0, &folded,
                 UTF8PROC_NULLTERM | UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD |
                     UTF8PROC_STRIPMARK);
    char *key = folded ? (char *)folded : duplicate_string(name), *out = key;
    for (const char *at = key; *at;) {
        if (starts_with(at, "\xE2\x80") && at[2]) /* dashes and curly quotes */
            at += 3;
        else if (isalnum((unsigned char)*at++) || at[-1] & 0x80)
            *out++ = at[-1];
    }
    *out = '\0';
    return key;
}

int roster_column(const struct roster *roster, const char *heading) {
    char *wanted = key_of(heading);
    int found = -1;
    for (size_t i = 0; roster->headed && found < 0 && i < roster->sheet.rows[roster->heading].count;
         i++) {
        char *key = key_of(sheet_cell(&roster->sheet, roster->heading, i));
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

/* A worksheet in another language is known by its first column: one word, then a number. */
static bool is_foreign_worksheet(const struct roster *roster) {
    const struct sheet *sheet = &roster->sheet;
    if (sheet->count <= roster->heading + 1 ||
        sheet->rows[roster->heading].count < WORKSHEET_COLUMNS_MIN)
        return false;
    const char *cell = sheet_cell(sheet, roster->heading + 1, 0),
               *number = participant_number(cell);
    return number && number - cell >= PARTICIPANT_WORD_MIN &&
           column_among(roster, name_headings) != 0 && roster_column(roster, "username") != 0 &&
           !participant_number(sheet_cell(sheet, roster->heading, 0));
}

/* Titles may come first. Of the rows that could be headings, the one that holds the most is. */
static void find_heading(struct roster *roster) {
    const char *const *const kinds[] = {name_headings, first_headings, last_headings, id_headings};
    size_t best = 0, most = 0;
    roster->headed = true;
    for (; roster->heading < MIN(roster->sheet.count, TITLE_ROWS_MAX); roster->heading++) {
        size_t known = 0;
        for (size_t i = 0; i < COUNT_OF(kinds); i++)
            known += column_among(roster, kinds[i]) >= 0;
        if (known > most)
            best = roster->heading;
        most = MAX(most, known);
    }
    roster->heading = best;
    roster->headed = most > 0 || is_foreign_worksheet(roster);
}

static void add_key(struct enrolment *enrolment, const char *name, size_t length) {
    char *part = duplicate(name, length), *key = key_of(part);
    if (*key && enrolment->key_count < ROSTER_KEYS_MAX)
        enrolment->keys[enrolment->key_count++] = key;
    else
        free(key);
    free(part);
}

/* "One, Student" also goes by "Student One", and the reverse. */
static void add_name_keys(struct enrolment *enrolment, const char *name) {
    const char *joint = strchr(name, ',') ? strchr(name, ',') : strrchr(name, ' ');
    struct text turned = {0};
    text_printf(&turned, "%s%.*s", joint ? joint : "", joint ? (int)(joint - name) : 0, name);
    add_key(enrolment, name, strlen(name));
    add_key(enrolment, turned.bytes ? turned.bytes : "", turned.length);
    text_free(&turned);
}

/* Each is -1 if there is none. */
struct columns {
    int name, first, last, group;
    int ids[COUNT_OF(id_headings)], id_count;
    bool is_worksheet;
};

static bool looks_like_id(const char *cell) {
    return strpbrk(cell, "0123456789@") && !strchr(cell, ' ');
}

/* No one is called "Period 3", "Present:" or "Class roster". */
static bool looks_like_title(const struct sheet *sheet, size_t row) {
    const char *cell = sheet_cell(sheet, row, 0), *at = cell;
    if (looks_like_id(cell))
        return false;
    for (char word[16]; scan_word(&at, "", word, sizeof word);)
        if (!strcasecmp(word, "roster") || !strcasecmp(word, "students") ||
            !strcasecmp(word, "names"))
            return true;
    return strpbrk(cell, "0123456789:") != NULL;
}

/* Of a list with no headings. Titles are passed over, unless more rows further down are like them.
 */
static size_t first_listed(const struct sheet *sheet) {
    size_t first = 0;
    while (first < MIN(sheet->count, TITLE_ROWS_MAX) && looks_like_title(sheet, first))
        first++;
    for (size_t row = first; row < sheet->count; row++)
        if (looks_like_title(sheet, row))
            return 0;
    return 2 * first < sheet->count ? first : 0;
}

/* With no headings, a row is "Name", "Last, First", or a name and an id either way round. */
static struct columns guess_columns(const struct sheet *sheet, size_t row) {
    const char *left = sheet_cell(sheet, row, 0), *right = sheet_cell(sheet, row, 1);
    if (looks_like_id(right) || (*right && looks_like_id(left)))
        return (struct columns){!looks_like_id(right), -1, -1, -1, {looks_like_id(right)}, 1};
    return (struct columns){-1, 1, 0, -1};
}

static struct columns find_columns(const struct roster *roster) {
    struct columns columns = {column_among(roster, name_headings),
                              column_among(roster, first_headings),
                              column_among(roster, last_headings), roster_column(roster, "group")};
    for (const char *const *heading = id_headings; *heading; heading++)
        if ((columns.ids[columns.id_count] = roster_column(roster, *heading)) >= 0)
            columns.id_count++;
    columns.is_worksheet = roster_column(roster, "identifier") >= 0;
    if (!columns.is_worksheet && is_foreign_worksheet(roster))
        return (struct columns){1, -1, -1, -1, {0}, 1, true};
    return columns;
}

/* Not a row of points or totals, nor the headings again, as in exports joined end to end. */
static bool is_student(const struct roster *roster, size_t row) {
    const struct sheet *sheet = &roster->sheet;
    bool has_words = false, is_heading = roster->headed, is_summary = false;
    for (size_t i = 0; i < sheet->rows[row].count; i++) {
        char *key = key_of(sheet_cell(sheet, row, i));
        is_summary |= strcmp(key, "pointspossible") == 0 ||
                      (i == 0 && (strcmp(key, "total") == 0 || strcmp(key, "average") == 0));
        is_heading &= strcmp(sheet_cell(sheet, row, i), sheet_cell(sheet, roster->heading, i)) == 0;
        has_words |= *key != '\0';
        free(key);
    }
    return has_words && !is_heading && !is_summary;
}

/* A spreadsheet may have made 1001 into 1001.0. */
static char *copy_id(const char *id) {
    const size_t digits = strspn(id, "0123456789");
    return duplicate(id, digits && strcmp(id + digits, ".0") == 0 ? digits : strlen(id));
}

static void enrol(struct roster *roster, const struct columns *columns, size_t row) {
    const struct sheet *sheet = &roster->sheet;
    const char *last = sheet_cell(sheet, row, columns->last),
               *first = sheet_cell(sheet, row, columns->first);
    struct text name = {0};
    text_add(&name, sheet_cell(sheet, row, columns->name));
    if (!name.length)
        text_printf(&name, "%s%s%s", last, *last && *first ? ", " : "", first);
    const char *id = columns->id_count ? sheet_cell(sheet, row, columns->ids[0]) : "";
    if (columns->is_worksheet && participant_number(id))
        id = participant_number(id);
    if (name.length || *id) {
        struct enrolment *enrolment = &roster->enrolments[roster->count++];
        *enrolment =
            (struct enrolment){row, duplicate_string(name.length ? name.bytes : id), copy_id(id),
                               key_of(sheet_cell(sheet, row, columns->group))};
        add_name_keys(enrolment, enrolment->name);
        for (int i = 0; i < columns->id_count; i++) {
            const char *other_id = sheet_cell(sheet, row, columns->ids[i]);
            add_key(enrolment, other_id, strcspn(other_id, "@"));
        }
    }
    text_free(&name);
}

enum alias_kind { ALIAS_GROUP, ALIAS_ID, ALIAS_KEY };

struct alias {
    enum alias_kind kind;
    const char *text;
    size_t place; /* among the enrolments */
};

static int compare_aliases(const void *left, const void *right) {
    const struct alias *a = left, *b = right;
    const int order = a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->text, b->text);
    return order ? order : (a->place > b->place) - (a->place < b->place);
}

static void add_alias(struct roster *roster, struct alias alias) {
    if (*alias.text)
        roster->aliases[roster->alias_count++] = alias;
}

static void list_aliases(struct roster *roster) {
    roster->aliases = allocate(roster->count * (ROSTER_KEYS_MAX + 2), sizeof *roster->aliases);
    for (size_t i = 0; i < roster->count; i++) {
        const struct enrolment *one = &roster->enrolments[i];
        add_alias(roster, (struct alias){ALIAS_GROUP, one->group, i});
        add_alias(roster, (struct alias){ALIAS_ID, one->id, i});
        for (int key = 0; key < one->key_count; key++)
            add_alias(roster, (struct alias){ALIAS_KEY, one->keys[key], i});
    }
    qsort(roster->aliases, roster->alias_count, sizeof *roster->aliases, compare_aliases);
}

bool roster_read(struct roster *roster, const char *path, struct error *error) {
    if (!sheet_read(&roster->sheet, path, error))
        return false;
    if (!roster->sheet.count)
        return fail(error, "%s: the roster lists no students", path);
    find_heading(roster);
    const size_t first = roster->headed ? roster->heading + 1 : first_listed(&roster->sheet);
    const struct columns columns =
        roster->headed ? find_columns(roster) : guess_columns(&roster->sheet, first);
    roster->enrolments = allocate(roster->sheet.count + 1, sizeof *roster->enrolments);
    for (size_t row = first; row < roster->sheet.count; row++)
        if (is_student(roster, row))
            enrol(roster, &columns, row);
    if (!roster->count) {
        roster_free(roster);
        return fail(error, "%s: the roster lists no students", path);
    }
    list_aliases(roster);
    return true;
}

void roster_free(struct roster *roster) {
    for (size_t i = 0; i < roster->count; i++) {
        struct enrolment *enrolment = &roster->enrolments[i];
        while (enrolment->key_count)
            free(enrolment->keys[--enrolment->key_count]);
        free(enrolment->name);
        free(enrolment->id);
        free(enrolment->group);
    }
    free(roster->enrolments);
    free(roster->aliases);
    sheet_free(&roster->sheet);
    *roster = (struct roster){0};
}

/* Sets the places of all the enrolments that have that alias, in order. Returns how many. */
static size_t look_up(const struct roster *roster, enum alias_kind kind, const char *text,
                      size_t *found) {
    const struct alias wanted = {kind, text};
    size_t first = 0, count = 0;
    for (size_t end = roster->alias_count; first < end;) {
        const size_t middle = (first + end) / 2;
        if (compare_aliases(&roster->aliases[middle], &wanted) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    for (size_t i = first; i < roster->alias_count; i++) {
        const struct alias *alias = &roster->aliases[i];
        if (alias->kind != kind || strcmp(alias->text, text) != 0)
            break;
        if (!count || found[count - 1] != alias->place)
            found[count++] = alias->place;
    }
    return count;
}

static bool is_number(const char *id) {
    return *id && !id[strspn(id, "0123456789")];
}

/* A namesake with another number of the same length is someone else. Returns how many are left. */
static size_t drop_namesakes(const struct roster *roster, const char *id, size_t *found,
                             size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const char *other = roster->enrolments[found[i]].id;
        if (!is_number(id) || !is_number(other) || strlen(id) != strlen(other))
            found[kept++] = found[i];
    }
    return kept;
}

size_t roster_find(const struct roster *roster, const char *name, const char *id, size_t *found) {
    char *name_key = key_of(name), *local_id = duplicate(id, strcspn(id, "@")),
         *id_key = key_of(local_id);
    size_t count = look_up(roster, ALIAS_GROUP, name_key, found);
    if (!count)
        count = look_up(roster, ALIAS_ID, id, found);
    if (!count)
        count = look_up(roster, ALIAS_KEY, id_key, found) == 1;
    if (!count)
        count = drop_namesakes(roster, id, found, look_up(roster, ALIAS_KEY, name_key, found)) == 1;
    free(name_key);
    free(local_id);
    free(id_key);
    return count;
}

static const char unmatched[] = "matches no one on the roster, or more than one";

static void warn_of(const char *name, const char *id, const char *trouble,
                    void (*warn)(const char *sentence)) {
    struct error warning;
    error_set(&warning, "%s%s%s %s", name, *id ? " " : "", id, trouble);
    warn(warning.cause);
}

void roster_check(const struct roster *roster, const char *name, const char *id,
                  void (*warn)(const char *sentence)) {
    size_t *found = allocate(roster->count, sizeof *found);
    if (!roster_find(roster, name, id, found))
        warn_of(name, id, unmatched, warn);
    free(found);
}

bool roster_call(const struct roster *roster, struct class *class,
                 void (*warn)(const char *sentence)) {
    size_t *found = allocate(roster->count, sizeof *found);
    bool *present = allocate(roster->count, sizeof *present), anyone = false;
    for (size_t i = 0; i < class->count; i++) {
        const struct student *student = &class->students[i];
        size_t count = roster_find(roster, student->name, student->id, found);
        if (!count)
            warn_of(student->name, student->id, unmatched, warn);
        else if (present[*found])
            warn_of(student->name, student->id,
                    "is a second submission of someone on the roster; the gradebook gets the first",
                    warn);
        anyone |= count > 0;
        while (count)
            present[found[--count]] = true;
    }
    for (size_t i = 0; i < roster->count; i++)
        if (!present[i])
            class_add_missing(class, roster->enrolments[i].name, roster->enrolments[i].id);
    class_sort(class);
    free(present);
    free(found);
    return anyone;
}
