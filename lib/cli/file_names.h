/* What the name given to -o means: a format by its extension, or many files by a pattern. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/text.h"

/* The place of the path's extension in the list, or -1. The path may be NULL. */
int file_name_extension(const char *path, const char *const *extensions);

/* The format that the extension names, else `otherwise`. One that promises what the tool cannot
 * write, such as .jpg, ends the tool. */
int file_name_format(const char *path, const char *const *formats, int otherwise);

/* Ends the tool if the name is a picture's, and points to the tool that draws them. */
void file_name_refuse_picture(const char *path, const char *drawer);

/* For a tool that writes only text: refuses both kinds of name. */
void file_name_need_text(const char *path, const char *drawer);

/* Fills in %d or %03d with the number, and %s with the seed if there is one. False if the pattern,
 * which may be NULL, has no such place. */
bool file_name_fill(const char *pattern, uint64_t number, const uint64_t *seed, struct text *name);
