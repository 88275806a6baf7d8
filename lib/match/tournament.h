/* Plays a round robin or a gauntlet. Every pairing meets the same openings, from both sides. */
#pragma once

#include "core/record.h"

struct tournament {
    const struct game *game;
    struct rules rules;
    struct player_factory **factories;
    int count;
    bool gauntlet;               /* the first meets each of the others, and they do not meet */
    const struct record *starts; /* may be NULL, for the game's own opening */
    size_t start_count;
    uint64_t rounds;       /* how many times each start is used, with a new seed */
    uint64_t random_moves; /* that follow the start */
    uint64_t seed;
    struct limits limits;
    double seconds;
    int threads;
    /* Given each finished game in a fixed order, with the cause of any fault. False ends it all. */
    bool (*finished)(void *context, const struct record *record, const struct error *cause);
    void *context;
};

uint64_t tournament_games(const struct tournament *tournament);

/* False if a game could not be played, through no fault of a player's. */
bool tournament_run(const struct tournament *tournament, struct error *error);
