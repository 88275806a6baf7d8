/* Writes a ready-made assignment: a starter file, a rubric and a Gradescope autograder. */
#pragma once

#include "grade/rubric/rubric.h"

extern const char *const starter_languages[]; /* "lua" first; ends with NULL */

/* `language` is an index into starter_languages. Never overwrites a file. Warns if Gamebox's
 * source, which the autograder builds, is missing. */
bool starter_write(const struct subject *subject, int language, const char *folder,
                   grade_warning_handler *warn, struct error *error);
