#include "games/war/war.h"

#include <stddef.h>
#include <string.h>

#include "base/embed.h"
#include "base/memory.h"
#include "core/search.h"

static const struct setting settings[] = {
    [WAR_DOWN] = {0, "down", "cards laid face down in a war", SETTING_NUMBER, 3, 0, WAR_DOWN_MAX},
    [WAR_ROUNDS] = {0, "rounds", "call a draw after this many", SETTING_NUMBER, 10000, 1,
                    WAR_ROUNDS_MAX},
    {0},
};

static void put_under(struct pile *pile, int card) {
    pile->cards[pile->count++] = card;
}

void war_fight(struct war *war) {
    const struct pile *first = &war->piles[0], *second = &war->piles[1];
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
    war->laid = fewest; /* someone has run out */
}

bool war_ended_in_battle(const struct war *war) {
    return !war->taker && war->laid;
}

bool war_ended_by_limit(const struct war *war) {
    return war->round > war->rounds && war->piles[0].count && war->piles[1].count;
}

void war_deal(struct war *war, const struct rules *rules, const struct pile *deck) {
    *war = (struct war){
        .down = rules->value[WAR_DOWN], .round = 1, .rounds = rules->value[WAR_ROUNDS]};
    for (int i = 0; i < deck->count; i++)
        put_under(&war->piles[i % 2], deck->cards[i]);
    war_fight(war);
}

static void open_game(void *state, const struct rules *rules, struct rng *deal) {
    struct pile deck = {0};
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

/* The cards still to place: `first`'s as they were laid, then the other player's. */
static int list_won(const struct war *war, int first, int *out) {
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
    return list_won(state, turn(state), out);
}

static bool is_legal(const void *state, int card) {
    const struct war *war = state;
    return war->taker && card >= 0 && card < WAR_CARDS && !is_placed(war, card) &&
           (memchr(war->piles[0].cards, card, war->laid) ||
            memchr(war->piles[1].cards, card, war->laid));
}

static void play(void *state, int card) {
    struct war *war = state;
    put_under(&war->placed, card);
    if (war->placed.count < 2 * war->laid)
        return;
    for (int side = 0; side < 2; side++) {
        struct pile *pile = &war->piles[side];
        pile->count -= war->laid;
        memmove(pile->cards, pile->cards + war->laid, pile->count);
        memset(pile->cards + pile->count, 0, war->laid);
    }
    for (int i = 0; i < war->placed.count; i++)
        put_under(&war->piles[war->taker - 1], war->placed.cards[i]);
    war->placed = (struct pile){0};
    war->round++;
    war_fight(war);
}

/* The cards that a player holds or has won. Running out in a war gives up those that were laid. */
static int score(const void *state, int player) {
    const struct war *war = state;
    const int own = war->piles[player - 1].count, other = war->piles[2 - player].count;
    if (war_ended_in_battle(war) && own != other)
        return own > other ? own + other : 0;
    return !war->taker ? own : player == war->taker ? own + war->laid : own - war->laid;
}

static int winner(const void *state) {
    const int lead = game_lead(&war_game, state, 1);
    return war_ended_by_limit(state) || lead == 0 ? 0 : lead > 0 ? 1 : 2;
}

int war_pile_height(const struct war *war, int player) {
    return war->piles[player - 1].count - war->laid +
           (player == war->taker ? war->placed.count : 0);
}

/* No one knows the order of any card that is not on the table. They are sorted before the shuffle,
 * so that the result owes nothing to where they were. */
static void resample_hidden(void *state, int viewer, struct rng *rng) {
    struct war *war = state;
    struct pile hidden = {0};
    bool is_hidden[WAR_CARDS] = {0};
    (void)viewer;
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
    const int count = list_won(state, turn(state), won);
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

static int first_won(const void *state, int first) {
    int won[WAR_CARDS] = {0};
    list_won(state, first, won);
    return won[0];
}

static int own_first(const struct game *game, const void *state, struct search_context *thinking) {
    (void)thinking;
    return first_won(state, game->turn(state));
}

static int losers_first(const struct game *game, const void *state,
                        struct search_context *thinking) {
    (void)thinking;
    return first_won(state, opponent_of(game->turn(state)));
}

static int player_ones_first(const struct game *game, const void *state,
                             struct search_context *thinking) {
    (void)game, (void)thinking;
    return first_won(state, 1);
}

static const struct strategy strategies[] = {
    {"beginner", "puts its own cards under first", own_first},
    {"loser-first", "puts the loser's cards under first", losers_first},
    {"player1-first", "puts player 1's cards under first, which often never ends",
     player_ones_first},
    {0},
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
    .init = open_game,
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
    .draw = war_draw,
    .strategies = strategies,
    .fixed_chance = &(const struct fixed_chance){.deal = war_read_deck},
    .trace = &war_trace,
    .stats = &war_stats,
    .default_rubric = war_rubric,
};
