/* The built-in players, and their reasons in Berlekamp's terms. The levels above `beginner` share
 * one method, and differ in when they start to use it and in how many nodes they may search. */
#include <ctype.h>

#include "base/machine.h"
#include "games/dots/search/search.h"

struct level {
    uint64_t nodes; /* for each of the two searches of a move */
    size_t table_bytes;
    bool plans_ahead;        /* while there are safe lines */
    uint64_t deciding_nodes; /* for a proof of who wins a small game; 0 if the level tries none */
};

static const struct level intermediate = {.nodes = 4000, .table_bytes = 2 << 20};
static const struct level advanced = {.nodes = 4000, .table_bytes = 2 << 20, .plans_ahead = true};
static const struct level expert = {
    .nodes = 400000, .table_bytes = 64 << 20, .plans_ahead = true, .deciding_nodes = 3500000};

/* Every level may search this many nodes in an endgame that is small or has only loony moves. */
enum { ENDGAME_NODES = 100000, ENDGAME_CHAINS = 32 };
enum { DECIDING_COINS = 36 }; /* with more, control decides the game, and nimstring finds it */
enum { LEAST_TABLE_BYTES = 2 << 20 }; /* a larger table is halved while memory is short */
enum { NIM_VALUES_SHOWN = 8 };

/* Used only to judge which searches are worth starting under a time limit. */
static const double NODES_PER_SECOND = 2e6;

/* The most sides that are drawn of a box next to this line. */
static int most_sides(const struct dots *board, int move) {
    const int x = move % DOTS_STRIDE, y = move / DOTS_STRIDE, dx = y % 2, dy = !dx;
    const bool is_first = x < dx || y < dy;
    const bool is_last = x + dx == board->width || y + dy == board->height;
    const int before = is_first ? 0 : dots_sides(board, x - dx, y - dy);
    const int after = is_last ? 0 : dots_sides(board, x + dx, y + dy);
    return MAX(before, after);
}

/* Seeds must stay stable: this draws one random number per move, over the lines in order. */
static int choose_beginner(const struct game *game, const void *state,
                           struct search_context *context) {
    enum { CLOSING, SAFE, GIVING };
    static const int kind_by_sides[] = {SAFE, SAFE, GIVING, CLOSING};
    static const char *const reasons[] = {"Closes a box.", "Gives no box its third side.",
                                          "Every line gives a box away."};
    int moves[DOTS_LINES_MAX], best = GIVING, kept = 0;
    const int count = dots_moves(state, moves);
    (void)game;
    for (int i = 0; i < count; i++) {
        const int kind = kind_by_sides[most_sides(state, moves[i])];
        if (kind < best) {
            best = kind;
            kept = 0;
        }
        if (kind == best)
            moves[kept++] = moves[i];
    }
    if (context->reason)
        text_add(context->reason, reasons[best]);
    return moves[rng_below(context->rng, kept)];
}

static void explain_free_box(const struct dots *board, struct dots_capture capture,
                             struct text *out) {
    struct dots after = *board;
    dots_play(&after, capture.take);
    const bool closes_two = dots_boxes_left(board) - dots_boxes_left(&after) == 2;
    text_add(out, closes_two ? "Takes two boxes" : "Takes a box");
    text_add(out, capture.offer.handout ? ", and keeps the choice of double-dealing."
                                        : ": there is no double-dealing move to weigh.");
}

static void add_proof(int lead, bool exact, struct text *out) {
    text_printf(out, " Best play ends with a lead of %s%+d.", exact ? "" : "at least ", lead);
}

static void add_nim_sum(const struct nimstring_values *nimstring, struct text *out) {
    if (nimstring->count == 0) {
        text_add(out, " Only loony moves are left.");
    } else if (nimstring->count == 1) {
        text_printf(out, " The one region in play has the nimstring value %d.", nimstring->sum);
    } else {
        text_printf(out, " The nimstring values of the %d regions,", nimstring->count);
        for (int i = 0; i < nimstring->count && i < NIM_VALUES_SHOWN; i++)
            text_printf(out, " %d", nimstring->values[i]);
        text_printf(out, "%s, have the nim-sum %d.",
                    nimstring->count > NIM_VALUES_SHOWN ? " ..." : "", nimstring->sum);
    }
}

/* The plan is for what is left once the offered boxes are gone. */
static void explain_offer(struct dots_offer offer, const struct dots_plan *plan, int lead,
                          struct text *out) {
    if (plan->value < -offer.handout)
        text_printf(out, "Double-deals: gives away the last %s to keep control.",
                    offer.handout == 2 ? "two boxes of the chain" : "four boxes of the loop");
    else
        text_printf(out, "Takes all: double-dealing would gain no more than the %d boxes it costs.",
                    offer.handout);
    if (plan->basis == BASIS_PROOF)
        add_proof(lead + offer_value(offer, plan->value), true, out);
    else if (plan->basis == BASIS_NIMSTRING)
        add_nim_sum(&plan->nimstring, out);
}

