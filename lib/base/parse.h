/* Parses numbers, sizes and words as people type them. */
#pragma once

#include <stddef.h>

#include "base/error.h"

/* COLUMNSxROWSxLEVELS. One number means a square, and levels is 1 unless given. */
struct size {
    uint32_t columns, rows, levels;
};

/* Each of these parses the whole text. Its error says what would have been valid. */
bool parse_number(const char *text, uint64_t min, uint64_t max, uint64_t *out, struct error *error);
bool parse_decimal(const char *text, double min, double max, double *out, struct error *error);
bool parse_size(const char *text, struct size *out, struct error *error);
bool parse_choice(const char *text, const char *const *choices, int *out, struct error *error);

/* The index of the word in a NULL-terminated list, ignoring case, or -1. */
int find_word(const char *word, const char *const *list);

/* Reads the digits at *cursor, after any white space, and steps past them. Returns false, with the
 * cursor unmoved, if there are no digits or the number exceeds `max`. */
bool scan_number(const char **cursor, uint64_t max, uint64_t *out);

/* Steps past the phrase if it comes next, ignoring case and leading white space. */
bool scan_phrase(const char **cursor, const char *phrase);

/* Copies the next word, truncated to fit, and steps past it. Words end at white space or any of
 * `separators`. Returns false at the end of the text. */
bool scan_word(const char **cursor, const char *separators, char *word, size_t size);

const char *skip_space(const char *text);
char *trim(char *text); /* removes white space from both ends, in place */
bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix); /* ignoring case, as for ".lua" */

/* Whether the text starts with #, but not with a spreadsheet error such as #REF!. */
bool starts_comment(const char *text);
