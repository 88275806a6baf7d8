/* Who handed in what: the students that files, folders and archives hold, sorted by name. */
#pragma once

#include "grade/intake/submission.h"

struct student {
    char *name, *id; /* printable; the id may be "" */
    bool late;
    const struct handin *handins;
    size_t handin_count;
};

/* Set the first group and the choices in `uploads`, and leave the rest 0. */
struct class {
    const char *wanted; /* a shell pattern for the name of the player's file, or NULL */
    bool one;           /* a folder or an archive is one student */

    struct uploads uploads;
    struct handins handins;
    struct student *students;
    size_t count, capacity;
    size_t *strays; /* the uploads that are no one's */
    size_t stray_count, stray_capacity;
};

/* Reads files, folders and archives. One that cannot be read is told to `complain`, and left out.
 */
void class_read(struct class *class, char *const *operands, int count,
                void (*complain)(const struct error *error));

/* Adds a student with no files. Call class_sort after the last. */
void class_add_missing(struct class *class, const char *name, const char *id);
void class_sort(struct class *class);

void class_open_submission(const struct class *class, const struct student *student,
                           struct submission *submission);

/* Changes with anything about the student that could change the result. */
uint64_t class_hash_student(const struct class *class, const struct student *student);

void class_free(struct class *class);
