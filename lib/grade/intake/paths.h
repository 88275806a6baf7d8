/* Classifies, sanitizes and compares the paths of submitted files. */
#pragma once

#include <jansson.h>
#include <sys/stat.h>

#include "base/text.h"

const char *path_base(const char *path); /* what follows the last slash */

/* The length of a suffix such as ".lua" or ".lua.txt", ignoring case; 0 if there is none. */
size_t path_lua_suffix(const char *path);
size_t path_archive_suffix(const char *path); /* likewise for ".zip", ".tar.gz" and so on */

/* Whether the file is a document, an image, a header or a build product, and so not a program. */
bool path_is_auxiliary(const char *path);

/* Whether an editor or operating system left the file: hidden files, __MACOSX, backups. */
bool path_is_junk(const char *path);

/* Adds a path from an archive as NFC UTF-8, with forward slashes and no "." or ".." components. */
void path_add_sanitized(struct text *out, const char *path);

/* Adds `path`, resolved relative to the folder that contains `file`. */
void path_add_sibling(struct text *out, const char *file, const char *path);

/* A set of files on disk, whatever their paths, held in a JSON object. A NULL set is empty, and a
 * path that is NULL or does not exist is not added. */
void path_set_add(json_t *set, const char *path);
bool path_set_has(const json_t *set, const struct stat *file);

char *printable_copy(const char *name); /* with control characters and invalid bytes escaped */
