/* War. A move is one won card, put under the pile. A card is 4 * rank + suit, with 2 as rank 0. */
#pragma once

#include "core/fixed_chance.h"
#include "core/stats.h"
#include "core/trace.h"

enum { WAR_CARDS = 52, WAR_DOWN_MAX = 25, WAR_ROUNDS_MAX = 1000000 };

enum war_setting { WAR_DOWN, WAR_ROUNDS };

struct pile {
    uint8_t count, cards[WAR_CARDS]; /* the top card first; zeros after the last */
};

/* The piles stay as they were before the round until all that it won is placed. So the battle can
 * always be worked out from them, and no position can contradict its own battle. */
struct war {
    struct pile piles[2];
    struct pile placed; /* of the cards won in this round, in the order chosen */
    uint8_t down;
    uint8_t laid;  /* by each player in this round's battle */
    uint8_t taker; /* the player who won it; 0 when the game is over */
    uint8_t unused[2];
    int32_t round, rounds; /* this one, from 1, and the limit */
};

extern const struct game war_game;

/* What follows is shared among this folder's files. */

static inline int war_rank(int card) {
    return card / 4;
}

void war_deal(struct war *war, const struct rules *rules, const struct pile *deck);
void war_fight(struct war *war); /* sets `laid` and `taker` from the piles */
bool war_ended_in_battle(const struct war *war);
bool war_ended_by_limit(const struct war *war);
int war_pile_height(const struct war *war, int player); /* without the cards on the table */

void war_name_card(int card, char name[static MOVE_NAME_MAX]);
int war_parse_card(const char *name);
bool war_read_deck(void *state, const struct rules *rules, const char *text, struct error *error);
enum reading war_read(void *state, const struct rules *rules, const char *text,
                      struct error *error);
void war_write(const void *state, enum position_format form, struct text *out);
void war_draw(const struct draw_request *moment, struct scene *scene);
extern const struct trace war_trace;
extern const struct stats war_stats;
