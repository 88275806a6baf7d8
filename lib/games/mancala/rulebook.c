/* Cases for mancala-rules: random moves, sorted by what happens in them. */
#include "core/rulebook.h"

#include <string.h>

#include "base/embed.h"
#include "base/memory.h"
#include "games/mancala/mancala.h"

enum { SOW, SKIP, FREE_MOVE, CAPTURE, SWEEP, ILLEGAL, MIXED };

static const struct rule rules[] = {
    [SOW] = {"sowing", "Empty the pit, and drop one pebble in each pit that follows it and in your "
                       "own store."},
    [SKIP] = {"skip", "Sowing skips the other player's store and nothing else, not even the pit "
                      "that it started from."},
    [FREE_MOVE] = {"free-move", "If the last pebble lands in your store, you move again. Otherwise "
                                "the turn changes."},
    [CAPTURE] = {"capture",
                 "If the last pebble lands in an empty pit of your own, it goes to your store with "
                 "the pebbles opposite. If there are none, it still goes, unless the position ends "
                 "in 'nonempty'."},
    [SWEEP] = {"sweep", "As soon as either side's pits are all empty, and not before, each player "
                        "stores the pebbles that are left on their own side."},
    [ILLEGAL] = {"illegal", "A move must be a pit that has pebbles, on the side of the player to "
                            "move. Pits are numbered from 1, and a store is not a pit."},
    [MIXED] = {"mixed", "One move may pass the other store, capture or earn a free move, and end "
                        "the game. The sweep comes last."},
    {0},
};

enum event {
    /* Where the last pebble lands. */
    IN_STORE = 1 << 0,
    IN_OWN_EMPTY = 1 << 1,
    IN_OWN_SINGLE = 1 << 2, /* a pit that had one pebble, and so looks like a capture */
    IN_OWN_OTHERWISE = 1 << 3,
    IN_OTHER_EMPTY = 1 << 4,
    IN_OTHER_OTHERWISE = 1 << 5,
    NOTHING_OPPOSITE = 1 << 6, /* an empty pit of the mover's faces another */

    SKIPS = 1 << 7,
    LAPS = 1 << 8,
    ENDS = 1 << 9,
    NEARLY_ENDS = 1 << 10, /* a side has one pit in use, or a store has most of the pebbles */
    ENDS_WITH_PEBBLES_LEFT = 1 << 11, /* for the mover, so a capture emptied the other side */

    CAPTURE_IN_QUESTION = IN_OWN_EMPTY | IN_OWN_SINGLE | IN_OTHER_EMPTY,
    END_IN_QUESTION = ENDS | NEARLY_ENDS,
};

/* A case of a rule has one of the events `any`, and none of the events `none`. */
static const struct {
    unsigned any, none;
    enum judged judged;
} filters[] = {
    [SOW] = {IN_STORE | IN_OTHER_OTHERWISE, SKIPS | END_IN_QUESTION, JUDGE_BOARD},
    [SKIP] = {SKIPS, CAPTURE_IN_QUESTION | END_IN_QUESTION, JUDGE_BOARD},
    [FREE_MOVE] = {~0U, SKIPS | END_IN_QUESTION, JUDGE_TURN},
    [CAPTURE] = {CAPTURE_IN_QUESTION | IN_OWN_OTHERWISE, SKIPS | END_IN_QUESTION, JUDGE_BOARD},
    [SWEEP] = {END_IN_QUESTION, SKIPS | CAPTURE_IN_QUESTION, JUDGE_BOARD},
    [ILLEGAL] = {~0U, SKIPS | CAPTURE_IN_QUESTION | END_IN_QUESTION, JUDGE_LEGALITY},
    [MIXED] = {SKIPS | END_IN_QUESTION, 0, JUDGE_ALL},
};

static int pits_in_use(const struct mancala *board, int side) {
    int count = 0;
    for (int pit = 0; pit < board->pit_count; pit++)
        count += board->pits[side][pit] > 0;
    return count;
}

static unsigned landing_event(const struct mancala *sown, struct mancala_hole last) {
    if (last.pit == sown->pit_count)
        return IN_STORE;
    const int pebbles = sown->pits[last.side][last.pit];
    if (last.side != sown->side)
        return pebbles == 1 ? IN_OTHER_EMPTY : IN_OTHER_OTHERWISE;
    if (pebbles > 1)
        return pebbles == 2 ? IN_OWN_SINGLE : IN_OWN_OTHERWISE;
    const int opposite = sown->pits[!last.side][sown->pit_count - 1 - last.pit];
    return IN_OWN_EMPTY | (opposite ? 0 : NOTHING_OPPOSITE);
}

