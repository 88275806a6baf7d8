/* Wins, draws and losses over any number of records, in memory that grows only with the players. */
#pragma once

#include "report/record_summary.h"
#include "report/table.h"

/* With `by_opponent`, a row is a player against one opponent. */
struct standings *standings_open(bool by_opponent);
void standings_add(struct standings *standings, const struct record_summary *digest);

/* Rows go by game, then best first. By opponent they go by name, and `player`, if not NULL, keeps
 * only that player's. */
void standings_write(struct standings *standings, const char *player, enum table_format format,
                     FILE *out);
void standings_close(struct standings *standings);
