/* The teacher's page: the class's scores, its commonest failures and a grid of students by tests.
 */
#pragma once

#include "grade/run/results.h"

struct overview *overview_new(const json_t *header);
void overview_add(struct overview *overview, const json_t *student, const char *file_name);

/* Appends all of the page but grade_page_end, and frees the overview. */
void overview_close(struct overview *overview, struct text *out);
