/* What a report needs of a record. The moves are not replayed, so a million records take seconds.
 */
#pragma once

#include "game/record.h"
#include "report/table.h"

/* Its strings point into the fields. */
struct digest {
    const char *game, *players[2], *date, *seed; /* "" where the record has none */
    int sides;                                   /* 1 for a puzzle */
    struct outcome outcome;
};

bool digest_read(const struct fields *fields, struct digest *digest, struct error *error);

/* Each is NULL to let all through. Dates may be cut short, as "2026-12"; both ends count. */
struct digest_filter {
    const char *game, *player, *since, *until;
};

bool digest_passes(const struct digest *digest, const struct digest_filter *filter);
bool digest_check_date(const char *date, struct error *error);

extern const struct table_column digest_columns[];
void digest_add_row(struct table *table, const struct digest *digest);
