/* Interprets the path given to -o: its extension selects a format, and a pattern names many files.
 */
#pragma once

#include "base/text.h"

/* The index of the path's extension in the list, or -1. The path may be NULL. */
int file_name_extension(const char *path, const char *const *extensions);

/* The index of the format that the extension names, or else `fallback`. Exits if the extension
 * names a format that the tool cannot write, such as .jpg. */
int file_name_format(const char *path, const char *const *formats, int fallback);

/* Exits if the extension names an image format, and suggests piping into `show_tool`. */
void file_name_refuse_picture(const char *path, const char *show_tool);

/* For a tool that writes only text: applies both checks above. */
void file_name_require_text(const char *path, const char *show_tool);

/* Sets `name` to the pattern with %d or %03d replaced by the number, and %s by the seed if there is
 * one. Returns false if the pattern is NULL or has no placeholder. */
bool file_name_expand(const char *pattern, uint64_t number, const uint64_t *seed,
                      struct text *name);
