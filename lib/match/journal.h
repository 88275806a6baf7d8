/* The file of a tournament's records, from which a killed tournament resumes. */
#pragma once

#include <sys/types.h>

#include "core/record.h"

struct journal {
    const char *path;
    FILE *in;             /* the games of an earlier run; NULL unless resuming */
    FILE *out;            /* appends */
    off_t length;         /* of the whole records that have been read */
    uint64_t line_number; /* of the last line read */
    bool ends_mid_record; /* the earlier run was killed while it wrote */
};

/* Without `resume`, an existing file is emptied. */
bool journal_open(struct journal *journal, const char *path, bool resume, struct error *error);
void journal_close(struct journal *journal);

/* The seed of the first game in the file. False if there is no whole record. */
bool journal_first_seed(struct journal *journal, const struct game *game, uint64_t *seed);

/* Reads the next game of the earlier run, and sets the line at which its record starts. */
enum read_status journal_read(struct journal *journal, const struct game *game,
                              struct record *record, uint64_t *line_number, struct error *error);

/* Appends a record and flushes it. Call this only once journal_read has given READ_END. */
bool journal_append(struct journal *journal, const struct record *record, struct error *error);
