/* The output formats of the -play tools. */
#pragma once

#include "core/record.h"

enum record_format {
    RECORD_FORMAT_RECORD,
    RECORD_FORMAT_BOARD,
    RECORD_FORMAT_LINE,
    RECORD_FORMAT_TSV,
    RECORD_FORMAT_JSON,
    RECORD_FORMAT_SUMMARY /* writes nothing for a single game */
};
extern const char *const record_formats[];

const char *record_format_heading(enum record_format format); /* written before the first game */
void record_format_write(const struct record *record, enum record_format format, struct text *out);

/* Appends the --trace lines for the record's latest move. If `before` is NULL, describes what led
 * to the latest position instead, such as a deal. */
void record_format_trace(const struct record *record, const void *before, const char *reason,
                         struct text *out);

/* Appends the --trace lines for what a player printed or noted just before it forfeited. */
void record_format_last_words(const struct record *record, struct text *out);
