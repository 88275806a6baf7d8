/* Iterative deepening, then searches to the end with less and less pruning by ProbCut. Each
 * iteration leaves the next a first guess and a table of best moves. */
#include "games/reversi/search/search.h"

#include "base/memory.h"
#include "base/pool.h"

enum {
    THREADED_EMPTIES = 18,    /* a smaller proof is over before threads could help */
    JUMP_TO_END_EMPTIES = 11, /* deepening stops this far from the end: solving is then cheaper */
    SELECTIVE_EMPTIES = 18,   /* a smaller proof gains nothing from a selective search first */
    EMPTIES_PER_SELECTIVITY = 3, /* each further selective search needs this many more to pay */
    FULL_WIDTH_DEPTH = 4,        /* ProbCut is not used up to this depth */
};

struct root_move {
    struct bitboard board;
    int square, noise, eval;
};

struct root {
    const struct reversi_kernel *kernel;
    const struct search_options *options;
    const struct reversi_limits *limits;
    struct reversi_table *table;
    struct root_move moves[REVERSI_SQUARES]; /* in an order that no thread can change */
    int count, empties;
    int best_index;               /* the move to search first */
    int depth, selectivity;       /* of this iteration */
    struct reversi_result result; /* of the previous iterations */
    _Atomic uint64_t nodes;
    atomic_bool stopped;
    _Atomic uint32_t busy[ABDADA_SLOTS];
    struct move_test { /* the null-window search that every thread runs until one finishes */
        const struct root_move *move;
        int alpha, value, threads, started;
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
    if (deadline_passed(&root->options->deadline) ||
        (root->limits->nodes && nodes >= root->limits->nodes))
        root->stopped = true;
    return root->stopped || root->test.finished;
}

static bool start_worker(void *context, void *job) {
    struct root *root = context;
    struct worker *worker = job;
    *worker = (struct worker){.root = root, .reports = root->test.started == 0};
    worker->searcher = (struct reversi_searcher){.weights = eval_init(),
                                                 .table = root->table,
                                                 .busy = root->table->shared ? root->busy : NULL,
                                                 .selectivity = root->selectivity,
                                                 .must_stop = must_stop};
    return root->test.started++ < root->test.threads;
}

static void run_worker(void *context, void *job) {
    struct root *root = context;
    struct worker *worker = job;
    const int depth = root->depth - (root->test.move->square != REVERSI_PASS);
    const int value = root->kernel->null_window_search(&worker->searcher, root->test.move->board,
                                                       depth, root->test.alpha);
    if (!worker->searcher.stopped && !atomic_exchange(&root->test.finished, true))
        root->test.value = value;
    count_nodes(worker);
}

static bool end_worker(void *context, void *job) {
    (void)context, (void)job;
    return true;
}

/* A null-window search of one move. Returns a lower bound above alpha, or else an upper bound. */
static int test_move(struct root *root, int index, int alpha) {
    const bool to_end = root->depth == root->empties;
    const int noise = to_end ? 0 : root->moves[index].noise;
    root->table->shared = to_end && root->empties >= THREADED_EMPTIES && root->options->threads > 1;
    root->test = (struct move_test){.move = &root->moves[index],
                                    .alpha = noise - alpha - 1,
                                    .threads = root->table->shared ? root->options->threads : 1};
    const struct pipeline pipeline = {.job_size = sizeof(struct worker),
                                      .context = root,
                                      .produce = start_worker,
                                      .work = run_worker,
                                      .consume = end_worker};
    pool_run(&pipeline, root->test.threads);
    return noise - root->test.value;
}

/* MTD(f) (Plaat and others, 1996): the value of a move that is worth at least `lower`. */
static int mtdf(struct root *root, int index, int lower, int guess) {
    for (int upper = EVAL_INFINITE; lower < upper && !root->stopped;) {
        const int alpha = MAX(MIN(guess, upper) - 1, lower);
        guess = test_move(root, index, alpha);
        if (guess > alpha)
            lower = guess;
        else
            upper = guess;
    }
    return lower;
}

/* As in PVS, the best move so far is valued first, and each other move only if a null window shows
 * that it is better. Among moves proven equal, the first in the list wins. */
static void run_iteration(struct root *root, int depth, int selectivity) {
    const bool proves = depth == root->empties && selectivity == SELECTIVITY_EXACT;
    const int first = root->best_index;
    if (root->stopped || (root->limits->nodes && root->nodes > root->limits->nodes / 3))
        return;
    root->depth = depth;
    root->selectivity = selectivity;
    int best = mtdf(root, first, -EVAL_INFINITE, root->result.best.value);
    for (int i = 0; i < root->count && !root->stopped; i++) {
        const int alpha = best - (proves && i < root->best_index);
        const int bound = i == first ? alpha : test_move(root, i, alpha);
        if (bound > alpha && !root->stopped) {
            root->best_index = i;
            best = mtdf(root, i, bound, bound);
        }
    }
    const struct root_move *move = &root->moves[root->best_index];
    root->result.best.move = move->square;
    if (root->stopped)
        return;
    root->result.best.value = best - (depth == root->empties ? 0 : move->noise);
    root->result.best.proven = proves;
    root->result.depth = depth;
}

/* Sorts the moves by a shallow search, which also gives a result in case time runs out. */
static void order_root_moves(struct root *root, struct bitboard board, int depth) {
    struct reversi_searcher searcher = {.weights = eval_init()};
    struct rng *rng = root->limits->rng;
    int squares[REVERSI_SQUARES] = {REVERSI_PASS};
    for (uint64_t left = bitboard_moves(board); left; left &= left - 1)
        squares[root->count++] = first_square(left);
    root->count = MAX(root->count, 1);
    if (rng)
        rng_shuffle(rng, squares, root->count, sizeof *squares);
    for (int i = 0; i < root->count; i++) {
        const struct bitboard next = bitboard_play(board, squares[i]);
        const int noise = rng ? (int)rng_below(rng, root->limits->noise + 1) : 0;
        const int value =
            noise * EVAL_DISC -
            root->kernel->shallow_search(&searcher, next, depth - 1, -EVAL_INFINITE, EVAL_INFINITE);
        int at = i;
        for (; at > 0 && root->moves[at - 1].eval < value; at--)
            root->moves[at] = root->moves[at - 1];
        root->moves[at] =
            (struct root_move){.board = next, .square = squares[i], .noise = noise, .eval = value};
    }
    root->result.best.value = eval_to_discs(root->moves[0].eval) - root->moves[0].noise;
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
    const int last = to_end ? empties - JUMP_TO_END_EMPTIES : options->depth;
    struct root root = {.kernel = reversi_fastest_kernel(),
                        .options = options,
                        .limits = limits,
                        .table = table,
                        .empties = empties};
    reversi_table_reset(table, buckets_wanted(to_end ? empties : last, empties));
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
