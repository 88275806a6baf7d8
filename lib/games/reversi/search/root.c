/* Iterative deepening, then searches to the end with less and less pruning by ProbCut. Each
 * iteration leaves the next a first guess and a table of best moves. */
#include "games/reversi/search/search.h"

#include "base/memory.h"
#include "base/pool.h"
#include "games/reversi/search/budget.h"

enum {
    THREADED_EMPTIES = 18,    /* a smaller proof is over before threads could help */
    JUMP_TO_END_EMPTIES = 11, /* deepening stops this far from the end: solving is then cheaper */
    LEAST_LEAF_EMPTIES = 5,   /* or this far, if a search to the end is out of reach */
    SELECTIVE_EMPTIES = 18,   /* a smaller proof gains nothing from a selective search first */
    EMPTIES_PER_SELECTIVITY = 2, /* each further selective search needs this many more to pay */
    FULL_WIDTH_DEPTH = 4,        /* ProbCut is not used up to this depth */
    ASPIRATION = 2 * EVAL_DISC,  /* how far the first window reaches to each side of a guess */
    /* An iteration multiplies the nodes spent by about this much: an estimate, and a proof. */
    ESTIMATE_GROWTH = 2,
    PROOF_GROWTH = 16,
};

/* Here and below, values are in evaluation units. */
struct root_move {
    struct bitboard board;
    int square, noise, eval;
};

struct root {
    const struct reversi_kernel *kernel;
    const struct search_options *options;
    const struct reversi_limits *limits;
    const struct network *network;
    struct reversi_table *table;
    struct root_move moves[REVERSI_SQUARES]; /* in an order that no thread can change */
    int count, empties;
    int best_index;               /* the move to search first */
    int depth, selectivity;       /* of this iteration */
    struct reversi_progress last; /* of the previous iteration */
    struct reversi_result result; /* likewise */
    uint64_t node_limit;
    _Atomic uint64_t nodes;
    atomic_bool stopped;
    _Atomic uint32_t busy[ABDADA_SLOTS];
    struct move_test { /* the search that every thread runs until one finishes */
        const struct root_move *move;
        int alpha, beta, value, threads, started;
        atomic_bool finished;
    } test;
};

struct worker {
    struct reversi_searcher searcher;
    struct root *root;
    bool reports;
    uint64_t counted; /* nodes already added to the root's total */
};

static uint64_t count_nodes(struct worker *worker) {
    const uint64_t fresh = worker->searcher.nodes - worker->counted;
    worker->counted += fresh;
    return atomic_fetch_add(&worker->root->nodes, fresh) + fresh;
}

static bool must_stop(struct reversi_searcher *searcher) {
    struct worker *worker = (struct worker *)searcher;
    struct root *root = worker->root;
    const uint64_t nodes = count_nodes(worker);
    if (worker->reports && root->options->progress)
        root->options->progress(&root->result.best, nodes);
    if (deadline_passed(&root->options->deadline) || nodes >= root->node_limit)
        root->stopped = true;
    return root->stopped || root->test.finished;
}

static bool start_worker(void *context, void *job) {
    struct root *root = context;
    struct worker *worker = job;
    *worker = (struct worker){.root = root, .reports = root->test.started == 0};
    worker->searcher = (struct reversi_searcher){.weights = eval_init(),
                                                 .network = root->network,
                                                 .table = root->table,
                                                 .busy = root->table->shared ? root->busy : NULL,
                                                 .selectivity = root->selectivity,
                                                 .whole_discs = root->limits->whole_discs,
                                                 .must_stop = must_stop};
    return root->test.started++ < root->test.threads;
}

static void run_worker(void *context, void *job) {
    struct root *root = context;
    struct worker *worker = job;
    struct move_test *test = &root->test;
    const int depth = root->depth - (test->move->square != REVERSI_PASS);
    const int value =
        root->kernel->search(&worker->searcher, test->move->board, depth, test->alpha, test->beta);
    if (!worker->searcher.stopped && !atomic_exchange(&test->finished, true))
        test->value = value;
    count_nodes(worker);
}

static bool end_worker(void *context, void *job) {
    (void)context, (void)job;
    return true;
}

