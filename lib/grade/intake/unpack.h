/* Students' files on disk, under the names that they are graded by. */
#pragma once

#include "grade/intake/class.h"

bool submission_unpack(const struct submission *submission, const char *folder,
                       struct error *error);

/* Makes the folder, which must be new, and one in it for each student who handed in code. */
void class_unpack(const struct class *class, const char *folder,
                  void (*complain)(const struct error *error));
