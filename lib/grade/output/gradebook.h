/* Fills in scores in a roster exported from Canvas or Moodle, for import back into that site. */
#pragma once

#include "grade/intake/roster/roster.h"
#include "grade/run/results.h"
#include "grade/status.h"

struct gradebook_options {
    const struct roster *roster; /* matched with the class */
    bool is_moodle;              /* otherwise Canvas */
    const char *column;          /* the heading of the column to fill; may be NULL */
    double out_of;               /* the maximum on the site; 0 to read it from the roster */
    grade_warning_handler *warn;
};

/* NULL if the site could not import this roster, so that no grading is wasted. */
struct gradebook *gradebook_open(const struct gradebook_options *options, const json_t *header,
                                 struct error *error);

/* `index` is that of the student's claim. A row whose student is never added keeps its cells. */
void gradebook_add(struct gradebook *gradebook, size_t index, const json_t *student);

/* Adds the file to import, and warns of each existing grade that it changes. */
void gradebook_close(struct gradebook *gradebook, struct text *out);
