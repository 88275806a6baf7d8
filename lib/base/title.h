/* Decides whether a line of a user's file is a title or a row of headings, rather than data.
 *
 * A line is a title if it is a spreadsheet's "sep=" line, or if all of these hold:
 *   - It contains a word: a run of letters in any script, at least two of them different, that
 *     the caller's data could not spell.
 *   - No field starts with a spreadsheet's error, such as #REF!, which stands for lost data.
 *   - The caller does not claim the line as data.
 * Each reader decides where titles may appear, and how many. */
#pragma once

#include <stdbool.h>

/* What counts as the caller's data. Every field is optional. */
struct title_rules {
    const char *data_letters; /* lower case; a run of only these, in either case, is not a word */
    int min_letters;          /* different letters that a word needs, if more than two */
    bool (*is_data)(const char *line, const void *context);
    const void *context;
};

bool is_title_line(const char *line, struct title_rules rules);
