/* The inner searches. They are written once, in kernel.h, endgame.h and midgame.h, and compiled
 * twice: for any processor and for AVX2. The twins visit the same nodes and give the same values.
 *
 * Every search but the glance has a null window: it asks only whether the value beats alpha. An
 * answer above alpha is a lower bound on the value, and any other is an upper bound. */
#pragma once

#include "games/reversi/search/patterns.h"
#include "games/reversi/search/table.h"

/* How sure a shallow search must be before it stands for a deep one. At CAUTION_FULL none does. */
enum { CAUTION_LOW, CAUTION_FULL = 3, CAUTIONS };

enum { NODES_BETWEEN_POLLS = 1 << 14, BUSY_SLOTS = 1 << 12 };

/* One thread's search. */
struct searcher {
    const struct weights *weights;
    const struct reversi_table *table;
    _Atomic uint32_t *busy; /* hashes of the boards that threads are in; NULL with one thread */
    int caution;
    uint64_t nodes, next_poll;
    bool (*must_stop)(struct searcher *self);
    bool stopped; /* from then on, values mean nothing and none is stored */
};

struct engine {
    uint64_t (*perft)(struct board board, int depth);
    /* Plain alpha-beta on the evaluation, in its units, with no table and no polls. */
    int (*glance)(struct searcher *searcher, struct board board, int depth, int alpha, int beta);
    /* In discs. A pass costs no depth, so a depth of all the empty squares reaches the end. */
    int (*search)(struct searcher *searcher, struct board board, int depth, int alpha);
};

extern const struct engine reversi_portable_engine, reversi_avx2_engine;

const struct engine *reversi_fastest_engine(void);
