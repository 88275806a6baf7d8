/* The students' pages as one zip, named as the course site's bulk upload needs them. */
#pragma once

#include "grade/run/results.h"
#include "grade/status.h"

/* Fails if the results show hidden tests. */
struct feedback_zip *feedback_zip_open(const char *path, const json_t *header,
                                       grade_warning_handler *warn, struct error *error);

/* `file_name` is for a student from no site that takes feedback in bulk. */
void feedback_zip_add(struct feedback_zip *zip, const json_t *student, const char *file_name,
                      const struct text *page);

/* Reports the students whom the site will not reach, and frees the zip. */
bool feedback_zip_close(struct feedback_zip *zip, struct error *error);
