/* The built-in players differ only in whose cards they put under the pile first. */
#include "games/war/war.h"

static int first_card(const void *state, int first) {
    int won[WAR_CARDS] = {0};
    war_list_won(state, first, won);
    return won[0];
}

static int own_first(const struct game *game, const void *state, struct search_context *context) {
    (void)context;
    return first_card(state, game->turn(state));
}

static int loser_first(const struct game *game, const void *state, struct search_context *context) {
    (void)context;
    return first_card(state, opponent_of(game->turn(state)));
}

static int player1_first(const struct game *game, const void *state,
                         struct search_context *context) {
    (void)game, (void)context;
    return first_card(state, 1);
}

const struct strategy war_strategies[] = {
    {"beginner", "puts its own cards under first", own_first},
    {"loser-first", "puts the loser's cards under first", loser_first},
    {"player1-first", "puts player 1's cards under first, which often never ends", player1_first},
    {0},
};
