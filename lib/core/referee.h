/* Runs one game: asks each player in turn for a move, moves for chance and keeps the record. */
#pragma once

#include "core/record.h"

#define NO_MOVE_LIMIT UINT64_MAX

/* Only `factories` is required. The limits and the seed come from the record. */
struct match_setup {
    const struct player_factory *factories[2]; /* the second is unused against the house */
    double seconds;                            /* see struct seat for this and the next three */
    const atomic_bool *stop;
    struct text *logs[2];
    bool explain;
    bool keeps_prints;   /* in the record. A side that has a log always has its notes kept. */
    struct player *dice; /* moves for chance, in place of the seed */
    /* Called after each move is recorded. `reason` is "" unless `explain` is set. */
    void (*watch)(void *context, const struct record *record, const void *before,
                  const char *reason);
    void *context;
};

/* A game in progress. It holds pointers into itself, so it must not move after referee_begin. */
struct referee {
    struct match_setup match;
    struct record *record;
    struct seat seats[2];
    struct player *players[2]; /* NULL until that player's first turn */
    struct rng dice, opening, resamplers[2];
    int pass; /* the move of that name or NO_MOVE, looked up once for speed */
    void *scratch;
    struct text reason, printed, notes; /* from the choice of a move that is yet to be played */
    struct error cause;                 /* the full message, after any ending but END_NORMAL */
    struct text search;                 /* after a script's fault, as in struct seat */
};

/* Continues from the record's current position, and writes the players' names into the record. */
void referee_begin(struct referee *referee, struct record *record, const struct match_setup *match);
void referee_end(struct referee *referee);

/* Plays a legal move that was chosen elsewhere, such as by a person at the screen. */
void referee_play(struct referee *referee, int move);

/* Ends the game with the fault or resignation that referee_ask returned. */
void referee_forfeit(struct referee *referee, enum ending ending);

/* Plays moves given by name. Forced passes, and chance moves before a player's, may be omitted. */
bool referee_play_names(struct referee *referee, const char *names, struct error *error);

/* Plays a random opening of `count` players' moves, which does not depend on who is playing. */
void referee_play_opening(struct referee *referee, uint64_t count);

/* Gets the next move: a player's, chance's or a forced pass. It does not change the record, so it
 * may run on another thread. */
enum ending referee_ask(struct referee *referee, int *move);

/* Plays `limit` more players' moves, or to the end; a fault forfeits the game. Returns the game's
 * ending, END_UNFINISHED if the game continues, or END_HOST_FAILURE. */
enum ending referee_run(struct referee *referee, uint64_t limit);
