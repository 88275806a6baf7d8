/* Adds the files, folders and archives named on the command line to the uploads. */
#pragma once

#include "grade/intake/uploads.h"

bool collect_is_excluded(const struct uploads *uploads, const char *source);

/* Adds a folder recursively. Symbolic links are followed only at its top level, and only if
 * `follow_links`: a student's link could point to the rubric. */
bool collect_folder(struct uploads *uploads, const char *folder, bool follow_links,
                    struct error *error);

/* Adds a file or a class's archive under the name `path`. A `source` of "-" is stdin. */
bool collect_file(struct uploads *uploads, const char *source, const char *path,
                  struct error *error);
