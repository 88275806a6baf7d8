/* What is said about play: commentary, captions, and statistics over many games. */
#include "games/war/war.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/memory.h"

static void narrate(const void *before, int move, const void *after, struct text *out) {
    const struct war *war = after;
    (void)before, (void)move;
    if (war->placed.count || !war->laid)
        return;
    text_printf(out, "Round %d: ", war->round);
    for (int up = 0; up < war->laid; up += war->down + 1) {
        text_add(out, up ? ", war: " : "");
        game_add_move(&war_game, war->piles[0].cards[up], out);
        text_add(out, " against ");
        game_add_move(&war_game, war->piles[1].cards[up], out);
    }
    const int winner = game_winner(&war_game, war);
    if (war->taker)
        text_printf(out, ". Player %d takes %d cards: %d to %d.\n", war->taker, 2 * war->laid,
                    war_game.score(war, 1), war_game.score(war, 2));
    else if (winner)
        text_printf(out, ", war. Player %d runs out of cards.\n", opponent_of(winner));
    else
        text_add(out, ", war. Both players run out of cards.\n");
}

static void add_card_in_words(int card, struct text *out) {
    static const char *const ranks[] = {"2", "3",  "4",    "5",     "6",    "7",  "8",
                                        "9", "10", "jack", "queen", "king", "ace"};
    static const char *const suits[] = {"clubs", "diamonds", "hearts", "spades"};
    text_printf(out, "the %s of %s", ranks[war_rank(card)], suits[card % 4]);
}

void war_write_hint(const void *state, int move, const char *reason, struct text *out) {
    (void)state, (void)reason;
    text_add(out, "Put ");
    add_card_in_words(move, out);
    text_add(out, " under your pile next.");
}

static void caption_battle(const struct war *war, const char *const names[2], struct text *out) {
    text_printf(out, "Round %d:", war->round);
    for (int up = 0; up < war->laid; up += war->down + 1) {
        text_printf(out, "%s %s turns up ", up ? " A tie, so war!" : "", names[0]);
        add_card_in_words(war->piles[0].cards[up], out);
        text_printf(out, ", and %s ", names[1]);
        add_card_in_words(war->piles[1].cards[up], out);
        text_add_char(out, '.');
    }
    const int winner = game_winner(&war_game, war);
    if (war->taker)
        text_printf(out, " %s takes %d cards.", names[war->taker - 1], 2 * war->laid);
    else if (winner)
        text_printf(out, " A tie, and %s runs out of cards.", names[opponent_of(winner) - 1]);
    else
        text_add(out, " A tie, and both players run out of cards.");
}

static void caption(const void *state_before, int move, const void *state_after,
                    const char *const names[2], struct text *out) {
    const struct war *before = state_before, *after = state_after;
    const bool has_new_battle = !after->placed.count && after->laid;
    if (before) {
        text_printf(out, "%s puts ", names[before->taker - 1]);
        add_card_in_words(move, out);
        text_add(out, has_new_battle ? " under the pile. " : " under the pile.");
    }
    if (has_new_battle)
        caption_battle(after, names, out);
}

/* How many rounds before `last` the same piles last occurred; 0 if they never did. */
static int cycle_length(const void *start, const int *moves, size_t count, const struct war *last) {
    struct war war = *(const struct war *)start;
    int length = 0;
    for (size_t i = 0; i < count; war_game.play(&war, moves[i++]))
        if (memcmp(war.piles, last->piles, sizeof war.piles) == 0)
            length = last->round - war.round;
    return length;
}

static void write_detail(const void *start, const int *moves, size_t count, const void *last,
                         struct text *out) {
    if (!war_ended_by_limit(last))
        return;
    const int length = cycle_length(start, moves, count, last);
    if (length)
        text_printf(out, "the piles repeat in a cycle of %d rounds", length);
    else
        text_add(out, "still going at the limit on rounds");
}

const struct trace war_trace = {
    .narrate = narrate, .caption = caption, .write_detail = write_detail};

enum { ENDED, ROUNDS, SQUARED_ROUNDS, WARS, ENDLESS, CUT_SHORT };

static void accumulate(const void *start, const int *moves, size_t count,
                       int64_t sums[STATS_SUMS_MAX]) {
    struct war last = *(const struct war *)start;
    int64_t wars = 0;
    for (size_t i = 0; i < count; i++) {
        wars += !last.placed.count && last.laid > 1;
        war_game.play(&last, moves[i]);
    }
    const int64_t rounds = last.round - !war_ended_in_battle(&last);
    if (war_ended_by_limit(&last)) {
        sums[cycle_length(start, moves, count, &last) ? ENDLESS : CUT_SHORT]++;
    } else if (!last.taker) {
        sums[ENDED]++;
        sums[ROUNDS] += rounds;
        sums[SQUARED_ROUNDS] += rounds * rounds;
        sums[WARS] += wars + war_ended_in_battle(&last);
    }
}

static void summarise(const int64_t sums[STATS_SUMS_MAX], struct text *out) {
    const double ended = (double)MAX(sums[ENDED], 1), mean = (double)sums[ROUNDS] / ended;
    text_printf(out, "endless: %" PRId64 "\ncut_short: %" PRId64 "\n", sums[ENDLESS],
                sums[CUT_SHORT]);
    text_printf(out, "mean_rounds: %.1f\ndeviation_of_rounds: %.1f\nmean_wars: %.2f\n", mean,
                sqrt(fmax(0, (double)sums[SQUARED_ROUNDS] / ended - mean * mean)),
                (double)sums[WARS] / ended);
}

const struct stats war_stats = {.accumulate = accumulate, .summarise = summarise};
