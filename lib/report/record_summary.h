/* The fields of a record that reports need. Moves are not replayed, which keeps reading fast. */
#pragma once

#include "core/record/text.h"
#include "report/table.h"

/* The strings point into the fields that were read. */
struct record_summary {
    const char *game, *players[2], *date, *seed; /* "" where the record has none */
    int seats;      /* 1 in a game against the house, which has no row in the standings */
    bool is_puzzle; /* there is no second player, and the second score is the par */
    struct record_result result;
};

/* Reads the next record into `fields`. After READ_BAD, the next call reads the following record. */
enum read_status record_summary_read(struct reader *reader, struct fields *fields,
                                     struct record_summary *summary, struct error *error);

/* Returns a name, "draw", or "" for an unfinished game or an unsolved puzzle. */
const char *record_summary_winner(const struct record_result *result, const char *first,
                                  const char *second);

/* A NULL field matches everything. A date may be partial, as in "2026-12". The range is inclusive.
 */
struct record_summary_filter {
    const char *game, *player, *since, *until;
};

bool record_summary_matches(const struct record_summary *summary,
                            const struct record_summary_filter *filter);
bool record_summary_check_date(const char *date, struct error *error);

extern const struct table_column record_summary_columns[];
void record_summary_add_row(struct table *table, const struct record_summary *summary);

/* Standings over any number of records, in memory that grows only with the number of players. With
 * `by_opponent`, each row is one player against one opponent. */
struct standings *standings_open(bool by_opponent);
void standings_add(struct standings *standings, const struct record_summary *summary);

/* Sorts by game, then best first. Rows by opponent are sorted by name instead, and are limited to
 * `player` unless that is NULL. */
void standings_write(struct standings *standings, const char *player, enum table_format format,
                     FILE *out);
void standings_close(struct standings *standings);
