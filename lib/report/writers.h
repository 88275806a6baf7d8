/* The forms in which a -play tool writes a game. */
#pragma once

#include "core/record.h"

enum record_format {
    RECORD_FORMAT_RECORD,
    RECORD_FORMAT_BOARD,
    RECORD_FORMAT_LINE,
    RECORD_FORMAT_TSV,
    RECORD_FORMAT_JSON,
    RECORD_FORMAT_SUMMARY
};
extern const char *const record_formats[];

const char *record_format_heading(enum record_format form); /* what comes once, before all games */
void record_format_write(const struct record *record, enum record_format form, struct text *out);

/* Tells the record's latest move, a line for each thing worth telling. With no state before, tells
 * what led to the latest position instead. */
void record_format_trace(const struct record *record, const void *before, const char *reason,
                         struct text *out);
