/* Seats the players, asks each in turn for a move, rolls the dice and keeps the record. */
#pragma once

#include "core/record.h"

#define NO_MOVE_LIMIT UINT64_MAX

/* All may be left 0 but the contestants. The limits and the seed are the record's. */
struct match_setup {
    const struct player_factory *factories[2]; /* the second is not used against the house */
    double seconds;                            /* see struct seat, for these four */
    const atomic_bool *stop;
    struct text *logs[2];
    bool explain;
    struct player *dice; /* rolls in place of the seed */
    /* Told of each move once it is in the record. `reason` is "" unless `explain` is set. */
    void (*watch)(void *context, const struct record *record, const void *before,
                  const char *reason);
    void *context;
};

/* A game in progress. It points into itself, so it stays where referee_begin put it. */
struct referee {
    struct match_setup match;
    struct record *record;
    struct seat seats[2];
    struct player *players[2]; /* NULL until the first turn */
    struct rng dice, opening, resamplers[2];
    void *scratch;
    struct text reason;
    struct error cause; /* in full, after any ending but END_NORMAL */
};

/* Goes on from the record's latest position, and writes the contestants' names into it. */
void referee_begin(struct referee *referee, struct record *record, const struct match_setup *match);
void referee_end(struct referee *referee);

/* Plays a legal move that was chosen elsewhere, as by a person at the screen. */
void referee_play(struct referee *referee, int move);

/* Plays moves given by name. Forced passes, and rolls before a player's move, may be left out. */
bool referee_play_names(struct referee *referee, const char *names, struct error *error);

/* Plays that many players' moves at random, the same for any contestants. */
void referee_open(struct referee *referee, uint64_t count);

/* Asks for the next move, of a player, of chance or a forced pass, and changes nothing in the
 * record: so it may run on a thread of its own. */
enum ending referee_ask(struct referee *referee, int *move);

/* Plays on for `limit` players' moves, or to the end; a fault forfeits the game. Returns how the
 * game stands, END_UNFINISHED if it goes on, or END_HOST_FAILURE. */
enum ending referee_run(struct referee *referee, uint64_t limit);