static void add_move(struct dots_chain chain, struct chain_counts counts, struct text *out) {
    const bool sacrifice = counts.cuts[0] > 0;
    if (chain_is_loony(chain))
        text_printf(out, "Opens a %s of %d, a loony move%s.",
                    chain_is_loop(chain) ? "loop" : "chain", chain.coins,
                    all_moves_loony(&counts) ? ", as is every move left" : "");
    else if (chain.coins == 0)
        text_add(out, "Plays a safe line.");
    else if (chain.coins == 1)
        text_add(out, sacrifice ? "Sacrifices a box." : "Gives away one box.");
    else
        text_printf(out, "%s two boxes by a hard-hearted handout, which cannot be declined.",
                    sacrifice ? "Sacrifices" : "Gives away");
}

static void explain_cut(const struct dots_graph *graph, const struct dots_plan *plan, int lead,
                        struct text *out) {
    const struct chain_counts counts = count_chains(graph);
    add_move(graph->chains[plan->cut], counts, out);
    if (plan->basis == BASIS_NIMSTRING && !all_moves_loony(&counts)) {
        add_nim_sum(&plan->nimstring, out);
        text_add(out, plan->nimstring.sum ? " This move leaves 0, which wins control."
                                          : " So the other player can win control.");
    } else if (all_moves_loony(&counts) && counts.jointed == 0) {
        text_printf(out, " The controlled value of %d long chain%s and %d loop%s is %d.",
                    counts.long_chains, counts.long_chains == 1 ? "" : "s", counts.loops,
                    counts.loops == 1 ? "" : "s", controlled_value(&counts, graph->coins));
    } else if (plan->basis == BASIS_SAMPLING && !all_moves_loony(&counts)) {
        /* Strings minus coins falls by one with each turn that does not open a loop. So the number
         * of long chains decides how many other turns there are, and who has the last. */
        text_printf(out,
                    " By the long chain rule, control needs an %s number of long chains from here.",
                    graph_turns_left(graph) % 2 ? "even" : "odd");
    }
    if (plan->basis == BASIS_PROOF || plan->basis == BASIS_BOUND)
        add_proof(lead + plan->value, plan->basis == BASIS_PROOF, out);
    else if (plan->basis == BASIS_UNREFUTED)
        text_add(out, " A search for a proof ran out before it could refute this move.");
}

/* How many nodes the exact search gets: none if it cannot finish. Its work doubles for about
 * every one and a half moves that are not loony. */
static uint64_t nodes_for_proof(const struct dots_graph *graph, uint64_t nodes) {
    const struct chain_counts counts = count_chains(graph);
    const int choices = MIN(counts.cuts[0] + counts.cuts[1] + counts.cuts[2], counts.jointed);
    if (counts.cuts[0] == 0 && (graph->count <= ENDGAME_CHAINS || choices == 0))
        return MAX(nodes, ENDGAME_NODES);
    return 2 * choices <= 3 * bit_length(nodes) ? nodes : 0;
}

static double seconds_left(const struct search_context *context) {
    return MAX(context->deadline.at - machine_seconds(), 0);
}

/* Tries an exact search, and falls back on theory. A move that is proven to reach `goal` is good
 * enough. A time limit is split equally between the two methods. */
static struct dots_plan make_plan(struct dots_search *search, const struct dots_graph *graph,
                                  int goal, uint64_t nodes, const struct search_context *context) {
    const bool has_clock = context->deadline.at > 0;
    search->deadline = context->deadline;
    if (has_clock) {
        const double half = seconds_left(context) / 2;
        search->deadline.at -= half;
        nodes = (uint64_t)(half * NODES_PER_SECOND);
    }
    struct dots_bounds bounds = {.lower = -graph->coins, .upper = graph->coins};
    const uint64_t proof_nodes = nodes_for_proof(graph, nodes);
    if (proof_nodes) {
        dots_allow_nodes(search, has_clock ? UINT64_MAX : proof_nodes);
        bounds = dots_mtdf(search, graph, goal, DOTS_FULL_DEPTH);
    }
    const enum dots_basis basis = bounds.lower == bounds.upper ? BASIS_PROOF : BASIS_BOUND;
    if (basis == BASIS_PROOF || (bounds.lower >= goal && bounds.lower > -graph->coins))
        return (struct dots_plan){.basis = basis, .cut = bounds.cut, .value = bounds.lower};

    search->deadline = context->deadline;
    struct dots_plan plan = dots_plan_by_theory(search, graph, nodes, context->rng);
    plan.value = MIN(MAX(plan.value, bounds.lower), bounds.upper);
    return plan;
}

/* A game is decided at the first moves where a proof of who wins is in reach. Before those a search
 * learns nothing, and after them it is quick. */
static bool is_deciding(const struct dots_graph *graph, const struct search_context *context) {
    const struct level *level = context->level;
    if (level->deciding_nodes == 0 || graph->coins > DECIDING_COINS)
        return false;
    uint64_t nodes = level->deciding_nodes;
    if (context->deadline.at > 0)
        nodes = (uint64_t)(seconds_left(context) * NODES_PER_SECOND);
    const struct chain_counts counts = count_chains(graph);
    const int choices = counts.cuts[0] + counts.cuts[1] + counts.cuts[2];
    return counts.jointed > 0 && 4 * choices <= 7 * bit_length(nodes);
}

