/* A string builder: a growable buffer of bytes, always followed by a NUL. A zeroed one is empty. */
#pragma once

#include <stddef.h>
#include <stdio.h>

#include "base/error.h"

struct text {
    char *bytes; /* NULL until something is added: see text_string */
    size_t length, capacity;
};

void text_add(struct text *text, const char *string);
void text_add_bytes(struct text *text, const void *bytes, size_t length);
void text_add_char(struct text *text, char character);
void text_repeat(struct text *text, char character, size_t count);
void text_printf(struct text *text, const char *format, ...) PRINTF_LIKE(2);

/* Lengthens the text by `length` bytes and returns them, for the caller to fill. */
char *text_extend(struct text *text, size_t length);

/* Appends untrusted bytes as valid UTF-8 that is safe to show on a terminal: control characters and
 * invalid sequences become \xNN. Characters in `keep`, such as "\n\t", are not escaped. */
void text_add_printable(struct text *text, const char *bytes, size_t length, const char *keep);

/* Appends each line of `lines` with the prefix before it and a newline after it. */
void text_add_indented(struct text *text, const char *prefix, const char *lines);

/* Appends a NULL-terminated list as "a, b or c". */
void text_add_choices(struct text *text, const char *const *choices);

const char *text_string(const struct text *text); /* never NULL */
void text_write(const struct text *text, FILE *out);
void text_truncate(struct text *text, size_t length); /* truncates to that length */
void text_drop(struct text *text, size_t length);     /* removes that many bytes from the front */
void text_free(struct text *text);
