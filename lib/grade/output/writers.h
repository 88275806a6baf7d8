/* Writes a run's results, a student at a time, in the form that was asked for. */
#pragma once

#include "grade/output/gradebook.h"

enum grade_format {
    GRADES_TABLE,
    GRADES_CSV,
    GRADES_JSON,
    GRADES_TAP,
    GRADES_GRADESCOPE,
    GRADES_CANVAS,
    GRADES_MOODLE,
    GRADES_RECORDS,
};
extern const char *const grade_formats[];

/* Set the first group, and leave the rest 0. */
struct forms {
    enum grade_format format;
    FILE *out;
    const json_t *heading;
    size_t count;                /* of the students to come */
    struct gradebook *gradebook; /* for Canvas and Moodle */

    size_t written;
    struct table_column *columns;
    struct table *table;
    struct text afterword;
};

void forms_begin(struct forms *forms);
void forms_add(struct forms *forms, const json_t *student);
void forms_end(struct forms *forms);
