/* Which of a student's Lua files require which. */
#pragma once

#include "grade/intake/submission.h"

/* Sets `required` for each file, from the other files' outlines. A module's path may start in any
 * folder, unless `from_top`. */
void modules_mark_required(struct submitted_file *files, size_t count, bool from_top);

/* Finds the files that `main_file` requires from its own folder, recursively, except links and the
 * files in the path set `barred`. Returns an object from each relative name to the file's path. If
 * `functions` is not NULL, it has only the files that define one of them. */
json_t *modules_find_on_disk(const char *main_file, const json_t *barred, const json_t *functions);
