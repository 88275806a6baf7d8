/* Plays a round robin or a gauntlet. Every pair plays the same openings, from both sides. */
#pragma once

#include "match/journal.h"

struct tournament {
    const struct game *game;
    struct rules rules;
    struct player_factory **factories;
    int count;
    int challengers; /* if not 0, a gauntlet: the first so many players meet only the others */
    struct record *starts; /* NULL for the game's opening position */
    size_t start_count;
    uint64_t rounds;       /* how many times each start is used, each time with a new seed */
    uint64_t random_moves; /* played after the start */
    uint64_t seed, threads;
    struct limits limits;
    double seconds;          /* for each move; 0 for no clock */
    struct journal *journal; /* may be NULL; supplies the games that it has, and gets the rest */
};

/* Receives each finished game, in schedule order, with the cause of any fault. Returns false to
 * stop the tournament. */
typedef bool tournament_callback(void *context, const struct record *record,
                                 const struct error *cause);

uint64_t tournament_games(const struct tournament *tournament);

/* Fails if the machine could not run a game, or the journal is another tournament's.
 * A player's fault is only a loss. */
bool tournament_run(const struct tournament *tournament, tournament_callback *on_game_over,
                    void *context, struct error *error);

void tournament_free(struct tournament *tournament); /* the factories and the starts */
