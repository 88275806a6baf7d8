/* The ladder of built-in players. All but the first are one search, with more and more effort. */
#include "base/memory.h"
#include "games/reversi/search/root.h"
#include "games/reversi/state.h"

enum { OPENING_EMPTIES = 52 };

struct level {
    int depth; /* 0 for as deep as the nodes allow */
    int solve_empties;
    uint64_t nodes;
    int whim, opening_whim;
    size_t table_bytes;
};

static const struct level intermediate = {1, 4, .whim = 10, .opening_whim = 10, 1 << 12},
                          advanced = {4, 12, .whim = 0, .opening_whim = 2, 1 << 16},
                          expert = {.nodes = 5000000, .opening_whim = 1, 1 << 23};

static int choose_as_beginner(const struct game *game, const void *state,
                              struct search_context *thinking) {
    const struct reversi *position = state;
    const uint64_t legal = position->legal, corners = legal & CORNERS;
    const uint64_t safe = legal & ~with_neighbours(CORNERS & board_empties(position->board));
    (void)game;
    if (!legal)
        return PASS;
    if (thinking->reason)
        text_add(thinking->reason, corners ? "A corner can never be flipped."
                                   : safe  ? "It keeps away from the empty corners."
                                           : "Every move is beside an empty corner.");
    return random_square(corners ? corners : safe ? safe : legal, thinking->rng);
}

static void explain(struct board board, const struct conclusion *found, struct text *out) {
    const struct search_result *verdict = &found->verdict;
    const struct board next = board_play(board, verdict->move);
    const uint64_t replies = board_moves(next);
    const int count = count_squares(replies), lead = verdict->value;
    text_add(out, next.other & board_empties(board) & CORNERS ? "It takes a corner and " : "It ");
    if (replies)
        text_printf(out, "leaves %d %s%s", count, count == 1 ? "reply" : "replies",
                    replies & CORNERS ? ", with a corner open" : "");
    else
        text_add(out, board_moves(board_passed(next)) ? "forces a pass" : "ends the game");
    if (!verdict->proven)
        text_printf(out, "; looking %d move%s ahead, the final lead is about %+d.", found->depth,
                    found->depth == 1 ? "" : "s", lead);
    else if (lead == 0)
        text_add(out, "; with perfect play it draws.");
    else
        text_printf(out, "; with perfect play it %s by %d.", lead > 0 ? "wins" : "loses",
                    MAX(lead, -lead));
}

static int choose_at(const struct level *level, const struct reversi *position,
                     struct search_context *thinking) {
    const struct board board = position->board;
    if (!position->legal)
        return PASS;
    if (count_squares(position->legal) == 1 && !thinking->reason)
        return first_square(position->legal);
    if (!thinking->memory)
        thinking->memory = must_have(reversi_table_open(level->table_bytes));
    const bool opening = count_squares(board_empties(board)) > OPENING_EMPTIES;
    /* A stream for this move alone, so that asking for reasons changes no later move. */
    struct rng rng = rng_stream(thinking->rng->state, board_hash(board));
    const struct search_options search = {thinking->deadline, level->depth};
    const struct effort effort = {thinking->deadline.at > 0 ? 0 : level->nodes,
                                  level->solve_empties, opening ? level->opening_whim : level->whim,
                                  &rng};
    const struct conclusion found = reversi_think(thinking->memory, board, &search, &effort);
    if (thinking->reason)
        explain(board, &found, thinking->reason);
    return found.verdict.move;
}

static int choose_as_intermediate(const struct game *game, const void *state,
                                  struct search_context *thinking) {
    (void)game;
    return choose_at(&intermediate, state, thinking);
}

static int choose_as_advanced(const struct game *game, const void *state,
                              struct search_context *thinking) {
    (void)game;
    return choose_at(&advanced, state, thinking);
}

static int choose_as_expert(const struct game *game, const void *state,
                            struct search_context *thinking) {
    (void)game;
    return choose_at(&expert, state, thinking);
}

const struct strategy reversi_strategies[] = {
    {"beginner", "takes corners, and keeps away from the squares beside them", choose_as_beginner},
    {"intermediate", "knows good shapes, but looks one move ahead and makes slips",
     choose_as_intermediate},
    {"advanced", "looks 4 moves ahead, and plays the last 12 perfectly", choose_as_advanced},
    {"expert", "searches deeply, and plays about the last 20 moves perfectly", choose_as_expert},
    {0},
};
