/* Numbers, sizes and words, as people type them. */
#pragma once

#include <stddef.h>

#include "base/error.h"

/* COLUMNSxROWSxLEVELS. One number means a square, and levels is 1 unless given. */
struct size {
    uint32_t columns, rows, levels;
};

/* Each of these takes the whole text, and its error says what would have worked. */
bool parse_number(const char *text, uint64_t min, uint64_t max, uint64_t *out, struct error *error);
bool parse_decimal(const char *text, double min, double max, double *out, struct error *error);
bool parse_size(const char *text, struct size *out, struct error *error);
/* Finds the text, in either case, in a NULL-ended list. */
bool parse_choice(const char *text, const char *const *choices, int *out, struct error *error);

/* Reads the digits at *cursor, after any white space, and steps past them. False, with the cursor
 * unmoved, if there are none or they pass max. */
bool scan_number(const char **cursor, uint64_t max, uint64_t *out);

/* Steps past the phrase, in either case and after any white space, if it is next. */
bool scan_phrase(const char **cursor, const char *phrase);

/* Copies the next word, cut to fit, and steps past it. White space and any of `separators` part
 * words. False at the end of the text. */
bool scan_word(const char **cursor, const char *separators, char *word, size_t size);

const char *skip_space(const char *text);
char *trim(char *text); /* of white space at both ends, in place */
bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix); /* in either case, as for ".lua" */

/* Whether the text starts with #, and not as a spreadsheet's failed formula does, such as #REF!. */
bool starts_comment(const char *text);