/* A fail-soft search of one move. In an estimate, the move's noise is part of its value. */
static int search_move(struct root *root, int index, int alpha, int beta) {
    const bool to_end = root->depth == root->empties;
    const int noise = to_end ? 0 : root->moves[index].noise;
    root->table->shared = to_end && root->empties >= THREADED_EMPTIES && root->options->threads > 1;
    root->test = (struct move_test){.move = &root->moves[index],
                                    .alpha = noise - beta,
                                    .beta = noise - alpha,
                                    .threads = root->table->shared ? root->options->threads : 1};
    const struct pipeline pipeline = {.job_size = sizeof(struct worker),
                                      .context = root,
                                      .produce = start_worker,
                                      .work = run_worker,
                                      .consume = end_worker};
    pool_run(&pipeline, root->test.threads);
    return noise - root->test.value;
}

/* MTD(f) (Plaat and others, 1996), for the few values that a finished game can have: null windows
 * close in on the value of a move that is worth more than `floor`. */
static int mtdf(struct root *root, int index, int floor, int guess) {
    int lower = round_down(floor, EVAL_FINAL_STEP) + EVAL_FINAL_STEP;
    int upper = REVERSI_SQUARES * EVAL_DISC;
    guess = round_down(guess + EVAL_FINAL_STEP / 2, EVAL_FINAL_STEP);
    while (lower < upper && !root->stopped) {
        const int beta = MAX(MIN(guess, upper), lower + EVAL_FINAL_STEP);
        guess = search_move(root, index, beta - 1, beta);
        if (guess >= beta)
            lower = guess;
        else
            upper = guess;
    }
    return lower;
}

/* Aspiration windows, for the finer values of an estimate: each failure doubles the window. A
 * selective search may yet find the move worth no more than `floor`, which is then returned. */
static int aspiration_search(struct root *root, int index, int floor, int guess) {
    for (int width = ASPIRATION;; width *= 2) {
        const int alpha = MAX(guess - width, floor), beta = guess + width;
        guess = search_move(root, index, alpha, beta);
        if (root->stopped || guess <= floor || (guess > alpha && guess < beta))
            return MAX(guess, floor);
    }
}

static int value_move(struct root *root, int index, int floor, int guess) {
    return root->depth == root->empties ? mtdf(root, index, floor, guess)
                                        : aspiration_search(root, index, floor, guess);
}

/* Whether a search to the end may be tried. The nodes spent so far cannot tell, because a table
 * that is kept makes the earlier iterations almost free. */
static bool can_reach_end(const struct root *root, int selectivity) {
    return !root->limits->nodes ||
           root->empties <= reversi_reach(root->limits->solve_empties, selectivity);
}

/* Whether the next iteration is likely to fit in the budget. An iteration that is cut short is
 * mostly wasted, so it may overrun. */
static bool can_afford(struct root *root, bool proves) {
    const uint64_t most = root->limits->nodes;
    root->node_limit = UINT64_MAX;
    if (!most || root->empties <= root->limits->solve_empties)
        return true;
    const uint64_t budget = reversi_budget(most, root->empties, root->last);
    root->node_limit = MIN(3 * budget, most);
    return root->nodes < budget / (proves ? PROOF_GROWTH : ESTIMATE_GROWTH);
}

/* As in PVS, the best move so far is valued first, and each other move only if a null window shows
 * that it is better. Among moves proven equal, the first in the list wins; the iteration before the
 * proof applies that rule too, so that the proof starts with the right move. */
static void run_iteration(struct root *root, int depth, int selectivity) {
    const bool to_end = depth == root->empties, proves = to_end && selectivity == SELECTIVITY_EXACT;
    const bool breaks_ties = to_end && selectivity >= SELECTIVITY_EXACT - 1;
    if (root->stopped || (to_end && !can_reach_end(root, selectivity)) ||
        !can_afford(root, proves)) {
        root->stopped = true;
        return;
    }
    root->depth = depth;
    root->selectivity = selectivity;
    const int first = root->best_index;
    const uint64_t nodes_at_start = root->nodes;
    int best = value_move(root, first, -EVAL_INFINITE, root->last.value);
    const uint64_t nodes_after_first = root->nodes;
    for (int i = 0; i < root->count && !root->stopped; i++) {
        const int alpha = best - (breaks_ties && i < root->best_index);
        const int bound = i == first ? alpha : search_move(root, i, alpha, alpha + 1);
        if (bound <= alpha || root->stopped)
            continue;
        const int value = value_move(root, i, alpha, bound);
        if (value > alpha || root->stopped) {
            root->best_index = i;
            best = value;
        }
    }
    const struct root_move *move = &root->moves[root->best_index];
    root->result.best.move = move->square;
    if (root->stopped)
        return;
    root->last = (struct reversi_progress){.value = best,
                                           .nodes = root->nodes - nodes_at_start,
                                           .rival_nodes = root->nodes - nodes_after_first};
    root->result.best.value = eval_to_discs(to_end ? best : best - move->noise);
    root->result.best.proven = proves;
    root->result.depth = depth;
}

