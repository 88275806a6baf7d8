/* The steps from the tests' score to the grade: the team, then lateness, then adjustments. A result
 * keeps what each step needs, so the steps can be undone and taken again without grading. */
#pragma once

#include "grade/intake/class.h"
#include "grade/run/results.h"

/* The result of a student who handed in nothing, for a run with this header. */
json_t *finish_make_absent(const json_t *header, const struct student *student);

/* Returns a finished result to the student's own work, as the tests scored it. */
void finish_undo(json_t *result);

/* Adds a student to the class from a result that is not finished. The student holds the result. */
void finish_restore_student(struct class *class, json_t *result);

/* Records in the result the student's name, team, lateness and adjustment. */
void finish_describe(json_t *result, const struct student *student);

/* Whether the header's due time, rather than the site's mark, decides this lateness. */
bool finish_uses_due(const json_t *header, const struct lateness *lateness);

/* Days late, before any adjustment; LATE_DAYS_UNKNOWN if the site's mark cannot be read. */
int finish_days_late(const json_t *header, const struct lateness *lateness);

/* Gives each member's result the work with the best tests, and among equals the least late. Warns
 * if that was a choice. `members` lists indexes of students who hold their results. */
void finish_team(const json_t *header, const struct class *class, const json_t *members,
                 grade_warning_handler *warn);

/* Applies the header's late penalty, and the result's adjustment. */
void finish_score(const json_t *header, json_t *result);
