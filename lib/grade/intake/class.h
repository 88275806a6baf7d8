/* The students found in the given files, folders and archives, sorted by name. */
#pragma once

#include "grade/intake/submission.h"

struct student {
    char *name, *id; /* printable; the id may be "" */
    bool late;
    const struct handin *handins;
    size_t handin_count;
};

struct class {
    const char *player_pattern; /* a shell pattern for the player's file name, or NULL */
    bool one_student;           /* read a folder or archive as one student */

    struct uploads uploads;
    struct handins handins;
    struct student *students;
    size_t count, capacity;
    size_t *strays; /* the indexes of uploads that belong to no student */
    size_t stray_count, stray_capacity;
};

/* Reads files, folders and archives. An unreadable operand is reported and skipped. */
void class_read(struct class *class, char *const *operands, int count, grade_error_handler *report);

/* Adds a student with no files. Call class_sort afterwards. */
struct student *class_add_student(struct class *class, const char *name, const char *id);
void class_sort(struct class *class);

void class_open_submission(const struct class *class, const struct student *student,
                           struct submission *submission);

/* A hash of everything about the student that affects the result. */
uint64_t class_hash_student(const struct class *class, const struct student *student);

void class_free(struct class *class);
