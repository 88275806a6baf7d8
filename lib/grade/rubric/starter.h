/* Writes a ready-made assignment: a starter file, a rubric and a Gradescope autograder. */
#pragma once

#include "grade/rubric/rubric.h"
#include "grade/status.h"

/* Never overwrites a file. Warns if Gamebox's source, which the autograder builds, is missing. */
bool starter_write(const struct subject *subject, const char *folder, grade_warning_handler *warn,
                   struct error *error);
