/* Passes go deeper and deeper, and then to the end with more and more caution. Each leaves the
 * next a good guess and a table of good moves, and finds its value by null-window searches alone
 * (MTD(f); Plaat and others, 1996). */
#include "games/reversi/search/root.h"

#include <stdlib.h>

#include "base/machine.h"
#include "base/memory.h"
#include "base/pool.h"

enum {
    THREADED_EMPTIES = 18,   /* a smaller proof is over before threads could help */
    LEAP_EMPTIES = 11,       /* from this near the end, a pass to the end is the cheaper one */
    SELECTIVE_EMPTIES = 18,  /* a smaller proof gains nothing from a selective pass to the end */
    EMPTIES_PER_CAUTION = 3, /* each more cautious pass pays only this much further out */
    FULL_WIDTH_DEPTH = 4,    /* passes to this depth skip nothing */
    ANY_VALUE = SQUARES * DISC + 1,
};

static const double SECONDS_BETWEEN_REPORTS = 0.2;

struct option {
    struct board board;
    int move, bonus;
};

struct root {
    const struct engine *engine;
    const struct search_options *search;
    const struct effort *effort;
    struct reversi_table *table;
    struct option options[SQUARES]; /* in an order that no thread can change */
    int count, empties;
    int favourite;           /* the option to try first */
    int depth, caution;      /* of this pass */
    struct conclusion found; /* by the passes before it */
    _Atomic uint64_t nodes;
    double next_report;
    atomic_bool stopped;
    _Atomic uint32_t busy[BUSY_SLOTS];
};

/* One null-window search, which every thread runs until the first of them has the answer. */
struct question {
    struct root *root;
    struct board board;
    int depth, alpha;
    int threads, started;
    atomic_bool answered;
    int answer;
};

struct worker {
    struct searcher searcher;
    struct question *question;
    bool reports;
    uint64_t counted; /* of its nodes, in the root's total */
};

static uint64_t count_nodes(struct worker *worker) {
    const uint64_t fresh = worker->searcher.nodes - worker->counted;
    worker->counted += fresh;
    return atomic_fetch_add(&worker->question->root->nodes, fresh) + fresh;
}

static bool must_stop(struct searcher *searcher) {
    struct worker *worker = (struct worker *)searcher;
    struct root *root = worker->question->root;
    const uint64_t nodes = count_nodes(worker);
    if (worker->reports && root->search->progress && machine_seconds() >= root->next_report) {
        root->next_report = machine_seconds() + SECONDS_BETWEEN_REPORTS;
        root->search->progress(&root->found.verdict, nodes);
    }
    if (deadline_passed(&root->search->deadline) ||
        (root->effort->nodes && nodes >= root->effort->nodes))
        root->stopped = true;
    return root->stopped || worker->question->answered;
}

static bool start_worker(void *context, void *job) {
    struct question *question = context;
    struct root *root = question->root;
    *(struct worker *)job = (struct worker){{reversi_prepare_patterns(), root->table,
                                             question->threads > 1 ? root->busy : NULL,
                                             root->caution, .must_stop = must_stop},
                                            question,
                                            question->started == 0};
    return question->started++ < question->threads;
}

static void run_worker(void *context, void *job) {
    struct question *question = context;
    struct worker *worker = job;
    const int answer = question->root->engine->search(&worker->searcher, question->board,
                                                      question->depth, question->alpha);
    if (!worker->searcher.stopped && !atomic_exchange(&question->answered, true))
        question->answer = answer;
    count_nodes(worker);
}

static bool end_worker(void *context, void *job) {
    (void)context, (void)job;
    return true;
}

/* A bound on the option's value, on one side of alpha or the other. */
static int test_option(struct root *root, int index, int alpha) {
    const struct option *option = &root->options[index];
    const bool to_end = root->depth == root->empties;
    const int bonus = to_end ? 0 : option->bonus;
    const bool threaded = to_end && root->empties >= THREADED_EMPTIES && root->search->threads > 1;
    struct question question = {root, option->board, root->depth - (option->move != PASS),
                                bonus - alpha - 1, threaded ? root->search->threads : 1};
    root->table->shared = threaded;
    pool_run(
        &(struct pipeline){sizeof(struct worker), &question, start_worker, run_worker, end_worker},
        question.threads);
    return bonus - question.answer;
}

