/* War. A move puts one won card under the pile. A card is 4 * rank + suit, with 2 as rank 0. */
#pragma once

#include "core/search.h"

enum { WAR_CARDS = 52, WAR_DOWN_MAX = 25, WAR_ROUNDS_MAX = 1000000 };

enum war_setting { WAR_DOWN, WAR_ROUNDS };

struct war_pile {
    uint8_t count, cards[WAR_CARDS]; /* the top card first; zeros after the last */
};

/* The piles do not change until every card won in the round has been placed. The round's battle
 * can therefore be recomputed from the piles, and a position cannot contradict its own battle. */
struct war {
    struct war_pile piles[2];
    struct war_pile placed; /* the won cards placed so far, in the order chosen */
    uint8_t down;           /* how many cards each player lays face down in a war */
    uint8_t laid;           /* how many cards each player laid in this round's battle */
    uint8_t taker;          /* the winner of that battle; 0 when the game is over */
    uint8_t padding[2];
    int32_t round, rounds; /* the current round, from 1, and the limit */
};

extern const struct game war_game;

/* The declarations below are shared by this folder's files. */

static inline int war_rank(int card) {
    return card / 4;
}

void war_deal(struct war *war, const struct rules *rules, const struct war_pile *deck);
void war_resolve_battle(struct war *war); /* sets `laid` and `taker` from the piles */
bool war_ended_in_battle(const struct war *war);
bool war_ended_by_limit(const struct war *war);
int war_pile_height(const struct war *war, int player); /* without the cards on the table */
/* Lists the won cards that are still to be placed, those laid by player `first` first. */
int war_list_won(const struct war *war, int first, int *out);

void war_name_card(int card, char name[static MOVE_NAME_MAX]);
int war_parse_card(const char *name);
bool war_read_deck(void *state, const struct rules *rules, const char *text, struct error *error);
enum reading war_read(void *state, const struct rules *rules, const char *text,
                      struct error *error);
void war_write(const void *state, enum position_format format, struct text *out);
void war_write_hint(const void *state, int move, const char *reason, struct text *out);
void war_draw(const struct draw_request *request, struct scene *scene);
void war_draw_logo(const struct draw_request *request, struct scene *scene);
extern const struct strategy war_strategies[];
extern const struct rulebook war_rulebook;
extern const struct trace war_trace;
extern const struct stats war_stats;
