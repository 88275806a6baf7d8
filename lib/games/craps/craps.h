/* Craps: one visit to the table, betting on the pass line. Player 2 is the house. */
#pragma once

#include "core/fixed_chance.h"
#include "core/stats.h"
#include "core/trace.h"

enum {
    CRAPS_BET_MAX = 10000,                /* a player's move is the bet, and 0 leaves */
    CRAPS_FIRST_ROLL = CRAPS_BET_MAX + 1, /* the 36 rolls follow the bets */
    CRAPS_ROUNDS_MAX = 1000000,
    CRAPS_BANKROLL_MAX = 1000000000,
    CRAPS_HOUSE_LIMIT = 2000000000, /* the table closes here, so that money fits in 32 bits */
};

enum craps_setting { CRAPS_BANKROLL, CRAPS_MAX_BET, CRAPS_ROUNDS, CRAPS_TARGET };

struct craps {
    int32_t bankroll; /* with the bet that is on the table */
    int32_t start;
    int32_t round; /* from 1 */
    int32_t bet, point;
    int32_t left; /* whether the player has walked away */
    int32_t max_bet, rounds, target;
};

extern const struct game craps_game;

/* What follows is shared among this folder's files. */

static inline int craps_die(int roll, int which) {
    return 1 + (which ? (roll - CRAPS_FIRST_ROLL) % 6 : (roll - CRAPS_FIRST_ROLL) / 6);
}

static inline int craps_sum(int roll) {
    return craps_die(roll, 0) + craps_die(roll, 1);
}

int craps_roll(const int *faces);
bool craps_is_point(int sum);

enum reading craps_read(void *state, const struct rules *rules, const char *text,
                        struct error *error);
void craps_write(const void *state, enum position_format form, struct text *out);
void craps_draw(const struct draw_request *moment, struct scene *scene);
extern const struct trace craps_trace;
extern const struct stats craps_stats;
