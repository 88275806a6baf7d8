/* The forms in which a -play tool writes a game. */
#pragma once

#include "core/record.h"

enum record_form {
    FORM_OF_RECORD,
    FORM_OF_BOARD,
    FORM_OF_LINE,
    FORM_OF_TSV,
    FORM_OF_JSON,
    FORM_OF_SUMMARY
};
extern const char *const record_forms[];

const char *form_heading(enum record_form form); /* what comes once, before all games */
void form_add_record(const struct record *record, enum record_form form, struct text *out);

/* Tells the record's latest move, a line for each thing worth telling. With no state before, tells
 * what led to the latest position instead. */
void form_add_step(const struct record *record, const void *before, const char *reason,
                   struct text *out);
