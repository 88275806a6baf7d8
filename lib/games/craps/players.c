#include "games/craps/craps.h"

static int bet_one(const struct game *game, const void *state, struct search_context *context) {
    (void)game, (void)state;
    if (context->reason)
        text_add(context->reason, "Every bet loses on average, and the smallest loses least.");
    return 1;
}

/* Bold play (Dubins and Savage, 1965): fewer, larger bets expose less money to the house edge. */
static int bet_boldly(const struct game *game, const void *state, struct search_context *context) {
    const struct craps *table = state;
    const int needed = (table->target ? table->target : table->start + 1) - table->bankroll;
    (void)game;
    if (context->reason)
        text_add(context->reason, needed > 0 ? "One win at this stake comes nearest to the goal."
                                             : "Leave while ahead.");
    return MAX(0, MIN(needed, craps_largest_bet(table)));
}

const struct strategy craps_strategies[] = {
    {"beginner", "always bets 1", bet_one},
    {"bold", "bets what would reach the target, or else put it ahead, and then leaves", bet_boldly},
    {0},
};

void craps_write_hint(const void *state, int move, const char *reason, struct text *out) {
    (void)state;
    if (move)
        text_printf(out, "Bet %d. %s", move, reason);
    else
        text_printf(out, "Leave the table. %s", reason);
}
