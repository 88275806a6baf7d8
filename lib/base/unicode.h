/* Stepping through, measuring and wrapping UTF-8 strings, whatever the locale. A byte that is not
 * valid UTF-8 counts as one character, one column wide. */
#pragma once

#include <stdint.h>

#include "base/text.h"

enum { UNICODE_INVALID = -1 };

/* Returns the code point at *cursor, or UNICODE_INVALID, and steps past it. At the end of the
 * string it returns 0 and does not move. */
int32_t unicode_next(const char **cursor);

/* The length in bytes of the string's first character; 0 for an empty string. */
size_t unicode_char_length(const char *string);

/* The length in bytes of the longest run of whole characters that fits in `max_bytes`. */
size_t unicode_cut(const char *string, size_t max_bytes);

/* The offset of the character that ends at `offset`; 0 if `offset` is 0. */
size_t unicode_previous(const char *string, size_t offset);

/* Terminal columns: 0 for a combining accent, 2 for a Chinese character. */
int unicode_char_width(int32_t code);
size_t unicode_width(const char *string);

/* Greedy word wrap. Returns the length in bytes of the line that starts at *cursor, and moves the
 * cursor to the next line. A line ends at a newline, or else at the last space that fits in
 * `columns`. A word that is longer than a line is split. */
size_t unicode_wrap_line(const char **cursor, int columns);

/* Appends the string wrapped to `columns`, with a newline and `indent` spaces between lines but
 * nothing after the last. The indent is not counted in `columns`. Returns the number of lines. */
int unicode_wrap(struct text *out, const char *string, int columns, int indent);
