/* The ladder. Above `beginner` the levels think alike, and differ in when they start to and in how
 * many nodes they may search. */
#include "base/machine.h"
#include "base/memory.h"
#include "games/dots/reasons.h"
#include "games/dots/search/alphabeta.h"
#include "games/dots/search/chains.h"

struct level {
    uint64_t nodes; /* for each of the two searches of a move */
    size_t table_bytes;
    bool plans_ahead; /* while there are safe lines */
};

static const struct level intermediate = {4000, 2 << 20, false};
static const struct level advanced = {4000, 2 << 20, true};
static const struct level expert = {400000, 32 << 20, true};

/* What every level may spend once the safe lines are gone, if the endgame is small or has only
 * loony moves. */
enum { ENDGAME_NODES = 100000, ENDGAME_STRANDS = 32 };

/* Only to judge which searches a clock leaves time to try. */
static const double NODES_A_SECOND = 2e6;

/* The most sides that a box beside this line has. */
static int most_sides(const struct dots *board, int move) {
    const int x = move % DOTS_STRIDE, y = move / DOTS_STRIDE, upright = y % 2, level = !upright;
    const bool first = x < upright || y < level;
    const bool last = x + upright == board->width || y + level == board->height;
    const int before = first ? 0 : dots_sides(board, x - upright, y - level);
    const int after = last ? 0 : dots_sides(board, x + upright, y + level);
    return MAX(before, after);
}

/* Users keep this player's seeds: it draws one number a move, among the lines in listed order. */
static int choose_beginner(const struct game *game, const void *state,
                           struct search_context *thinking) {
    enum { CLOSING, SAFE, GIVING };
    static const int kind_by_sides[] = {SAFE, SAFE, GIVING, CLOSING};
    static const char *const reasons[] = {"Closes a box.", "Gives no box its third side.",
                                          "Every line gives a box away."};
    int moves[DOTS_LINES_MAX], best = GIVING, kept = 0;
    const int count = dots_moves(state, moves);
    (void)game;
    for (int i = 0; i < count; i++) {
        const int kind = kind_by_sides[most_sides(state, moves[i])];
        if (kind < best)
            best = kind, kept = 0;
        if (kind == best)
            moves[kept++] = moves[i];
    }
    if (thinking->reason)
        text_add(thinking->reason, reasons[best]);
    return moves[rng_below(thinking->rng, kept)];
}

/* How many nodes the exact search gets: none where it has no hope. Its work doubles with about
 * every one and a half moves that are not loony. */
static uint64_t nodes_for_proof(const struct web *web, uint64_t nodes) {
    const struct census census = take_census(web);
    const int choices = MIN(census.cuts[0] + census.cuts[1] + census.cuts[2], census.jointed);
    if (census.cuts[0] == 0 && (web->count <= ENDGAME_STRANDS || choices == 0))
        return MAX(nodes, ENDGAME_NODES);
    return 2 * choices <= 3 * doublings(nodes) ? nodes : 0;
}

/* Searches for the truth, and failing that falls back on theory. `goal` is the value that matters
 * most: a move that is proven to reach it will do. A clock is shared equally between the two. */
static struct plan make_plan(struct analysis *analysis, const struct web *web, int goal,
                             uint64_t nodes, const struct search_context *thinking) {
    const bool hit_clock = thinking->deadline.at > 0;
    analysis->deadline = thinking->deadline;
    if (hit_clock) {
        const double half = MAX(thinking->deadline.at - machine_seconds(), 0) / 2;
        analysis->deadline.at -= half;
        nodes = (uint64_t)(half * NODES_A_SECOND);
    }
    struct bounds bounds = {-web->coins, web->coins};
    const uint64_t proof_nodes = nodes_for_proof(web, nodes);
    if (proof_nodes) {
        analysis_allow(analysis, hit_clock ? UINT64_MAX : proof_nodes);
        bounds = web_search(analysis, web, goal, TO_THE_END);
    }
    if (bounds.low == bounds.high)
        return (struct plan){BY_PROOF, bounds.cut, bounds.low};
    if (bounds.low >= goal && bounds.low > -web->coins)
        return (struct plan){BY_BOUND, bounds.cut, bounds.low};

    analysis->deadline = thinking->deadline;
    struct plan plan = plan_by_theory(analysis, web, nodes, thinking->rng);
    plan.value = MIN(MAX(plan.value, bounds.low), bounds.high);
    return plan;
}

static struct analysis *analysis_for(const struct dots *board, const struct level *level,
                                     struct search_context *thinking) {
    if (!thinking->memory)
        thinking->memory =
            must_have(analysis_open(level->table_bytes, board->width * board->height / 2));
    return thinking->memory;
}

static int choose_at(const struct level *level, const struct dots *board,
                     struct search_context *thinking) {
    struct analysis *analysis = analysis_for(board, level, thinking);
    struct web web;
    const struct capture capture = web_from_board(board, analysis->room, &web);
    if (!level->plans_ahead && take_census(&web).cuts[0] > 0)
        return choose_beginner(&dots_game, board, thinking);
    if (capture.take != NO_MOVE && capture.decline == NO_MOVE) {
        explain_free_box(board, capture, thinking->reason);
        return capture.take;
    }
    rng_shuffle(thinking->rng, web.strands, web.count, sizeof *web.strands);
    const int lead = dots_lead(board), handout = capture.offer.handout;
    const struct plan plan =
        make_plan(analysis, &web, handout ? -handout : 1 - lead, level->nodes, thinking);
    if (handout) {
        explain_offer(capture.offer, &plan, lead, thinking->reason);
        return capture_move(capture, plan.value);
    }
    explain_cut(&web, &plan, lead, thinking->reason);
    return web.strands[plan.cut].line;
}

static int choose_intermediate(const struct game *game, const void *state,
                               struct search_context *thinking) {
    (void)game;
    return choose_at(&intermediate, state, thinking);
}

static int choose_advanced(const struct game *game, const void *state,
                           struct search_context *thinking) {
    (void)game;
    return choose_at(&advanced, state, thinking);
}

static int choose_expert(const struct game *game, const void *state,
                         struct search_context *thinking) {
    (void)game;
    return choose_at(&expert, state, thinking);
}

const struct strategy dots_strategies[] = {
    {"beginner", "closes a box if it can, else gives none its third side", choose_beginner},
    {"intermediate", "safe lines at random, then a perfect chain endgame", choose_intermediate},
    {"advanced", "fights for control by Berlekamp's theory", choose_advanced},
    {"expert", "adds a deep search to the theory", choose_expert},
    {0},
};
