/* Reversi's search: root.c deepens iteratively, and calls a kernel for the tree below each move.
 * The kernel's source, the .inc files, is compiled twice: as portable C and for AVX2. Both builds
 * visit the same nodes and return the same values. */
#pragma once

#include "core/search.h"
#include "games/reversi/search/eval.h"
#include "games/reversi/search/table.h"

/* How confident ProbCut must be to prune. At SELECTIVITY_EXACT it is not used. */
enum { SELECTIVITY_FAST, SELECTIVITY_EXACT = 3, SELECTIVITY_LEVELS };

enum { ABDADA_SLOTS = 1 << 12 };

/* One thread's search. */
struct reversi_searcher {
    const struct eval_weights *weights;
    const struct reversi_table *table;
    _Atomic uint32_t *busy; /* hashes of the boards being searched; NULL with one thread */
    int selectivity;
    uint64_t nodes, next_poll;
    bool (*must_stop)(struct reversi_searcher *self); /* may be NULL */
    bool stopped; /* once set, values are meaningless and are not stored */
};

struct reversi_kernel {
    uint64_t (*perft)(struct bitboard board, int depth);
    /* Plain alpha-beta, in evaluation units, with no table and no polling. */
    int (*shallow_search)(struct reversi_searcher *searcher, struct bitboard board, int depth,
                          int alpha, int beta);
    /* Fail-soft, in discs: a result above alpha is a lower bound, and any other an upper bound. A
     * pass costs no depth, so a depth of all the empty squares reaches the end of the game. */
    int (*null_window_search)(struct reversi_searcher *searcher, struct bitboard board, int depth,
                              int alpha);
};

extern const struct reversi_kernel reversi_portable_kernel, reversi_avx2_kernel;
const struct reversi_kernel *reversi_fastest_kernel(void);

/* A built-in player's limits, besides the deadline and depth of the search options. */
struct reversi_limits {
    uint64_t nodes;    /* 0 for no limit. No iteration starts once a third are spent. */
    int solve_empties; /* with this few empty squares, the depth limit is lifted */
    int noise;         /* for variety, each move's estimate gains a random 0 to this many discs */
    struct rng *rng;   /* may be NULL; also breaks ties */
};

struct reversi_result {
    struct search_result best;
    int depth; /* of the last completed iteration */
};

/* The game must not be over. */
struct reversi_result reversi_search(struct reversi_table *table, struct bitboard board,
                                     const struct search_options *options,
                                     const struct reversi_limits *limits);
