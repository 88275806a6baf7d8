/* The rulebook of a game that has none of its own. Its cases come from random playouts. */
#include "core/rulebook.h"

#include <stdlib.h>

#include "base/embed.h"
#include "core/search.h"

enum { PLAYOUT_BITS = 10 }; /* a playout has at most 2 to this power of moves */

enum { ANY_MOVE, ANY_ILLEGAL, ANY_END, ANY_MIXED };

static const struct rule any_rules[] = {
    [ANY_MOVE] = {"move", "A legal move leads to the next position."},
    [ANY_ILLEGAL] = {"illegal", "A move that the rules forbid is illegal, and no other move is."},
    [ANY_END] = {"end", "Once the game is over, and not before, every move is illegal."},
    [ANY_MIXED] = {"mixed", "Every rule holds in every position."},
    {0},
};

/* Moves that were legal during a playout, and so are plausible after it. */
struct plausible {
    int earlier; /* from any turn, by reservoir sampling */
    int last;    /* an alternative to the last move: at the end, only the end may forbid it */
    int played;  /* the last move */
};

/* Plays at most `limit` random moves, and returns their number. */
static int play_randomly(const struct game *game, void *state, int limit, struct rng *rng,
                         struct plausible *plausible) {
    struct search_context context = {.rng = rng};
    int played = 0;
    for (; played < limit && game->turn(state) != TURN_OVER; played++) {
        plausible->last = choose_random(game, state, &context);
        if (rng_below(rng, played + 1) == 0)
            plausible->earlier = plausible->last;
        plausible->played = choose_random(game, state, &context);
        game->play(state, plausible->played);
    }
    return played;
}

static bool try_any_case(const struct game *game, const struct rules *rules, int rule,
                         struct rng *rng, struct rule_case *out) {
    void *state = game_copy(game, NULL);
    struct plausible plausible = {.earlier = NO_MOVE, .last = NO_MOVE};
    game->init(state, rules, rng);
    const int limit = random_few(rng, 1 << rng_below(rng, PLAYOUT_BITS + 1));
    out->size = play_randomly(game, state, limit, rng, &plausible);
    const bool is_over = game->turn(state) == TURN_OVER;
    int move = is_over ? plausible.last : plausible.earlier;
    if (!is_over && (move == NO_MOVE || rng_below(rng, 2)))
        move = choose_random(game, state, &(struct search_context){.rng = rng});
    const bool is_legal = game_is_legal(game, state, move);
    const bool wanted[] = {[ANY_MOVE] = is_legal,
                           [ANY_ILLEGAL] = !is_over,
                           [ANY_END] = is_legal || (is_over && move != plausible.played),
                           [ANY_MIXED] = true};
    const bool found = wanted[rule] && move != NO_MOVE;
    const enum judged judged = rule == ANY_ILLEGAL || rule == ANY_END ? JUDGE_LEGALITY : JUDGE_ALL;
    if (found)
        rule_case_from_move(game, state, move, judged, out);
    out->variety = is_over ? VARIETY(game_winner(game, state), plausible.played, 0)
                           : VARIETY(is_legal, game->turn(state));
    free(state);
    return found;
}

EMBED(any_rules_rubric, "scripts/rubrics/any-rules.lua");

const struct rulebook *rulebook_of(const struct game *game) {
    static const struct rulebook any_game = {
        .manual = "A question is a position in the game's one-line format, a tab and a move. "
                  "Answer with the next position in the same format, or with illegal.",
        .default_rubric = any_rules_rubric,
        .rules = any_rules,
        .try_case = try_any_case,
    };
    return game->rulebook ? game->rulebook : &any_game;
}