/* Sorts the moves by a shallow search, which also gives a result in case time runs out. */
static void order_root_moves(struct root *root, struct bitboard board, int depth) {
    struct reversi_searcher searcher = {
        .weights = eval_init(), .network = root->network, .selectivity = SELECTIVITY_EXACT};
    struct rng *rng = root->limits->rng;
    int squares[REVERSI_SQUARES] = {REVERSI_PASS};
    for (uint64_t left = bitboard_moves(board); left; left &= left - 1)
        squares[root->count++] = first_square(left);
    root->count = MAX(root->count, 1);
    if (rng)
        rng_shuffle(rng, squares, root->count, sizeof *squares);
    for (int i = 0; i < root->count; i++) {
        const struct bitboard next = bitboard_play(board, squares[i]);
        const int noise = rng ? (int)rng_below(rng, root->limits->noise + 1) * EVAL_DISC : 0;
        const int value = noise - root->kernel->shallow_search(&searcher, next, depth - 1,
                                                               -EVAL_INFINITE, EVAL_INFINITE);
        int at = i;
        for (; at > 0 && root->moves[at - 1].eval < value; at--)
            root->moves[at] = root->moves[at - 1];
        root->moves[at] =
            (struct root_move){.board = next, .square = squares[i], .noise = noise, .eval = value};
    }
    root->last.value = root->moves[0].eval;
    root->result.best.value = eval_to_discs(root->moves[0].eval - root->moves[0].noise);
    root->result.best.move = root->moves[0].square;
    root->result.depth = depth;
}

/* A table with fewer buckets than this would slow the search down. */
static size_t buckets_wanted(int depth, int empties) {
    return (size_t)1 << MIN(MAX(depth == empties ? depth - 2 : depth + 4, 6), 31);
}

struct reversi_result reversi_search(struct reversi_table *table, struct bitboard board,
                                     const struct search_options *options,
                                     const struct reversi_limits *limits) {
    const int empties = count_squares(bitboard_empties(board));
    const bool to_end =
        !options->depth || options->depth >= empties || empties <= limits->solve_empties;
    struct root root = {.kernel = reversi_fastest_kernel(),
                        .options = options,
                        .limits = limits,
                        .network = limits->uses_network ? network_builtin() : NULL,
                        .table = table,
                        .empties = empties};
    const int leaf_empties =
        can_reach_end(&root, SELECTIVITY_FAST) ? JUMP_TO_END_EMPTIES : LEAST_LEAF_EMPTIES;
    const int last = to_end ? empties - leaf_empties : options->depth;
    if (!limits->keeps_table)
        reversi_table_reset(table, buckets_wanted(to_end ? empties : last, empties));
    table->root_discs = ~bitboard_empties(board);
    order_root_moves(&root, board, MAX(MIN(last, to_end ? 4 : 2), 1));

    /* Even and odd depths favour different sides, so steps of two give better first guesses. */
    for (int depth = 1; depth <= last; depth++)
        if (depth > root.result.depth && (last - depth) % 2 == 0)
            run_iteration(&root, depth,
                          depth > FULL_WIDTH_DEPTH ? SELECTIVITY_FAST : SELECTIVITY_EXACT);
    for (int level = SELECTIVITY_FAST; to_end && level < SELECTIVITY_EXACT; level++)
        if (empties >= SELECTIVE_EMPTIES + EMPTIES_PER_SELECTIVITY * level)
            run_iteration(&root, empties, level);
    if (to_end)
        run_iteration(&root, empties, SELECTIVITY_EXACT);
    return root.result;
}
