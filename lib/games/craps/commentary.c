/* What is said about play: commentary, captions, and statistics over many games. */
#include "games/craps/craps.h"

#include <inttypes.h>

static void narrate(const void *state_before, int move, const void *state_after, struct text *out) {
    const struct craps *before = state_before, *after = state_after;
    if (move == 0)
        text_printf(out, "Leaves the table with %d.\n", after->bankroll);
    if (move < CRAPS_FIRST_ROLL)
        return;
    text_printf(out, "Round %d, bet %d: %d+%d is %d", before->round, before->bet,
                craps_die(move, 0), craps_die(move, 1), craps_sum(move));
    if (after->bet && before->point)
        text_printf(out, "; the point is still %d.\n", after->point);
    else if (after->bet)
        text_add(out, ", which is now the point.\n");
    else if (after->bankroll > before->bankroll)
        text_printf(out, ", %s: wins. Bankroll %d.\n", before->point ? "the point" : "a natural",
                    after->bankroll);
    else
        text_printf(out, ", %s: loses. Bankroll %d.\n", before->point ? "seven out" : "craps",
                    after->bankroll);
}

static void caption_roll(const struct craps *before, int roll, const struct craps *after,
                         const char *name, struct text *out) {
    text_printf(out, "The dice show %d and %d, making %d", craps_die(roll, 0), craps_die(roll, 1),
                craps_sum(roll));
    if (after->bet && before->point)
        text_printf(out, ". %s still needs %d before a 7.", name, after->point);
    else if (after->bet)
        text_printf(out, ", which is now the point. %s needs it again before a 7.", name);
    else if (after->bankroll > before->bankroll)
        text_printf(out, ": %s. %s wins %d, and has %d.", before->point ? "the point" : "a natural",
                    name, after->bankroll - before->bankroll, after->bankroll);
    else
        text_printf(out, ": %s. %s loses %d, and has %d.", before->point ? "seven out" : "craps",
                    name, before->bet, after->bankroll);
}

static void caption(const void *before, int move, const void *state_after,
                    const char *const names[2], struct text *out) {
    const struct craps *after = state_after;
    if (!before)
        text_printf(out, "%s has a bankroll of %d.", names[0], after->bankroll);
    else if (move == 0)
        text_printf(out, "%s leaves the table with %d.", names[0], after->bankroll);
    else if (move < CRAPS_FIRST_ROLL)
        text_printf(out, "Round %d: %s bets %d.", after->round, names[0], after->bet);
    else
        caption_roll(before, move, after, names[0], out);
}

const struct trace craps_trace = {.narrate = narrate, .caption = caption};

enum { VISITS, RUINED, BETS, BETS_WON, ROLLS, STAKED, GAINED };

static void accumulate(const void *start, const int *moves, size_t count,
                       int64_t sums[STATS_SUMS_MAX]) {
    struct craps table = *(const struct craps *)start;
    int64_t rolls = 0;
    for (size_t i = 0; i < count; i++) {
        const struct craps before = table;
        craps_game.play(&table, moves[i]);
        rolls += moves[i] >= CRAPS_FIRST_ROLL;
        if (table.round == before.round) /* the bet is not settled yet */
            continue;
        sums[BETS]++;
        sums[BETS_WON] += table.bankroll > before.bankroll;
        sums[STAKED] += before.bet;
        sums[GAINED] += table.bankroll - before.bankroll;
        sums[ROLLS] += rolls;
        rolls = 0;
    }
    sums[VISITS]++;
    sums[RUINED] += table.bankroll == 0;
}

static double ratio(int64_t part, int64_t whole) {
    return (double)part / (double)MAX(whole, 1);
}

static void summarise(const int64_t sums[STATS_SUMS_MAX], struct text *out) {
    text_printf(out, "ruined: %" PRId64 "\nbets: %" PRId64 "\nbets_won: %" PRId64 "\n",
                sums[RUINED], sums[BETS], sums[BETS_WON]);
    text_printf(out, "share_won: %.6f\n", ratio(sums[BETS_WON], sums[BETS]));
    text_printf(out, "rolls_a_bet: %.4f\n", ratio(sums[ROLLS], sums[BETS]));
    text_printf(out, "gain_a_unit_staked: %.6f\n", ratio(sums[GAINED], sums[STAKED]));
    text_printf(out, "gain_a_visit: %.3f\n", ratio(sums[GAINED], sums[VISITS]));
}

const struct stats craps_stats = {.accumulate = accumulate, .summarise = summarise};