/* Closes in on the value of an option that is known to be worth at least `lower`. */
static int find_value(struct root *root, int index, int lower, int guess) {
    for (int upper = ANY_VALUE; lower < upper && !root->stopped;) {
        const int alpha = MAX(MIN(guess, upper) - 1, lower);
        guess = test_option(root, index, alpha);
        *(guess > alpha ? &lower : &upper) = guess;
    }
    return lower;
}

/* Of moves that are proven equal the first in order wins, whichever was the favourite. */
static void run_pass(struct root *root, int depth, int caution) {
    const bool proves = depth == root->empties && caution == CAUTION_FULL;
    const int first = root->favourite;
    if (root->stopped || (root->effort->nodes && root->nodes > root->effort->nodes / 3))
        return;
    root->depth = depth, root->caution = caution;
    int best = find_value(root, first, -ANY_VALUE, root->found.verdict.value);
    for (int i = 0; i < root->count && !root->stopped; i++) {
        const int alpha = best - (proves && i < root->favourite);
        const int bound = i == first ? alpha : test_option(root, i, alpha);
        if (bound > alpha && !root->stopped) {
            root->favourite = i;
            best = find_value(root, i, bound, bound);
        }
    }
    const struct option *option = &root->options[root->favourite];
    root->found.verdict.move = option->move;
    if (!root->stopped)
        root->found = (struct conclusion){
            {best - (depth == root->empties ? 0 : option->bonus), option->move, proves}, depth};
}

/* Sorts the moves by a glance, which also gives a verdict for when there is no time for more. */
static void list_options(struct root *root, struct board board, int depth) {
    struct searcher searcher = {reversi_prepare_patterns()};
    struct rng *rng = root->effort->rng;
    int moves[SQUARES] = {PASS}, values[SQUARES];
    for (uint64_t left = board_moves(board); left; left &= left - 1)
        moves[root->count++] = first_square(left);
    root->count = MAX(root->count, 1);
    if (rng)
        rng_shuffle(rng, moves, root->count, sizeof *moves);
    for (int i = 0; i < root->count; i++) {
        const struct option option = {board_play(board, moves[i]), moves[i],
                                      rng ? (int)rng_below(rng, root->effort->whim + 1) : 0};
        const int value =
            option.bonus * DISC -
            root->engine->glance(&searcher, option.board, depth - 1, -ANY_VALUE, ANY_VALUE);
        int at = i;
        for (; at > 0 && values[at - 1] < value; at--)
            values[at] = values[at - 1], root->options[at] = root->options[at - 1];
        values[at] = value, root->options[at] = option;
        if (at == 0)
            root->found = (struct conclusion){{in_discs(value) - option.bonus, option.move}, depth};
    }
}

/* Below this many buckets the table would hold the search back. */
static size_t buckets_wanted(int depth, int empties) {
    return (size_t)1 << MIN(MAX(depth == empties ? depth - 2 : depth + 4, 6), 31);
}

struct conclusion reversi_think(struct reversi_table *table, struct board board,
                                const struct search_options *search, const struct effort *effort) {
    const int empties = count_squares(board_empties(board));
    const bool to_end =
        !search->depth || search->depth >= empties || empties <= effort->solve_empties;
    const int last = to_end ? empties - LEAP_EMPTIES : search->depth;
    struct root root = {reversi_fastest_engine(), search, effort, table, .empties = empties};
    reversi_table_reset(table, buckets_wanted(to_end ? empties : last, empties));
    list_options(&root, board, MAX(MIN(last, to_end ? 4 : 2), 1));

    /* Even and odd depths favour different sides, so steps of two keep the guess good. */
    for (int depth = 1; depth <= last; depth++)
        if (depth > root.found.depth && (last - depth) % 2 == 0)
            run_pass(&root, depth, depth > FULL_WIDTH_DEPTH ? CAUTION_LOW : CAUTION_FULL);
    for (int caution = CAUTION_LOW; to_end && caution <= CAUTION_FULL; caution++)
        if (caution == CAUTION_FULL || empties >= SELECTIVE_EMPTIES + EMPTIES_PER_CAUTION * caution)
            run_pass(&root, empties, caution);
    return root.found;
}
