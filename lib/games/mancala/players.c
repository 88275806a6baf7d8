/* The ladder: each level looks further ahead than the last, and the expert proves what it can. */
#include <string.h>

#include "base/memory.h"
#include "games/mancala/engine.h"
#include "games/mancala/search/proof.h"

enum {
    INTERMEDIATE_DEPTH = 3,
    ADVANCED_NODES = 3500,
    EXPERT_NODES = 3000000,
    EXPERT_TABLE_BYTES = 64 << 20,
};

struct choice {
    struct sequel sequels[MANCALA_PITS_MAX];
    int count, depth;
};

/* The moves are shuffled first, so that the seed picks among equals. */
static struct choice look(struct effort *effort, const struct mancala *board,
                          struct search_context *thinking, int depth) {
    struct choice choice;
    choice.count = packed_sequels(effort->sowings, packed_of(board), choice.sequels);
    rng_shuffle(thinking->rng, choice.sequels, choice.count, sizeof *choice.sequels);
    choice.depth =
        outlook_deepen(effort, choice.sequels, choice.count, choice.count > 1 ? depth : 1);
    return choice;
}

static int announce(const struct choice *choice, const struct mancala *board,
                    struct search_context *thinking) {
    const struct sequel *best = &choice->sequels[0];
    if (thinking->reason && choice->count == 1) /* so it was not searched */
        text_add(thinking->reason, "It is the only move.");
    else if (thinking->reason)
        text_printf(thinking->reason, "It stores %d%s; %d turn%s ahead, the lead is about %+d.",
                    best->gain, best->again ? " and earns another move" : "", choice->depth,
                    choice->depth == 1 ? "" : "s",
                    board->stores[board->side] - board->stores[!board->side] +
                        best->promise / SHARES);
    return best->pit + 1;
}

static int choose_by_looking(const struct mancala *board, struct search_context *thinking,
                             int depth, uint64_t nodes) {
    if (!thinking->memory)
        sowings_prepare(thinking->memory = allocate(1, sizeof(struct sowings)), board);
    struct effort effort = {thinking->memory, &thinking->deadline,
                            .node_limit = thinking->deadline.at > 0 ? UINT64_MAX : nodes};
    const struct choice choice = look(&effort, board, thinking, depth);
    return announce(&choice, board, thinking);
}

static int intermediate(const struct game *game, const void *state,
                        struct search_context *thinking) {
    (void)game;
    return choose_by_looking(state, thinking, INTERMEDIATE_DEPTH, ADVANCED_NODES);
}

static int advanced(const struct game *game, const void *state, struct search_context *thinking) {
    (void)game;
    return choose_by_looking(state, thinking, OUTLOOK_DEPTH_MAX, ADVANCED_NODES);
}

static bool is_standard_opening(const struct mancala *board) {
    struct rules rules = rules_default(mancala_game.settings);
    struct mancala opening;
    rules.value[MANCALA_CAPTURE] = board->capture;
    mancala_game.init(&opening, &rules, NULL);
    return memcmp(board, &opening, sizeof opening) == 0;
}

/* Proves a draw, then a win, then one by more, while the nodes last. The standard opening is known
 * to hold a draw, and so is any position that follows a move proven to: there the proof of a draw
 * has no limit. Most of it is in the table already. */
static int expert(const struct game *game, const void *state, struct search_context *thinking) {
    const struct mancala *board = state;
    if (!thinking->memory)
        thinking->memory = must_have(proof_open(EXPERT_TABLE_BYTES));
    struct proof *proof = thinking->memory;
    const struct packed packed = packed_of(board);
    const int total = packed_total(packed);
    const int ahead = game_lead(game, board, board->side + 1);
    const int for_draw = MAX(0, (total - ahead + 1) / 2);
    const bool is_safe = proof->holds_draw || is_standard_opening(board);
    struct effort effort = proof_begin(proof, board, &thinking->deadline, outlook_nodes_for(total));
    const struct choice choice = look(&effort, board, thinking, OUTLOOK_DEPTH_MAX);

    const struct sequel *proven = NULL, *enough;
    const uint64_t node_limit = thinking->deadline.at > 0 ? UINT64_MAX : EXPERT_NODES;
    int need = for_draw;
    effort.stopped = false;
    effort.node_limit = is_safe ? UINT64_MAX : node_limit;
    for (; (enough = proof_find(proof, &effort, choice.sequels, choice.count, need)); need++) {
        proven = enough;
        effort.node_limit = node_limit;
    }
    proof->holds_draw = proven != NULL;
    if (!proven)
        return announce(&choice, board, thinking);
    const int lead = ahead + 2 * (need - 1) - total;
    if (thinking->reason && lead == 0)
        text_printf(thinking->reason, "It is proven to %sdraw.", effort.stopped ? "win or " : "");
    else if (thinking->reason)
        text_printf(thinking->reason, "It is proven to win by %s%d.",
                    effort.stopped ? "at least " : "", lead);
    return proven->pit + 1;
}

const struct strategy mancala_strategies[] = {
    {"beginner", "stores the most that it can at once", choose_greedy},
    {"intermediate", "looks three turns ahead", intermediate},
    {"advanced", "looks about six turns ahead", advanced},
    {"expert", "proves what it can, and never loses the standard game as player 1", expert},
    {0},
};
