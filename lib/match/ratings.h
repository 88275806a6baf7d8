/* Elo ratings with error bars, fitted to a whole crosstable at once. */
#pragma once

#include "match/crosstable.h"
#include "report/table.h"

/* Each margin is half the width of a 95% confidence interval. */
struct rating {
    const struct crosstable_row *row;
    int index;                /* of the row */
    double elo, margin;       /* the players' mean is 0; a lead of 400 means odds of ten to one */
    double lead, lead_margin; /* over the next player in the ranking; 0 for the last */
};

/* Sets one rating for each row of the table, best first. */
void ratings_fit(const struct crosstable *table, struct rating *ratings);

/* Writes a row for each player: rating, totals and results against each opponent. HTML omits
 * those results, since its page has a crosstable. */
void ratings_write(const struct rating *ratings, int count, enum table_format format, FILE *out);
