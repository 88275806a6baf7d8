/* What a report needs of a record. No move is replayed, so a million records take seconds. */
#pragma once

#include "core/record.h"
#include "report/table.h"

/* Its strings point into the fields. */
struct record_summary {
    const char *game, *players[2], *date, *seed; /* "" where the record has none */
    int seats;      /* 1 against the house, which has no standing of its own */
    bool is_puzzle; /* so there is no second player, and the second score is a par */
    struct record_result outcome;
};

/* Reads the next record into `fields`. After READ_BAD, the next call reads the one after it. */
enum read_status record_summary_read(struct reader *reader, struct fields *fields,
                                     struct record_summary *digest, struct error *error);

/* A name, "draw", or "" for a game that is unfinished or a puzzle that was not solved. */
const char *record_summary_winner(const struct record_result *outcome, const char *first,
                                  const char *second);

/* Each is NULL to let all through. Dates may be cut short, as "2026-12"; both ends count. */
struct record_summary_filter {
    const char *game, *player, *since, *until;
};

bool record_summary_matches(const struct record_summary *digest,
                            const struct record_summary_filter *filter);
bool record_summary_check_date(const char *date, struct error *error);

extern const struct table_column record_summary_columns[];
void record_summary_add_row(struct table *table, const struct record_summary *digest);
