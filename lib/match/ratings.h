/* Elo ratings with error bars, fitted to a whole crosstable at once. */
#pragma once

#include "match/crosstable.h"
#include "report/table.h"

struct rating {
    double elo;    /* the players' mean is 0; a lead of 400 means odds of ten to one */
    double margin; /* the true rating is within this much, 19 times in 20 */
};

/* One for each entrant, in the table's order. */
void ratings_fit(const struct crosstable *table, struct rating *ratings);

/* A row for each player, best first: its rating, its totals, and its results against each other. */
void ratings_write(const struct crosstable *table, enum table_format format, FILE *out);
