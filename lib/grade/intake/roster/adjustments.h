/* The files of --adjust: CSV with the column `id` or `student`, and any of `points`, `score`,
 * `late` and `comment`. A student's adjustment is a JSON object with those four keys, each
 * optional. */
#pragma once

#include "grade/intake/roster/directory.h"

/* Adds each row to its student's adjustment. Points and comments accumulate; a second, different
 * score or number of days is an error. */
bool adjustments_read(struct directory *directory, const char *path, grade_warning_handler *warn,
                      struct error *error);

/* Adds a group's adjustment to a member's, whose own score and days prevail. */
void adjustment_inherit(struct student *member, const struct student *group);
