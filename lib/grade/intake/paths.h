/* What the name of a student's file tells. */
#pragma once

#include <sys/stat.h>

#include "base/error.h"
#include "base/text.h"

const char *path_base(const char *path); /* what follows the last slash */

/* How many bytes at the end of the path are ".lua" or ".lua.txt", in either case; else 0. */
size_t path_lua_ending(const char *path);
size_t path_archive_ending(const char *path); /* likewise for ".zip", ".tar.gz" and the rest */

/* Whether it is a document, a picture or what a compiler reads or leaves beside a program. */
bool path_is_no_program(const char *path);

/* Whether an editor or a system left it there: hidden files, __MACOSX, backups. */
bool path_is_litter(const char *path);

/* A copy in composed UTF-8. A name that is not UTF-8 is read in the encoding `otherwise`. */
char *name_in_unicode(const char *name, const char *otherwise);

/* Adds a path from an archive in composed UTF-8, with forward slashes and no way up or out. */
void path_add_tidy(struct text *out, const char *path);

bool path_leads_to(const char *path, const struct stat *file);

/* Fails if writing `output` would replace the file `input`. Either may be NULL. */
bool path_spares(const char *output, const char *input, struct error *error);

/* Adds a path that is relative to the folder which holds `file`, unless it is absolute. */
void path_add_beside(struct text *out, const char *file, const char *path);