static unsigned events_of(const struct mancala *board, int pit, int total) {
    const int count = board->pit_count, pebbles = board->pits[board->side][pit];
    struct mancala sown = *board, after = *board;
    const struct mancala_hole last = mancala_sow(&sown, pit, pebbles);
    unsigned events = landing_event(&sown, last);
    mancala_game.play(&after, pit + 1);
    events |= pit + pebbles > 2 * count ? SKIPS : 0;
    events |= pebbles > 2 * count ? LAPS : 0;
    if (mancala_game.turn(&after) == TURN_OVER)
        return events | ENDS | (pits_in_use(&sown, board->side) > 1 ? ENDS_WITH_PEBBLES_LEFT : 0);
    const int fewest = MIN(pits_in_use(&after, 0), pits_in_use(&after, 1));
    const bool is_decided = 2 * MAX(after.stores[0], after.stores[1]) > total;
    return events | ((fewest == 1 && count > 3) || is_decided ? NEARLY_ENDS : 0);
}

/* Scatters a few pebbles, and puts the rest in the stores. Fails if there are too few. */
static bool scatter(struct mancala *board, int pit, int total, struct rng *rng) {
    const int count = board->pit_count, lap = 2 * count + 1;
    for (int side = 0; side < 2; side++) {
        const int most = 1 + random_few(rng, 6), filled = 1 + (int)rng_below(rng, count);
        for (int i = 0; i < count; i++)
            board->pits[side][i] =
                (int)rng_below(rng, count) < filled ? 1 + rng_below(rng, most) : 0;
    }
    board->pits[board->side][pit] =
        1 + (rng_below(rng, 2) ? rng_below(rng, count) : rng_below(rng, 2 * lap + 2));
    const int rest = total - mancala_side_pebbles(board, 0) - mancala_side_pebbles(board, 1);
    if (rest < 0)
        return false;
    const int side = (int)rng_below(rng, 2);
    board->stores[side] = rest / 2 - random_few(rng, MIN(rest / 2, count));
    board->stores[!side] = rest - board->stores[side];
    return true;
}

/* Makes the move illegal, by emptying its pit or by choosing a number that is no pit. */
static int spoil_move(struct mancala *board, int pit, struct rng *rng) {
    const int outside[] = {-1, board->pit_count, board->pit_count + 1};
    if (rng_below(rng, 2))
        return outside[rng_below(rng, COUNT_OF(outside))];
    board->stores[board->side] += board->pits[board->side][pit];
    board->pits[board->side][pit] = 0;
    return pit;
}

/* For a capture that empties the other side. So that the case does not judge the capture, it
 * rejects only the board that has the right capture and no sweep. */
static void reject_only_unswept(struct mancala board, int pit, struct rule_case *out) {
    const struct mancala_hole last = mancala_sow(&board, pit, board.pits[board.side][pit]);
    const int opposite = board.pit_count - 1 - last.pit;
    board.stores[last.side] += 1 + board.pits[!last.side][opposite];
    board.pits[last.side][last.pit] = 0;
    board.pits[!last.side][opposite] = 0;
    struct text line = {0};
    mancala_game.write(&board, POSITION_LINE, &line);
    text_truncate(&out->tolerated, 0);
    text_printf(&out->tolerated, "!(%.*s *|" ANSWER_ILLEGAL " | )", (int)strcspn(line.bytes, " "),
                line.bytes);
    text_free(&line);
}

static bool try_case(const struct game *game, const struct rules *settings, int rule,
                     struct rng *rng, struct rule_case *out) {
    struct mancala board;
    game->init(&board, settings, NULL);
    const int total = 2 * mancala_side_pebbles(&board, 0);
    int pit = (int)rng_below(rng, board.pit_count);
    board.side = rng_below(rng, 2);
    if (!scatter(&board, pit, total, rng))
        return false;
    const unsigned events = events_of(&board, pit, total);
    const bool sweeps_by_capture = rule == SWEEP && events & ENDS_WITH_PEBBLES_LEFT;
    const unsigned excluded = sweeps_by_capture ? SKIPS : filters[rule].none;
    if (!(events & filters[rule].any) || events & excluded)
        return false;
    if (rule == ILLEGAL && rng_below(rng, 2))
        pit = spoil_move(&board, pit, rng);
    if (game->turn(&board) == TURN_OVER)
        return false;
    if (rule == ILLEGAL)
        out->variety = VARIETY(board.side, pit, game_is_legal(game, &board, pit + 1));
    else if (rule == CAPTURE && events == IN_OWN_EMPTY) /* each pit faces a different one */
        out->variety = VARIETY(board.side, events, pit + board.pits[board.side][pit]);
    else
        out->variety = VARIETY(board.side, events);
    out->size = total - board.stores[0] - board.stores[1];
    rule_case_from_move(game, &board, pit + 1, filters[rule].judged, out);
    if (sweeps_by_capture)
        reject_only_unswept(board, pit, out);
    return true;
}

EMBED(mancala_rules_rubric, "scripts/rubrics/mancala-rules.lua");

const struct rulebook mancala_rulebook = {
    .manual =
        "A question is a position, a tab and a move. The position 4,4,4,4,4,4,0/4,4,4,4,4,4,0 "
        "1 is player 1's pits in sowing order and store, then player 2's, then the player to "
        "move. A move is the number of a pit, from 1. Answer with the next position, or with "
        "illegal. The move 3 there gives 4,4,0,5,5,5,1/4,4,4,4,4,4,0 1.",
    .default_rubric = mancala_rules_rubric,
    .rules = rules,
    .try_case = try_case,
    .has_turn_word = true,
};
