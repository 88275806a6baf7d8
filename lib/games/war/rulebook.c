/* Cases for war-rules: two piles, stacked to give a chosen number of ties, and one round on them.
 */
#include "core/rulebook.h"

#include <string.h>

#include "base/embed.h"
#include "base/memory.h"
#include "games/war/war.h"

enum { HIGHER, ACES, ORDER, WAR, REPEATED, WAR_ORDER, LAST_CARD, RUNNING_OUT, MIXED };
enum { RANKS = 13, NUMBER_RANKS = 8, ACE = RANKS - 1, TIES_MAX = 4, SPARE_MAX = 12 };

static const struct rule rules[] = {
    [HIGHER] = {"higher", "The higher card takes both. Ranks rise from 2 to 9, then T, J, Q and K, "
                          "and suits do not count."},
    [ACES] = {"aces", "An ace beats every other rank."},
    [ORDER] = {"order", "The cards go under the winner's pile, the winner's own card first."},
    [WAR] = {"war", "On a tie, each player lays cards face down (three, unless you were told "
                    "otherwise) and one face up. The higher face-up card takes them all."},
    [REPEATED] = {"repeated-war", "If the face-up cards tie again, the war is repeated, and its "
                                  "winner takes every card laid."},
    [WAR_ORDER] = {"war-order", "After a war, the winner's cards go under first and then the "
                                "loser's, each side's in the order laid."},
    [LAST_CARD] = {"last-card", "A round that takes a player's last card ends the game: answer "
                                "with the winner, 1 or 2."},
    [RUNNING_OUT] = {"running-out",
                     "If a player has too few cards to finish a war, the player with "
                     "more cards wins. With equally many, it is a draw."},
    [MIXED] = {"mixed", "One round may have several wars, and any of them may end the game."},
    {0},
};

static void write_piles(const struct war *war, struct text *out) {
    for (int side = 0; side < 2; side++) {
        text_add(out, side ? "/" : "");
        for (int i = 0; i < war->piles[side].count; i++) {
            text_add(out, i ? "," : "");
            game_add_move(&war_game, war->piles[side].cards[i], out);
        }
    }
}

/* Plays one round and answers with its result. Returns the piles that it leaves. */
static struct war answer_round(struct war war, struct text *out) {
    int won[WAR_CARDS];
    const int count = war_list_won(&war, war.taker, won);
    for (int i = 0; i < count; i++)
        war_game.play(&war, won[i]);
    const int lead = war.piles[0].count - war.piles[1].count;
    if (count && war.piles[0].count && war.piles[1].count)
        write_piles(&war, out);
    else if (lead)
        text_add(out, lead > 0 ? "1" : "2");
    else
        text_add(out, "draw");
    return war;
}

static bool answer(const struct rules *settings, struct rule_case *out, struct error *error) {
    struct war war;
    if (war_read(&war, settings, text_string(&out->question), error) != READING_DONE)
        return false;
    answer_round(war, &out->answer);
    return true;
}

/* The outline of a round. */
struct plan {
    int ties;
    int ranks[2];  /* of the cards that decide it */
    int spares[2]; /* each player's cards beyond those; negative if too few to get that far */
};

/* Rules other than those of rank are decided by cards from 2 to 9, which no program misorders. */
static struct plan choose_plan(int rule, int down, struct rng *rng) {
    static const int ties[MIXED + 1] = {
        [WAR] = 1, [REPEATED] = 2, [WAR_ORDER] = 1, [RUNNING_OUT] = 1};
    static const int ranks[MIXED + 1] = {[HIGHER] = ACE, [ACES] = ACE, [MIXED] = RANKS};
    struct plan plan = {.ties = ties[rule]};
    if (rule == REPEATED || rule == MIXED)
        plan.ties += random_few(rng, TIES_MAX - plan.ties);
    for (int side = 0; side < 2; side++) {
        plan.ranks[side] = (int)rng_below(rng, ranks[rule] ? ranks[rule] : NUMBER_RANKS);
        plan.spares[side] = 1 + random_few(rng, SPARE_MAX);
        if (rule >= LAST_CARD && rng_below(rng, 2))
            plan.spares[side] = plan.ties ? -(int)rng_below(rng, down + 2) : 0;
    }
    if (rule == ACES)
        plan.ranks[rng_below(rng, 2)] = ACE;
    return plan;
}

