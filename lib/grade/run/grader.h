/* Grades students against a rubric. Any number of threads may share a grader. */
#pragma once

#include "grade/intake/class.h"
#include "grade/rubric/rubric.h"
#include "grade/run/digest.h"
#include "grade/run/results.h"
#include "players/factory.h"

struct grader {
    const struct rubric *rubric;
    const struct class *class;
    bool reveal;    /* report hidden tests in full */
    bool all_games; /* report every game of a match with a budget in full */
    char starter_digest[DIGEST_SAMPLE_SIZE]; /* "" if it is unknown */
};

/* Returns the header of the results, and sets *hash to a hash of everything that results depend on
 * except the students. NULL if this machine cannot run the students' code safely. */
json_t *grader_make_header(const struct grader *grader, uint64_t *hash, struct error *error);

/* Plays the starter, so that results can say who still plays like it. Call this after
 * grader_make_header has checked the machine. */
void grader_sample_starter(struct grader *grader);

json_t *grader_grade(const struct grader *grader, const struct student *student);
/* The same for a player that is no student's, such as a built-in player. */
json_t *grader_grade_code(const struct grader *grader, const struct student_code *code);

/* A trial's entry in the results. The details let a student debug it, and a teacher replay it. */
json_t *trial_report(const struct trial_outcome *outcome);
void trial_report_add_details(json_t *report, const struct rubric *rubric,
                              struct trial_outcome *outcome);

/* Reports the compiler's message as a trial of the first visible test, so every format shows it. */
void trial_report_failed_build(json_t *tests, const struct runner *runner,
                               const struct error *cause);
