/* The results between each pair of players. Memory depends only on the number of players. */
#pragma once

#include "core/record.h"
#include "core/tally.h"

enum { CROSSTABLE_PLAYERS_MAX = 500 };

/* One player's results against another. The one or two games on an opening are correlated, so they
 * form a cluster, and error bars are computed from clusters rather than games. */
struct crosstable_cell {
    struct tally tally;
    double games_squared, games_points, points_squared; /* summed over the clusters */
};

struct crosstable_row {
    char *name;
    uint64_t faults;    /* games lost by a fault */
    struct tally total; /* against all opponents */
    struct crosstable_cell against[CROSSTABLE_PLAYERS_MAX];
};

/* A zeroed table is empty. */
struct crosstable {
    const struct game *game;
    struct crosstable_row *rows[CROSSTABLE_PLAYERS_MAX];
    int count;
    struct crosstable_game {
        int rows[2]; /* of players 1 and 2 */
        int winner;
        uint64_t seed;
        bool unpaired; /* the same opening may follow, with the sides swapped */
    } last;
};

/* Rejects a record that is unfinished, of another game, or not between two named players. */
bool crosstable_add(struct crosstable *table, const struct record *record, struct error *error);
void crosstable_free(struct crosstable *table);
