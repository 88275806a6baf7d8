/* Converts a record to and from its `key: value` fields and their text: see gamebox-record(5). */
#pragma once

#include "core/record.h"

enum { RECORD_VERSION = 1 };

extern const char *const winner_names[]; /* "draw", "1", "2", NULL */

/* Appends the names of the moves, separated by spaces. */
void record_add_moves(const struct record *record, struct text *out);

/* Passes each field but the remarks, in order, to `write`, which appends it in some syntax. */
typedef void field_writer(struct text *out, const char *key, const char *value);
void record_write_fields(const struct record *record, field_writer *write, struct text *out);

/* Appends the fields, the last position as a comment, and the blank line that ends a record. */
void record_write(const struct record *record, struct text *out);

/* Refuses fields that name no game, or that use a later version of the format. */
bool record_check_header(const struct fields *fields, struct error *error);

/* The result that a record states, not checked against its moves. */
struct record_result {
    bool has_score;
    int scores[2], winner;
    enum ending ending;
};
bool record_read_result(const struct fields *fields, struct record_result *result,
                        struct error *error);

/* Replays the moves, and refuses a record that contradicts itself. */
bool record_from_fields(struct record *record, const struct game *game, const struct fields *fields,
                        struct error *error);

/* The same, for the first record in a string. */
bool record_from_text(struct record *record, const struct game *game, const char *text,
                      struct error *error);
