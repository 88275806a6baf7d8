/* Elo ratings with error bars, fitted to a whole crosstable at once. */
#pragma once

#include "match/crosstable.h"
#include "report/table.h"

struct rating {
    double elo;    /* the players' mean is 0; a lead of 400 means odds of ten to one */
    double margin; /* half the width of the 95% confidence interval */
};

/* Sets one rating for each row of the table. */
void ratings_fit(const struct crosstable *table, struct rating *ratings);

/* Writes a row for each player, best first: rating, totals and results against each opponent. */
void ratings_write(const struct crosstable *table, enum table_format format, FILE *out);
