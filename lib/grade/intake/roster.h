/* The list of who is in the class: a gradebook's export, a grading worksheet or bare names. */
#pragma once

#include "grade/intake/class.h"
#include "grade/intake/csv.h"

enum { ROSTER_KEYS_MAX = 8 };

struct enrolment {
    size_t row; /* in the sheet */
    char *name, *id;
    char *group;                 /* as keys are spelled; may be "" */
    char *keys[ROSTER_KEYS_MAX]; /* the names that its owner may go by, in letters and digits */
    int key_count;
};

/* Start one as {0}. */
struct roster {
    struct sheet sheet;
    bool headed;
    size_t heading;               /* the row of the columns' names */
    struct enrolment *enrolments; /* in the order of their rows */
    size_t count;
    struct alias *aliases; /* every group, id and key of the enrolments, sorted */
    size_t alias_count;
};

bool roster_read(struct roster *roster, const char *path, struct error *error);
void roster_free(struct roster *roster);

/* The column with that heading, in any case and spacing, or -1. */
int roster_column(const struct roster *roster, const char *heading);

/* Sets the places in `found` of the enrolments that a submission counts for: a group's members, or
 * the one with its id, or the only one with its name. `found` has room for all. Returns how many.
 */
size_t roster_find(const struct roster *roster, const char *name, const char *id, size_t *found);

/* Tells `warn` if a submission counts for no one. */
void roster_check(const struct roster *roster, const char *name, const char *id,
                  void (*warn)(const char *sentence));

/* Adds those who handed nothing in to the class, and tells `warn` of submissions that are not on
 * the roster. Returns whether any is on it. */
bool roster_call(const struct roster *roster, struct class *class,
                 void (*warn)(const char *sentence));
