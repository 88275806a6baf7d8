#include "games/war/war.h"

#include <stddef.h>
#include <string.h>

#include "base/embed.h"
#include "base/memory.h"

static const struct setting settings[] = {
    [WAR_DOWN] = {.name = "down",
                  "cards laid face down in a war",
                  .default_value = 3,
                  .max = WAR_DOWN_MAX},
    [WAR_ROUNDS] = {.name = "rounds",
                    "declare a draw after this many rounds",
                    .default_value = 10000,
                    .min = 1,
                    .max = WAR_ROUNDS_MAX},
    {0},
};

static void put_under(struct war_pile *pile, int card) {
    pile->cards[pile->count++] = card;
}

void war_resolve_battle(struct war *war) {
    const struct war_pile *first = &war->piles[0], *second = &war->piles[1];
    const int fewest = MIN(first->count, second->count);
    war->laid = war->taker = 0;
    if (war->round > war->rounds)
        return;
    for (int up = 0; up < fewest; up += war->down + 1) {
        const int margin = war_rank(first->cards[up]) - war_rank(second->cards[up]);
        if (margin != 0) {
            war->laid = up + 1;
            war->taker = margin > 0 ? 1 : 2;
            return;
        }
    }
    war->laid = fewest; /* a player has run out of cards */
}

bool war_ended_in_battle(const struct war *war) {
    return !war->taker && war->laid;
}

bool war_ended_by_limit(const struct war *war) {
    return war->round > war->rounds && war->piles[0].count && war->piles[1].count;
}

void war_deal(struct war *war, const struct rules *rules, const struct war_pile *deck) {
    *war = (struct war){
        .down = rules->value[WAR_DOWN], .round = 1, .rounds = rules->value[WAR_ROUNDS]};
    for (int i = 0; i < deck->count; i++)
        put_under(&war->piles[i % 2], deck->cards[i]);
    war_resolve_battle(war);
}

static void init(void *state, const struct rules *rules, struct rng *deal) {
    struct war_pile deck = {0};
    while (deck.count < WAR_CARDS)
        put_under(&deck, deck.count);
    if (deal)
        rng_shuffle(deal, deck.cards, WAR_CARDS, 1);
    war_deal(state, rules, &deck);
}

static int turn(const void *state) {
    return ((const struct war *)state)->taker;
}

static bool is_placed(const struct war *war, int card) {
    return memchr(war->placed.cards, card, war->placed.count) != NULL;
}

int war_list_won(const struct war *war, int first, int *out) {
    int count = 0;
    for (int i = 0; war->taker && i < 2 * war->laid; i++) {
        const bool others = i >= war->laid;
        const int card = war->piles[(first - 1) ^ others].cards[others ? i - war->laid : i];
        if (!is_placed(war, card))
            out[count++] = card;
    }
    return count;
}

static int moves(const void *state, int *out) {
    return war_list_won(state, turn(state), out);
}

static bool is_legal(const void *state, int card) {
    const struct war *war = state;
    if (!war->taker || card < 0 || card >= WAR_CARDS || is_placed(war, card))
        return false;
    return memchr(war->piles[0].cards, card, war->laid) ||
           memchr(war->piles[1].cards, card, war->laid);
}

static void play(void *state, int card) {
    struct war *war = state;
    put_under(&war->placed, card);
    if (war->placed.count < 2 * war->laid)
        return;
    for (int side = 0; side < 2; side++) {
        struct war_pile *pile = &war->piles[side];
        pile->count -= war->laid;
        memmove(pile->cards, pile->cards + war->laid, pile->count);
        memset(pile->cards + pile->count, 0, war->laid);
    }
    for (int i = 0; i < war->placed.count; i++)
        put_under(&war->piles[war->taker - 1], war->placed.cards[i]);
    war->placed = (struct war_pile){0};
    war->round++;
    war_resolve_battle(war);
}

/* The cards that a player holds or has won. A player who runs out in a war loses every card. */
static int score(const void *state, int player) {
    const struct war *war = state;
    const int own = war->piles[player - 1].count, other = war->piles[2 - player].count;
    if (war_ended_in_battle(war) && own != other)
        return own > other ? own + other : 0;
    if (!war->taker)
        return own;
    return player == war->taker ? own + war->laid : own - war->laid;
}

static int winner(const void *state) {
    const int lead = game_lead(&war_game, state, 1);
    if (war_ended_by_limit(state) || lead == 0)
        return 0;
    return lead > 0 ? 1 : 2;
}

int war_pile_height(const struct war *war, int player) {
    return war->piles[player - 1].count - war->laid +
           (player == war->taker ? war->placed.count : 0);
}

/* Every card that is not on the table is hidden from both players. The cards are sorted before
 * they are shuffled, so that the result reveals nothing about their real order. */
static void resample_hidden(void *state, int player, struct rng *rng) {
    struct war *war = state;
    struct war_pile hidden = {0};
    bool is_hidden[WAR_CARDS] = {0};
    (void)player;
    for (int side = 0; side < 2; side++)
        for (int i = war->laid; i < war->piles[side].count; i++)
            is_hidden[war->piles[side].cards[i]] = true;
    for (int card = 0; card < WAR_CARDS; card++)
        if (is_hidden[card])
            put_under(&hidden, card);
    rng_shuffle(rng, hidden.cards, hidden.count, 1);
    for (int side = 0; side < 2; side++)
        for (int i = war->laid; i < war->piles[side].count; i++)
            war->piles[side].cards[i] = hidden.cards[--hidden.count];
}

static uint64_t hash(const void *state) {
    return hash_bytes(0, state, offsetof(struct war, round));
}

static void observe(const void *state, struct observer *out) {
    int won[WAR_CARDS];
    const int count = war_list_won(state, turn(state), won);
    out->open(out, NULL, 0);
    out->open(out, "counts", 2);
    out->integer(out, NULL, war_pile_height(state, 1));
    out->integer(out, NULL, war_pile_height(state, 2));
    out->close(out);
    out->open(out, "won", count);
    for (int i = 0; i < count; i++) {
        char name[MOVE_NAME_MAX];
        war_name_card(won[i], name);
        out->string(out, NULL, name);
    }
    out->close(out);
    out->close(out);
}

static const struct chore ordering = {
    .option = "order-cards",
    .label = "Order won cards",
    .help = "on the full screen, choose the order of the cards that you win",
};

EMBED(war_rubric, "scripts/rubrics/war.lua");

const struct game war_game = {
    .name = "war",
    .title = "War",
    .manual = "Each player turns up a card, and the higher takes both; aces are high. On a tie "
              "each lays three cards down and one up, and the higher takes them all. A player who "
              "runs out of cards loses. Your one choice is the order in which the cards that you "
              "win go under your pile. Type a move as a card, such as AS or TD.",
    .state_size = sizeof(struct war),
    .seats = 2,
    .max_moves = WAR_CARDS,
    .settings = settings,
    .init = init,
    .read = war_read,
    .write = war_write,
    .turn = turn,
    .moves = moves,
    .is_legal = is_legal,
    .play = play,
    .score = score,
    .hash = hash,
    .name_move = war_name_card,
    .parse_move = war_parse_card,
    .observe = observe,
    .winner = winner,
    .resample_hidden = resample_hidden,
    .write_hint = war_write_hint,
    .draw = war_draw,
    .draw_logo = war_draw_logo,
    .strategies = war_strategies,
    .fixed_chance = &(const struct fixed_chance){.deal = war_read_deck},
    .chore = &ordering,
    .trace = &war_trace,
    .stats = &war_stats,
    .default_rubric = war_rubric,
    .rulebook = &war_rulebook,
};
