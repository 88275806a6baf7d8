/* What a report needs of a record. The moves are not replayed, so a million records take seconds.
 */
#pragma once

#include "game/record.h"
#include "report/table.h"

/* Its strings point into the fields. */
struct entry {
    const char *game, *players[2], *date, *seed; /* "" where the record has none */
    int sides;                                   /* 1 for a puzzle */
    struct outcome outcome;
};

bool entry_read(const struct fields *fields, struct entry *entry, struct error *error);

/* Each is NULL to let all through. Dates may be cut short, as "2026-12"; both ends count. */
struct entry_filter {
    const char *game, *player, *since, *until;
};

bool entry_passes(const struct entry *entry, const struct entry_filter *filter);
bool entry_check_date(const char *date, struct error *error);

extern const struct table_column entry_columns[];
void entry_add_row(struct table *table, const struct entry *entry);
