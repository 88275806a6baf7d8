#include "grade/intake/roster/teams.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "grade/intake/paths.h"
#include "grade/intake/roster/headed_csv.h"

enum { COLUMN_TEAM, COLUMN_ID, COLUMN_STUDENT };
static const char *const headings[] = {"team", "id", "student", NULL};

struct teams_reader {
    struct directory *directory;
    json_t *spellings; /* maps the words of a team's name to how it was first written */
    const char *path;
    grade_warning_handler *warn;
};

static bool check_columns(const bool *is_present, struct error *error) {
    return is_present[COLUMN_ID] || is_present[COLUMN_STUDENT] ||
           fail(error, "there is no column 'id': give each member a row, with a team and an id");
}

/* Case is ignored. Punctuation may be a slip, but "C++" and "C#" are two teams, so it is only
 * reported. The caller frees the name. */
static char *team_name(struct teams_reader *reader, const char *cell) {
    char *key = name_key(cell, NAME_WORDS);
    if (!json_object_get(reader->spellings, key))
        json_object_set_new_nocheck(reader->spellings, key, json_string_nocheck(cell));
    const char *first = json_string_value(json_object_get(reader->spellings, key));
    const bool is_same = strcasecmp(first, cell) == 0;
    if (!is_same)
        reader->warn("%s: '%.80s' and '%.80s' are taken for two teams", reader->path, first, cell);
    free(key);
    return printable_copy(is_same ? first : cell);
}

static bool read_member(void *context, const char *const *cells, struct error *error) {
    struct teams_reader *reader = context;
    struct directory *directory = reader->directory;
    const char *who = *cells[COLUMN_ID] ? cells[COLUMN_ID] : cells[COLUMN_STUDENT];
    if (!*who)
        return fail(error, "this row has no id");
    if (!*cells[COLUMN_TEAM]) /* a student who works alone */
        return true;
    struct person person;
    const enum lookup lookup =
        directory_find(directory, cells[COLUMN_ID], cells[COLUMN_STUDENT], &person, error);
    if (lookup == LOOKUP_NOBODY && !directory->roster->count)
        person.student = directory_add(directory, who);
    else if (lookup != LOOKUP_FOUND)
        return false;
    struct student *student = &directory->class->students[person.student];
    char *team = team_name(reader, cells[COLUMN_TEAM]);
    if (student->team && strcmp(student->team, team) != 0) {
        error_set(error, "'%.80s' is in two teams, '%.80s' and '%.80s'", who, student->team, team);
        free(team);
        return false;
    }
    free(student->team);
    student->team = team;
    return true;
}

bool teams_read(struct directory *directory, const char *path, grade_warning_handler *warn,
                struct error *error) {
    const struct class *class = directory->class;
    const size_t known = class->count;
    struct teams_reader reader = {
        .directory = directory, .spellings = json_object(), .path = path, .warn = warn};
    const struct headed_csv format = {.headings = headings,
                                      .required = 1,
                                      .check_columns = check_columns,
                                      .read_row = read_member,
                                      .context = &reader};
    const bool ok = headed_csv_read(&format, path, error);
    if (ok && class->count > known)
        warn("%s: '%s'%s handed in nothing; --roster would check that such ids are students'", path,
             class->students[known].id, class->count > known + 1 ? " and others" : "");
    json_decref(reader.spellings);
    return ok;
}

/* A course site's own entries are left to its rules, which also say whether they were late. */
static bool may_be_team(const struct student *student) {
    return !student->enrolment && !student->is_empty &&
           (!*student->site || strcmp(student->site, "pattern") == 0);
}

void teams_adopt_submissions(struct class *class) {
    struct name_index names = {0}; /* finds the first member of each team */
    json_t *teams = teams_list(class);
    const char *team;
    const json_t *members;
    json_object_foreach(teams, team, members) {
        name_index_add(&names, team, NAME_EXACT, row_at(members, 0));
    }
    for (size_t i = 0; i < class->count; i++) {
        struct student *student = &class->students[i];
        const json_t *found = may_be_team(student) ? name_index_find(&names, student->name) : NULL;
        if (json_array_size(found) != 1)
            continue;
        team = class->students[row_at(found, 0)].team;
        if (!student->team)
            student->team = duplicate_string(team);
        student->is_team = strcmp(student->team, team) == 0;
    }
    name_index_free(&names);
    json_decref(teams);
}

json_t *teams_list(const struct class *class) {
    json_t *teams = json_object();
    for (size_t i = 0; i < class->count; i++) {
        const char *team = class->students[i].team;
        if (team && !json_object_get(teams, team))
            json_object_set_new(teams, team, json_array());
        if (team)
            json_array_append_new(json_object_get(teams, team), json_integer((json_int_t)i));
    }
    return teams;
}
