/* Lists zips and tars, and those inside them, among the uploads. Nothing is unpacked to disk. */
#pragma once

#include "grade/intake/uploads.h"

bool archive_begins(const struct text *bytes); /* whether they start as an archive does */

/* Adds a whole class's archive, from `bytes` or else the descriptor, or nothing if it fails. */
bool archive_add_class(struct uploads *uploads, int descriptor, const struct text *bytes,
                       const char *path, struct error *error);

/* Adds one student's archive. If it is damaged or too big, that is the student's problem alone. */
void archive_add_students(struct uploads *uploads, int descriptor, const char *path);
