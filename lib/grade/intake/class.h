/* The students found in the given files, folders and archives, sorted by name. */
#pragma once

#include "grade/intake/lateness.h"
#include "grade/intake/submission.h"

struct student {
    char *name, *id;  /* printable; the id may be "" */
    const char *site; /* the course site that named the files, or "" */
    struct lateness lateness;
    bool is_empty;                     /* there is no file at all */
    bool is_group;                     /* it counts for the roster rows of several people */
    bool is_team;                      /* it is a submission under a team's name, and on no row */
    const char *group;                 /* the roster's name for the group, or NULL */
    char *team;                        /* the name of the student's team, or NULL */
    const struct enrolment *enrolment; /* the first roster row that it counts for, or NULL */
    const struct handin *handins;      /* NULL for a student who is only on the roster */
    size_t handin_count;

    bool is_selected;   /* --student names it */
    json_t *adjustment; /* see adjustments.h; may be NULL */
    json_t *result;     /* held while it awaits the rest of the class; may be NULL */
};

struct class {
    const char *player_pattern;  /* a shell pattern for the player's file name, or NULL */
    const char *name_pattern;    /* see name_pattern.h; NULL to recognise the site */
    bool one_student;            /* read a folder or archive as one student */
    json_t *functions;           /* a set of the names of the graded functions, or NULL */
    grade_warning_handler *warn; /* may be NULL */

    bool has_download; /* some operand was read as a class, not as one student's work */
    bool has_unplaced; /* an entry that may hold code did not fit the name pattern */
    struct uploads uploads;
    struct handins handins;
    struct student *students;
    size_t count, capacity;
};

/* Call these before class_read. An excluded file or folder, such as the roster, is skipped wherever
 * it is found. A withheld script may be graded, but never required; nor may those of its modules
 * that define a graded function. class_exclude ignores NULL. */
void class_exclude(struct class *class, const char *path);
void class_withhold(struct class *class, const char *path);

/* Reads files, folders and archives. An unreadable operand is reported and skipped. */
void class_read(struct class *class, char *const *operands, int count, grade_error_handler *report);

/* Adds a student with no files. Call class_sort afterwards. */
struct student *class_add_student(struct class *class, const char *name, const char *id);
void class_sort(struct class *class);

/* The roster's name for the student or the group, or NULL. */
const char *student_roster_name(const struct student *student);

/* The name to show: the roster's, if the student has a row. The caller frees it. */
char *student_display_name(const struct student *student);

void class_open_submission(const struct class *class, const struct student *student,
                           struct submission *submission);

/* A hash of everything about the student that affects the tests. */
uint64_t class_hash_student(const struct class *class, const struct student *student);

void class_free(struct class *class);
