/* A tournament as a web page: the ratings, and the crosstable. */
#pragma once

#include "match/ratings.h"

void ratings_page_write(const struct rating *ratings, int count, FILE *out);
