/* Writes an assignment that is ready to set: a starter file, a rubric and an autograder. */
#pragma once

#include "grade/rubric/rubric.h"

/* Replaces no file. Tells `warn` if the autograder lacks Gamebox's source to install from. */
bool starter_write(const struct subject *subject, const char *folder,
                   void (*warn)(const char *sentence), struct error *error);