/* Takes a card of that rank from the deck, or any card for a rank of -1. Fails if there is none. */
static bool take_card(struct war_pile *deck, int rank, uint8_t *card) {
    for (int i = 0; i < deck->count; i++) {
        if (rank >= 0 && war_rank(deck->cards[i]) != rank)
            continue;
        *card = deck->cards[i];
        deck->cards[i] = deck->cards[--deck->count];
        return true;
    }
    return false;
}

static bool stack_piles(struct war *war, const struct plan *plan, struct rng *rng) {
    const int stride = war->down + 1, last_up = plan->ties * stride;
    const int counts[] = {last_up + 1 + plan->spares[0], last_up + 1 + plan->spares[1]};
    struct war_pile deck = {0};
    for (; deck.count < WAR_CARDS; deck.count++)
        deck.cards[deck.count] = deck.count;
    rng_shuffle(rng, deck.cards, WAR_CARDS, 1);
    bool ok = counts[0] + counts[1] <= WAR_CARDS;
    for (int up = 0; up <= last_up; up += stride) {
        const int tie = (int)rng_below(rng, RANKS);
        for (int side = 0; ok && side < 2; side++)
            if (up < counts[side])
                ok = take_card(&deck, up < last_up ? tie : plan->ranks[side],
                               &war->piles[side].cards[up]);
    }
    for (int side = 0; ok && side < 2; side++) {
        war->piles[side].count = counts[side];
        for (int i = 0; i < counts[side]; i++)
            if (i > last_up || i % stride)
                take_card(&deck, -1, &war->piles[side].cards[i]);
    }
    return ok;
}

/* Tolerates any order of the cards, so long as each player has the right number. */
static void tolerate_any_order(const struct war *after, struct text *pattern) {
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < after->piles[side].count; i++)
            text_add(pattern, i ? ",??" : "??");
        text_add(pattern, side ? " " : "/");
    }
}

/* 0 for cards to spare, 1 for just enough, 2 for one too few and 3 for fewer. */
static int shortage(int spares) {
    return MIN(MAX(1 - spares, 0), 3);
}

static uint64_t variety_of(int rule, const struct plan *plan) {
    const int margin = plan->ranks[0] - plan->ranks[1], lead = plan->spares[0] - plan->spares[1];
    if (rule == ACES || (rule == HIGHER && (margin == 1 || margin == -1)))
        return VARIETY(plan->ranks[0], plan->ranks[1]);
    const bool runs_out = MIN(plan->spares[0], plan->spares[1]) < 0;
    const int winner = runs_out ? (lead > 0) + 2 * (lead == 0) : margin > 0;
    return VARIETY(winner, shortage(plan->spares[0]), shortage(plan->spares[1]),
                   MIN(plan->ties, 3));
}

static bool try_case(const struct game *game, const struct rules *settings, int rule,
                     struct rng *rng, struct rule_case *out) {
    struct war war;
    (void)game;
    war_deal(&war, settings, &(struct war_pile){0});
    const struct plan plan = choose_plan(rule, war.down, rng);
    if (plan.ranks[0] == plan.ranks[1] || !stack_piles(&war, &plan, rng))
        return false;
    war_resolve_battle(&war);
    write_piles(&war, &out->question);
    const struct war after = answer_round(war, &out->answer);
    if (rule != ORDER && rule != WAR_ORDER && strchr(out->answer.bytes, '/'))
        tolerate_any_order(&after, &out->tolerated);
    out->size = war.piles[0].count + war.piles[1].count;
    out->variety = variety_of(rule, &plan);
    /* In a war, losing the last card is the rule of the last card again. */
    return rule != RUNNING_OUT || !war.taker || out->tolerated.length;
}

static void draw(const char *line, struct text *out) {
    const char *slash = strchr(line, '/');
    if (slash)
        text_printf(out, "player 1, top card first: %.*s\nplayer 2, top card first: %s\n",
                    (int)(slash - line), line, slash + 1);
}

EMBED(war_rules_rubric, "scripts/rubrics/war-rules.lua");

const struct rulebook war_rulebook = {
    .manual = "A question is two piles, top card first, such as KS,2D/9H,3C. A card is a rank from "
              "23456789TJQKA and a suit. Play one round, with all its wars. The winner's cards go "
              "under first, then the loser's, each side's in the order laid. Answer with the piles "
              "in the same format, here 2D,KS,9H/3C; or, if the round ends the game, with 1, 2 or "
              "draw. If a war cannot be finished, the player with more cards wins.",
    .default_rubric = war_rules_rubric,
    .rules = rules,
    .try_case = try_case,
    .answer = answer,
    .draw = draw,
};