/* Spends the level's deciding nodes on a cut that reaches the goal, or else draws, and only its
 * usual nodes on the margin of a win. If that search stops, the cut that it was trying is the best
 * bet: bad cuts are refuted sooner than good ones are proven. With no win, it makes the opponent's
 * task as hard as it can. */
static struct dots_plan make_deciding_plan(struct dots_search *search,
                                           const struct dots_graph *graph, int goal,
                                           const struct search_context *context) {
    const struct level *level = context->level;
    search->deadline = context->deadline;
    struct dots_plan guess = dots_plan_by_theory(search, graph, advanced.nodes, context->rng);
    dots_allow_nodes(search, context->deadline.at > 0 ? UINT64_MAX : level->deciding_nodes);
    for (int target = round_to_parity(graph, goal); target >= goal - 1; target -= 2) {
        int trying = guess.cut;
        const int cut = dots_find_cut(search, graph, target, DOTS_FULL_DEPTH, &trying);
        if (search->stopped && guess.basis == BASIS_SAMPLING && graph->chains[trying].coins == 0)
            return (struct dots_plan){
                .basis = BASIS_UNREFUTED, .cut = trying, .value = guess.value};
        if (search->stopped)
            return guess;
        if (cut != NO_CHAIN) {
            guess = (struct dots_plan){.basis = BASIS_BOUND, .cut = cut, .value = target};
            break;
        }
        guess.value = MIN(guess.value, target - 2);
    }
    if (context->deadline.at == 0 && guess.value >= goal)
        dots_allow_nodes(search, MIN(level->nodes, search->node_limit - search->nodes));
    struct dots_bounds bounds = dots_mtdf(search, graph, goal, DOTS_FULL_DEPTH);
    if (bounds.lower == bounds.upper && bounds.lower < goal && bounds.lower > -graph->coins)
        bounds.cut = dots_hardest_cut(search, graph, bounds, goal);
    if (bounds.lower == bounds.upper)
        return (struct dots_plan){.basis = BASIS_PROOF, .cut = bounds.cut, .value = bounds.lower};
    if (bounds.lower > MAX(guess.value, -graph->coins))
        return (struct dots_plan){.basis = BASIS_BOUND, .cut = bounds.cut, .value = bounds.lower};
    return guess;
}

static struct dots_search *new_search(const struct dots *board, const struct level *level) {
    struct dots_search *search = NULL;
    for (size_t bytes = level->table_bytes; !search && bytes >= LEAST_TABLE_BYTES; bytes /= 2)
        search = dots_search_new(bytes, board->width * board->height / 2);
    search = check_allocation(search);
    /* The packed search gets further in the same nodes, and rubrics rely on the lower levels. */
    if (level->deciding_nodes)
        search->packed_hash = packed_choose_hash();
    return search;
}

static int choose_by_search(const struct game *game, const void *state,
                            struct search_context *context) {
    const struct dots *board = state;
    const struct level *level = context->level;
    if (!context->memory)
        context->memory = new_search(board, level);
    struct dots_search *search = context->memory;
    struct dots_graph graph;
    const struct dots_capture capture = graph_from_board(board, search->stack, &graph);
    if (!level->plans_ahead && count_chains(&graph).cuts[0] > 0)
        return choose_beginner(game, board, context);
    if (capture.take != NO_MOVE && capture.decline == NO_MOVE) {
        if (context->reason)
            explain_free_box(board, capture, context->reason);
        return capture.take;
    }
    rng_shuffle(context->rng, graph.chains, graph.count, sizeof *graph.chains);
    const int lead = dots_lead(board), handout = capture.offer.handout;
    const int goal = handout ? -handout : 1 - lead;
    const struct dots_plan plan = is_deciding(&graph, context)
                                      ? make_deciding_plan(search, &graph, goal, context)
                                      : make_plan(search, &graph, goal, level->nodes, context);
    if (context->reason && handout)
        explain_offer(capture.offer, &plan, lead, context->reason);
    else if (context->reason)
        explain_cut(&graph, &plan, lead, context->reason);
    return handout ? capture_move(capture, plan.value) : graph.chains[plan.cut].line;
}

const struct strategy dots_strategies[] = {
    {"beginner", "closes a box if it can, and avoids drawing a third side", choose_beginner},
    {"intermediate", "random safe lines, then a perfect endgame", choose_by_search, &intermediate},
    {"advanced", "fights for control by Berlekamp's theory", choose_by_search, &advanced},
    {"expert", "adds a deep search to the theory", choose_by_search, &expert},
    {0},
};

/* The reasons start with a verb, which a hint gives a subject. */
void dots_write_hint(const void *state, int move, const char *reason, struct text *out) {
    const int x = move % DOTS_STRIDE, y = move / DOTS_STRIDE;
    (void)state;
    text_printf(out, "Draw a line %s from the dot in column %c, row %d.",
                x % 2 ? "to the right" : "down", 'a' + x / 2, y / 2 + 1);
    if (*reason)
        text_printf(out, " That %c%s", tolower((unsigned char)*reason), reason + 1);
}
