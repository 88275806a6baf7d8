/* The built-in players. Each level searches deeper than the last, and the expert also proves. */
#include <string.h>

#include "base/memory.h"
#include "games/mancala/search/search.h"

enum { HEURISTIC_NODES = 3500, EXPERT_NODES = 3000000, EXPERT_TABLE_BYTES = 128 << 20 };

static const int intermediate_depth = 3, advanced_depth = MANCALA_DEPTH_MAX;

struct root_moves {
    struct mancala_successor list[MANCALA_PITS_MAX]; /* best first */
    int count, depth;
};

/* The moves are shuffled first, so that the seed breaks ties. */
static struct root_moves rank_moves(struct mancala_search *search, const struct mancala *board,
                                    struct rng *rng, int depth) {
    struct root_moves moves;
    moves.count = packed_successors(search->sowings, packed_from_board(board), moves.list);
    rng_shuffle(rng, moves.list, moves.count, sizeof *moves.list);
    moves.depth = mancala_deepen(search, moves.list, moves.count, moves.count > 1 ? depth : 1);
    return moves;
}

static int pick_best(const struct root_moves *moves, int lead, struct text *reason) {
    const struct mancala_successor *best = &moves->list[0];
    const int estimate = lead + best->eval / MANCALA_EVAL_SCALE;
    if (reason && moves->count == 1) /* it was not searched, so there is no estimate */
        text_add(reason, "It is the only move.");
    else if (reason)
        text_printf(reason, "It stores %d%s; %d turn%s ahead, the lead is about %s%d.", best->gain,
                    best->extra_turn ? " and earns another move" : "", moves->depth,
                    moves->depth == 1 ? "" : "s", estimate > 0 ? "+" : "", estimate);
    return best->pit + 1;
}

static int choose_by_search(const struct game *game, const void *state,
                            struct search_context *context) {
    const struct mancala *board = state;
    const int *depth = context->level;
    if (!context->memory) {
        context->memory = allocate(1, sizeof(struct mancala_sowings));
        packed_init_sowings(context->memory, board);
    }
    struct mancala_search search = {.sowings = context->memory, .deadline = &context->deadline};
    search.node_limit = context->deadline.at > 0 ? UINT64_MAX : HEURISTIC_NODES;
    const struct root_moves moves = rank_moves(&search, board, context->rng, *depth);
    return pick_best(&moves, game_lead(game, board, board->side + 1), context->reason);
}

static bool is_standard_opening(const struct mancala *board) {
    struct rules rules = rules_default(mancala_game.settings);
    struct mancala opening;
    rules.value[MANCALA_CAPTURE] = board->capture;
    mancala_game.init(&opening, &rules, NULL);
    return memcmp(board, &opening, sizeof opening) == 0;
}

/* Proves a draw, then larger and larger wins, until the nodes run out. The standard opening is
 * known to be at least a draw, and so is the position after a move that was proven to be. There the
 * proof of a draw has no node limit: most of it is already in the transposition table. */
static int choose_expert(const struct game *game, const void *state,
                         struct search_context *context) {
    const struct mancala *board = state;
    if (!context->memory)
        context->memory = check_allocation(mancala_tables_new(EXPERT_TABLE_BYTES));
    struct mancala_tables *tables = context->memory;
    const int total = packed_total(packed_from_board(board));
    const int lead = game_lead(game, board, board->side + 1);
    struct mancala_search search = mancala_search_begin(tables, board, &context->deadline);
    const struct root_moves moves = rank_moves(&search, board, context->rng, MANCALA_DEPTH_MAX);

    const struct mancala_successor *proven = NULL, *found;
    const uint64_t node_limit = context->deadline.at > 0 ? UINT64_MAX : EXPERT_NODES;
    int target = MAX(0, (total - lead + 1) / 2); /* enough pebbles for a draw */
    search.stopped = false;
    search.node_limit = tables->draw_proven || is_standard_opening(board) ? UINT64_MAX : node_limit;
    for (; (found = mancala_prove(tables, &search, moves.list, moves.count, target)); target++) {
        proven = found;
        search.node_limit = node_limit;
    }
    tables->draw_proven = proven != NULL;
    if (!proven)
        return pick_best(&moves, lead, context->reason);
    const int margin = lead + 2 * (target - 1) - total;
    if (context->reason && margin == 0)
        text_printf(context->reason, "It is proven to %sdraw.", search.stopped ? "win or " : "");
    else if (context->reason)
        text_printf(context->reason, "It is proven to win by %s%d.",
                    search.stopped ? "at least " : "", margin);
    return proven->pit + 1;
}

const struct strategy mancala_strategies[] = {
    {"beginner", "stores the most pebbles that one move can", choose_minimax},
    {"intermediate", "looks three turns ahead", choose_by_search, &intermediate_depth},
    {"advanced", "looks about six turns ahead", choose_by_search, &advanced_depth},
    {"expert", "proves what it can, and never loses the standard game as player 1", choose_expert},
    {0},
};
