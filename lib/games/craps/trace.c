/* The commentary for --trace: a line for each roll. */
#include "games/craps/craps.h"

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

const struct trace craps_trace = {.narrate = narrate};
