/* Reversi's search: root.c deepens iteratively, and calls a kernel for the tree below each move.
 * The kernel's source, the .inc files, is compiled twice: as portable C and for AVX2. Both builds
 * visit the same nodes and return the same values.
 *
 *     midgame.inc, ordering.inc      the upper part of every tree
 *     shallow.inc, evaluate.inc      the leaves of an estimate
 *     endgame.inc, last_moves.inc    the leaves of a proof
 *
 * tests/unit/reversi_search.c has the plain minimax and alpha-beta that they must agree with. */
#pragma once

#include "core/search.h"
#include "games/reversi/search/network.h"
#include "games/reversi/search/table.h"

/* How confident ProbCut must be to prune. At SELECTIVITY_EXACT it is not used. */
enum { SELECTIVITY_FAST, SELECTIVITY_EXACT = 3, SELECTIVITY_LEVELS };

enum { ABDADA_SLOTS = 1 << 12 };

/* How thorough a search is, as one number for the table. */
static inline int reversi_draft(int depth, int selectivity) {
    return SELECTIVITY_LEVELS * depth + selectivity;
}

/* One thread's search. */
struct reversi_searcher {
    const struct eval_weights *weights;
    const struct network *network; /* evaluates in place of the weights; may be NULL */
    const struct reversi_table *table;
    _Atomic uint32_t *busy; /* hashes of the boards being searched; NULL with one thread */
    int selectivity;
    bool whole_discs;                     /* estimates are rounded */
    uint8_t killers[REVERSI_SQUARES + 1]; /* by the number of empty squares */
    uint64_t nodes, next_poll;
    bool (*must_stop)(struct reversi_searcher *self); /* may be NULL */
    bool stopped; /* once set, values are meaningless and are not stored */
};

/* The searches return evaluation units, and are fail-soft: a value of at most alpha is an upper
 * bound, one of at least beta is a lower bound, and one between them is exact. */
struct reversi_kernel {
    uint64_t (*perft)(struct bitboard board, int depth);
    /* Uses no table, and does not poll. */
    int (*shallow_search)(struct reversi_searcher *searcher, struct bitboard board, int depth,
                          int alpha, int beta);
    /* A pass costs no depth, so a depth of all the empty squares reaches the end of the game. */
    int (*search)(struct reversi_searcher *searcher, struct bitboard board, int depth, int alpha,
                  int beta);
};

/* Also fills the tables that both kernels need. */
const struct reversi_kernel *reversi_fastest_kernel(void);
extern const struct reversi_kernel reversi_portable_kernel, reversi_avx2_kernel;

/* A built-in player's limits, besides the deadline and depth of the search options. */
struct reversi_limits {
    uint64_t nodes;    /* the most for a move, or 0 for no limit; see budget.h */
    int solve_empties; /* with this few empty squares, the limits on depth and nodes are lifted */
    int noise;         /* for variety, each move's estimate gains a random 0 to this many discs */
    bool whole_discs;  /* estimates are rounded, so that more moves tie */
    bool keeps_table;  /* the search builds on those of the game's earlier moves */
    bool uses_network; /* to evaluate, in place of the sum of pattern weights */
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
