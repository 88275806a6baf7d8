/* Counts the students who share each cause of failure. Messages that differ only in their files,
 * lines, names and numbers are one cause. */
#pragma once

#include "grade/run/results.h"

/* `causes` is a JSON object, at first empty. `label` stands for the student, and is copied. */
void causes_add(json_t *causes, const json_t *student, const char *label);

/* Removes and returns the cause with the most students, or NULL. It has one student's message as
 * "example", the "test" if it is a wrong answer, and the labels of its "students". */
json_t *causes_take_commonest(json_t *causes);
