/* Who beat whom, summed from records, in memory that grows only with the number of players. */
#pragma once

#include "core/record.h"

enum { CROSSTABLE_PLAYERS_MAX = 500 };

/* One player's results against another. A set is the one or two games on one opening: their
 * results go together, so error bars count sets, not games. */
struct meeting {
    uint64_t wins, draws, losses;
    double games_games, games_points, points_points; /* sums of these products, over the sets */
};

struct entrant {
    char *name;
    uint64_t faults; /* games that it lost by one */
    struct meeting against[CROSSTABLE_PLAYERS_MAX];
};

/* Start one as {0}. */
struct crosstable {
    const struct game *game;
    struct entrant *entrants[CROSSTABLE_PLAYERS_MAX];
    int count;
    struct {
        bool open; /* the last game may yet be followed by its twin, with sides exchanged */
        int first, second;
        uint64_t seed;
        double points; /* of the first player */
    } last;
};

/* Refuses a record that is unfinished, of another game, or not between two named players. */
bool crosstable_add(struct crosstable *table, const struct record *record, struct error *error);
void crosstable_free(struct crosstable *table);

static inline double meeting_games(const struct meeting *meeting) {
    return (double)(meeting->wins + meeting->draws + meeting->losses);
}

static inline double meeting_points(const struct meeting *meeting) {
    return (double)meeting->wins + (double)meeting->draws / 2;
}
