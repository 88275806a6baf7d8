/* The built-in players differ only in whose cards they put under the pile first. */
#include "games/war/war.h"

/* Whose cards go first, when the round was won by player 1 and when by player 2. */
static const int own[] = {1, 2}, loser[] = {2, 1}, player1[] = {1, 1};

static int choose_card(const struct game *game, const void *state, struct search_context *context) {
    const int *first = context->level;
    int won[WAR_CARDS] = {0};
    war_list_won(state, first[game->turn(state) - 1], won);
    return won[0];
}

const struct strategy war_strategies[] = {
    {"beginner", "puts its own cards under first", choose_card, own},
    {"loser-first", "puts the loser's cards under first", choose_card, loser},
    {"player1-first", "puts player 1's cards under first, which often never ends", choose_card,
     player1},
    {0},
};
