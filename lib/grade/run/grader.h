/* Grades students against a rubric. Any number of threads may share a grader. */
#pragma once

#include "grade/intake/class.h"
#include "grade/rubric/rubric.h"
#include "grade/run/results.h"
#include "players/factory.h"

struct grader {
    const struct rubric *rubric;
    const struct class *class;
    bool reveal;           /* report hidden tests in full */
    struct program runner; /* runs students' programs; its command is NULL for Lua */
};

/* Returns the header of the results, and sets *hash to a hash of everything that results depend on
 * except the students. NULL if this machine cannot run the students' code safely. */
json_t *grader_make_header(const struct grader *grader, uint64_t *hash, struct error *error);

json_t *grader_grade(const struct grader *grader, const struct student *student);

/* A trial's entry in the results: enough for a student to debug it, and a teacher to replay it. */
json_t *trial_report(const struct rubric *rubric, struct trial_outcome *outcome);
