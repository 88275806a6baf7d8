/* The search for boards of 4x4 and 6x6, where the patterns and tables of 8x8 do not apply. */
#pragma once

#include "games/reversi/search/search.h"

/* As reversi_search, but on one thread, and it always starts with an empty table. */
struct reversi_result reversi_search_small(struct reversi_table *table, int side,
                                           struct bitboard board,
                                           const struct search_options *options,
                                           const struct reversi_limits *limits);
