/* One student's page: the grade, then the tests that lost points, then the rest. It is made from
 * that student's result alone, so it cannot reveal a classmate's. */
#pragma once

#include "grade/run/results.h"

/* Appends all of the page but grade_page_end. */
void student_page_add(struct text *out, const json_t *header, const json_t *student);
