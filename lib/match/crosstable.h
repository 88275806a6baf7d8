/* The results between each pair of players. */
#pragma once

#include "core/record.h"
#include "core/tally.h"

enum { CROSSTABLE_PLAYERS_MAX = 500 };

/* One player's results against another. Error bars are computed from clusters of correlated games.
 * An observation is the one or two games on an opening. A cluster is an observation together with
 * its move-for-move repeats, which deterministic players produce and which add no information. */
struct crosstable_cell {
    struct tally tally;
    double games_squared, games_points, points_squared; /* summed over the clusters */
};

struct crosstable_row {
    char *name;
    uint64_t faults;    /* games lost by a fault */
    uint64_t finished;  /* games that neither player lost by a fault */
    struct tally total; /* against all opponents */
    int64_t distinct;   /* how many of those games are not repeats */
    struct crosstable_cell against[CROSSTABLE_PLAYERS_MAX];
};

struct observation {
    int rows[2]; /* of players 1 and 2 in its first game */
    int games;
    double points; /* of rows[0] */
    uint64_t seed;
    bool has_seed;
    uint64_t hash; /* of the players and the games; 0 if it cannot be a repeat */
    bool is_repeat;
};

/* A zeroed table is empty. */
struct crosstable {
    const struct game *game;
    struct crosstable_row *rows[CROSSTABLE_PLAYERS_MAX];
    int count;
    struct observation last;
    struct cluster *clusters; /* a hash table with linear probing */
    size_t cluster_count, cluster_capacity;
};

/* The index of the player's row, or table->count if there is none. */
int crosstable_find(const struct crosstable *table, const char *name);

/* Rejects a record that is unfinished, of another game, or not between two named players. */
bool crosstable_add(struct crosstable *table, const struct record *record, struct error *error);
void crosstable_free(struct crosstable *table);
