/* Writes a ready-made assignment: a starter file, a rubric and a Gradescope autograder. One from
 * the course also has a reference solution, and a folder to hand to students. */
#pragma once

#include "grade/rubric/rubric.h"

extern const char *const starter_languages[]; /* "lua" first; ends with NULL */

/* `name` is a game, a task or an assignment of the course. `language` is an index into
 * starter_languages. Never overwrites a file. Warns if Gamebox's source, which the autograder
 * builds, is missing. */
bool starter_write(const char *name, int language, const char *folder, grade_warning_handler *warn,
                   struct error *error);

/* The standard starter file as a student would hand it in, in the language of the class's uploads.
 * Its status is GRADE_MISSING if there is none in that language. */
void starter_make_submission(const struct subject *subject, const struct uploads *uploads,
                             struct submission *submission);
