/* Adds the entries of archives, including nested archives, to the uploads. Nothing is extracted. */
#pragma once

#include "grade/intake/uploads.h"

bool archive_detect(const struct text *bytes); /* by their first bytes */

/* Adds a class's archive from `bytes`, or if that is NULL from the descriptor. All or nothing. */
bool archive_add_class(struct uploads *uploads, int descriptor, const struct text *bytes,
                       const char *path, struct error *error);

/* Adds one student's archive. If it is damaged or too large, only that student is affected. */
void archive_add_student(struct uploads *uploads, int descriptor, const char *path);
