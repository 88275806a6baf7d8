#include "grade/intake/roster/directory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* Ignores case, and what a spreadsheet does to a number: 007 may come back as 7 or 7.0. */
static char *make_key(const char *id, size_t length) {
    char *key = duplicate(id, length);
    const size_t digits = strspn(key, "0123456789");
    if (digits && (!key[digits] || strcmp(key + digits, ".0") == 0)) {
        const size_t zeros = MIN(strspn(key, "0"), digits - 1);
        key[digits] = '\0';
        memmove(key, key + zeros, digits - zeros + 1);
    }
    for (char *at = key; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return key;
}

static void add_key(json_t *keys, const char *id, size_t length, size_t index) {
    char *key = make_key(id, length);
    if (*key && !json_object_get(keys, key))
        json_object_set_new_nocheck(keys, key, json_array());
    if (*key)
        json_array_append_new(json_object_get(keys, key), json_integer((json_int_t)index));
    free(key);
}

static void index_student(struct directory *directory, size_t index) {
    const struct student *student = &directory->class->students[index];
    if (!student->is_group) /* a group's number is from another series */
        add_key(directory->keys[KEY_STUDENT_ID], student->id, strlen(student->id), index);
    add_key(directory->keys[KEY_STUDENT_NAME], student->name, strlen(student->name), index);
    name_index_add_person(&directory->student_names, student->name, index);
    if (student->group)
        name_index_add(&directory->student_names, student->group, NAME_EXACT, index);
    /* Merged results remember the roster's name, even if the roster is not given again. */
    const char *shown = json_string_value(json_object_get(student->result, "name"));
    if (shown)
        name_index_add_person(&directory->student_names, shown, index);
}

void directory_open(struct directory *directory, struct class *class, struct roster *roster) {
    *directory = (struct directory){.class = class, .roster = roster};
    for (int kind = 0; kind < KEY_KINDS; kind++)
        directory->keys[kind] = json_object();
    for (size_t i = 0; i < roster->count; i++) {
        const struct enrolment *row = &roster->enrolments[i];
        add_key(directory->keys[KEY_ROW_ID], row->id, strlen(row->id), i);
        for (size_t j = 0; j < json_array_size(row->ids); j++) {
            const char *id = json_string_value(json_array_get(row->ids, j));
            add_key(directory->keys[KEY_OTHER_ID], id, strlen(id), i);
            add_key(directory->keys[KEY_OTHER_ID], id, strcspn(id, "@"), i);
        }
        name_index_add_person(&directory->row_names, row->name, i);
    }
    for (size_t i = 0; i < class->count; i++)
        index_student(directory, i);
}

void directory_close(struct directory *directory) {
    for (int kind = 0; kind < KEY_KINDS; kind++)
        json_decref(directory->keys[kind]);
    name_index_free(&directory->row_names);
    name_index_free(&directory->student_names);
}

/* The rows or the students that have some key. */
struct hits {
    const json_t *indexes; /* NULL for none */
    bool are_rows;
};

static struct hits find_id(const struct directory *directory, const char *id) {
    char *key = make_key(id, strlen(id));
    struct hits hits = {0};
    for (int kind = 0; kind < KEY_KINDS && !hits.indexes; kind++)
        hits = (struct hits){.indexes = json_object_get(directory->keys[kind], key),
                             .are_rows = kind == KEY_ROW_ID || kind == KEY_OTHER_ID};
    free(key);
    return hits;
}

static struct hits find_name(const struct directory *directory, const char *name) {
    const json_t *rows = name_index_find(&directory->row_names, name);
    if (rows)
        return (struct hits){.indexes = rows, .are_rows = true};
    return (struct hits){.indexes = name_index_find(&directory->student_names, name)};
}

static struct person person_at(const struct directory *directory, struct hits hits, size_t i) {
    if (!hits.are_rows)
        return (struct person){.student = row_at(hits.indexes, i)};
    struct enrolment *row = &directory->roster->enrolments[row_at(hits.indexes, i)];
    return (struct person){.student = row->claim, .row = row};
}

/* Rows with one id are one person, as a student in two sections is. */
static bool is_same_person(struct person a, struct person b) {
    if (a.row && b.row)
        return a.row == b.row || (*a.row->id && strcmp(a.row->id, b.row->id) == 0);
    return a.student == b.student;
}

static bool includes(const struct directory *directory, struct hits hits, struct person person) {
    for (size_t i = 0; i < json_array_size(hits.indexes); i++)
        if (is_same_person(person_at(directory, hits, i), person))
            return true;
    return false;
}

/* The student and id of a line of our own output, which may be a group's. */
static bool find_exactly(const struct directory *directory, const char *id, const char *name,
                         struct person *person) {
    const json_t *students = name_index_find(&directory->student_names, name);
    for (size_t i = 0; *id && i < json_array_size(students); i++) {
        *person = (struct person){.student = row_at(students, i)};
        if (strcmp(directory->class->students[person->student].id, id) == 0)
            return true;
    }
    return false;
}

static bool check_unique(const struct directory *directory, struct hits hits, const char *key,
                         struct error *error) {
    const struct person first = person_at(directory, hits, 0);
    for (size_t i = 1; i < json_array_size(hits.indexes); i++)
        if (!is_same_person(person_at(directory, hits, i), first))
            return fail(error,
                        "'%.80s' is more than one student: give an id that game-grade --list shows",
                        key);
    if (first.row && first.row->state == ROW_CONTESTED)
        return fail(error,
                    "several submissions match the roster row of '%.80s': see game-grade --list",
                    key);
    return true;
}

enum lookup directory_find(const struct directory *directory, const char *id, const char *name,
                           struct person *person, struct error *error) {
    if (find_exactly(directory, id, name, person))
        return LOOKUP_FOUND;
    const char *key = *id ? id : name;
    const struct hits named = find_name(directory, name);
    const struct hits hits = *id || !named.indexes ? find_id(directory, key) : named;
    if (!hits.indexes) {
        error_set(error, "there is no student '%.80s' %s", key,
                  directory->roster->count
                      ? "on the roster or among the submissions"
                      : "among the submissions; --roster adds those who handed in nothing");
        return LOOKUP_NOBODY;
    }
    if (!check_unique(directory, hits, key, error))
        return LOOKUP_AMBIGUOUS;
    *person = person_at(directory, hits, 0);
    if (named.indexes && !includes(directory, named, *person)) {
        error_set(error, "'%.80s' and '%.80s' are different students", id, name);
        return LOOKUP_AMBIGUOUS;
    }
    return LOOKUP_FOUND;
}

size_t directory_add(struct directory *directory, const char *id) {
    class_add_student(directory->class, id, id);
    index_student(directory, directory->class->count - 1);
    return directory->class->count - 1;
}

struct student *directory_single_out(struct directory *directory, struct person person) {
    struct class *class = directory->class;
    struct enrolment *row = person.row;
    if (!row || !class->students[person.student].is_group)
        return &class->students[person.student];
    if (!row->has_stand_in) {
        class_add_student(class, row->name, row->id);
        row->has_stand_in = true;
        row->stand_in = class->count - 1;
    }
    return &class->students[row->stand_in];
}
