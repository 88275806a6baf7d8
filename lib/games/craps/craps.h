/* Craps: one visit to the table, betting on the pass line. Player 2 is the house. */
#pragma once

#include "base/memory.h"
#include "core/search.h"

enum {
    CRAPS_BET_MAX = 10000,                /* a player's move is the bet, or 0 to leave */
    CRAPS_FIRST_ROLL = CRAPS_BET_MAX + 1, /* the 36 rolls follow the bets */
    CRAPS_ROUNDS_MAX = 1000000,
    CRAPS_BANKROLL_MAX = 1000000000,
    CRAPS_HOUSE_LIMIT = 2000000000, /* the table closes here, so that money fits in 32 bits */
};

enum craps_setting { CRAPS_BANKROLL, CRAPS_MAX_BET, CRAPS_ROUNDS, CRAPS_TARGET };

struct craps {
    int32_t bankroll; /* including the bet on the table */
    int32_t start;    /* the bankroll at the start of the visit */
    int32_t round;    /* from 1 */
    int32_t bet, point;
    int32_t left; /* whether the player has left the table */
    int32_t max_bet, rounds, target;
};

extern const struct game craps_game;

/* The declarations below are shared by this folder's files. */

static inline int craps_die(int roll, int which) {
    return 1 + (which ? (roll - CRAPS_FIRST_ROLL) % 6 : (roll - CRAPS_FIRST_ROLL) / 6);
}

static inline int craps_sum(int roll) {
    return craps_die(roll, 0) + craps_die(roll, 1);
}

static inline int craps_roll(const int *faces) {
    return CRAPS_FIRST_ROLL + (faces[0] - 1) * 6 + faces[1] - 1;
}

static inline bool craps_is_point(int sum) {
    return sum >= 4 && sum <= 10 && sum != 7;
}

static inline int craps_largest_bet(const struct craps *table) {
    return MIN(table->max_bet, table->bankroll);
}

void craps_name_move(int move, char name[static MOVE_NAME_MAX]);
int craps_parse_move(const char *name);
enum reading craps_read(void *state, const struct rules *rules, const char *text,
                        struct error *error);
void craps_write(const void *state, enum position_format format, struct text *out);
void craps_write_hint(const void *state, int move, const char *reason, struct text *out);
void craps_draw(const struct draw_request *request, struct scene *scene);
void craps_draw_logo(const struct draw_request *request, struct scene *scene);
extern const struct strategy craps_strategies[];
extern const struct rulebook craps_rulebook;
extern const struct trace craps_trace;
extern const struct stats craps_stats;
