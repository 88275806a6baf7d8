/* Finds the student whom a teacher means by an id or a name, in a file or an option. */
#pragma once

#include "grade/intake/class.h"
#include "grade/intake/roster/name_index.h"

/* The kinds of key, in the order that they are tried. */
enum directory_key { KEY_ROW_ID, KEY_STUDENT_ID, KEY_OTHER_ID, KEY_STUDENT_NAME, KEY_KINDS };

struct directory {
    struct class *class;
    struct roster *roster; /* matched with the class; it may have no rows */
    json_t *keys[KEY_KINDS];
    struct name_index row_names, student_names;
};

enum lookup { LOOKUP_FOUND, LOOKUP_NOBODY, LOOKUP_AMBIGUOUS };

/* Who was found: a student, and if a roster row led there, that row. */
struct person {
    size_t student;
    struct enrolment *row;
};

void directory_open(struct directory *directory, struct class *class, struct roster *roster);
void directory_close(struct directory *directory);

/* Either `id` or `name` may be "". If both are given, the id counts, and the name must not be
 * someone else's. Sets the error unless the result is LOOKUP_FOUND. */
enum lookup directory_find(const struct directory *directory, const char *id, const char *name,
                           struct person *person, struct error *error);

/* Adds a student with no files, whom later lookups find by the id. Returns the index. */
size_t directory_add(struct directory *directory, const char *id);

/* The student who stands for that person alone. A member of a group that handed in together is
 * added to the class, so the pointer is valid only until the next call. */
struct student *directory_single_out(struct directory *directory, struct person person);
