/* Standings over any number of records. Memory use grows only with the number of players. */
#pragma once

#include "report/record_summary.h"
#include "report/table.h"

/* With `by_opponent`, each row is one player against one opponent. */
struct standings *standings_open(bool by_opponent);
void standings_add(struct standings *standings, const struct record_summary *summary);

/* Sorts by game, then best first. Rows by opponent are sorted by name instead, and are limited to
 * `player` unless that is NULL. */
void standings_write(struct standings *standings, const char *player, enum table_format format,
                     FILE *out);
void standings_close(struct standings *standings);
