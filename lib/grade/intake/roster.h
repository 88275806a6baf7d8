/* The class list: a gradebook export, a grading worksheet or plain names. */
#pragma once

#include <jansson.h>

#include "base/csv.h"
#include "grade/intake/class.h"

struct enrolment {
    size_t row; /* in the sheet */
    char *name, *id;
};

struct roster {
    struct csv_table sheet;
    bool has_headings;
    size_t heading;               /* the row of column headings */
    struct enrolment *enrolments; /* in the order of their rows */
    size_t count;
    /* Hash tables from a string to the indexes of its enrolments. Groups, names and logins are
     * reduced to match keys: letters and digits only. */
    json_t *by_group, *by_id, *by_name;
    json_t *matches; /* owns the lists that roster_find builds */
};

bool roster_read(struct roster *roster, const char *path, struct error *error);
void roster_free(struct roster *roster);

/* The column with that heading, ignoring case and spacing, or -1. */
int roster_column(const struct roster *roster, const char *heading);

/* The indexes of the enrolments that a submission counts for: a group's members, the student with
 * its id, or the only student with its name. If there are none, calls any `warn` and returns NULL.
 */
const json_t *roster_find(const struct roster *roster, const char *name, const char *id,
                          grade_warning_handler *warn);

/* Adds the students with no submission to the class, and warns of submissions that match no
 * enrolment. Returns whether any submission matches. */
bool roster_add_missing(const struct roster *roster, struct class *class,
                        grade_warning_handler *warn);
