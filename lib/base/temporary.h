/* Temporary files and folders, in TMPDIR or else /tmp. None outlives the program, whether it exits
 * or is ended by SIGHUP, SIGINT, SIGTERM or SIGPIPE. Any thread may call these functions. */
#pragma once

#include "base/text.h"

/* A file with no name, open for reading and writing. NULL on failure. */
FILE *temporary_file(struct error *error);

/* Creates an empty folder, and sets `path`, which must be empty, to its absolute path. */
bool temporary_folder(struct text *path, struct error *error);

/* Removes such a folder with everything in it, and frees `path`. Ignores an empty path. */
void temporary_remove(struct text *path);

/* Treats one file of the caller's, the unfinished output, as temporary too. */
void temporary_track(const char *path);

void temporary_clean_up(void); /* call this before _exit */
