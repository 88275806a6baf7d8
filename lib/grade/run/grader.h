/* Grades one student at a time, by a rubric. Any number of threads may share a grader. */
#pragma once

#include "grade/intake/class.h"
#include "grade/rubric/rubric.h"
#include "grade/run/results.h"
#include "players/factory.h"

struct grader {
    const struct rubric *rubric;
    const struct class *class;
    bool reveal;           /* hidden tests are told in full, as for the teacher's own eyes */
    struct program runner; /* for students' programs; its command is NULL for Lua */

    json_t *heading; /* set by grader_begin */
    uint64_t hash;   /* of all but the students that the results depend on */
};

/* Fails if the machine cannot run this class's code in safety. Free the heading afterwards. */
bool grader_begin(struct grader *grader, struct error *error);

json_t *grader_grade(const struct grader *grader, const struct student *student);
