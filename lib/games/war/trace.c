/* The commentary for --trace, a line for each round, and the detail of an endless game. */
#include "games/war/war.h"

#include <string.h>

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

int war_cycle_length(const void *start, const int *moves, size_t count, const struct war *last) {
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
    const int length = war_cycle_length(start, moves, count, last);
    if (length)
        text_printf(out, "the piles repeat in a cycle of %d rounds", length);
    else
        text_add(out, "still going at the limit on rounds");
}

const struct trace war_trace = {.narrate = narrate, .write_detail = write_detail};
