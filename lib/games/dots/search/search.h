/* The searches of a strings-and-coins graph. A value is the lead of the player to move, in the
 * boxes that are left. */
#pragma once

#include "games/dots/search/packed.h"

/* The theory of chains and loops. A value is the lead, in the boxes that are left, of the player
 * who must open one. Once every move is loony, the other player has control. */

struct chain_counts {
    int cuts[DOTS_LONG_CHAIN];    /* chains of 0, 1 and 2 coins: the moves that are not loony */
    int long_chains, loops;       /* that touch no joint */
    int three_chains, four_loops; /* 3-chains and 4-loops among those */
    int jointed;                  /* chains that end at a joint */
};

struct chain_counts count_chains(const struct dots_graph *graph);

static inline bool all_moves_loony(const struct chain_counts *counts) {
    return counts->cuts[0] + counts->cuts[1] + counts->cuts[2] == 0;
}

/* The controller's lead from long chains and loops, if control is kept to the end. */
int controlled_value(const struct chain_counts *counts, int coins);

/* The exact value of a graph with no joints. */
int chains_value(const struct chain_counts *counts, int coins);

/* The chain that is likely to give away least. `rng` breaks ties, and may be NULL. */
int cheapest_chain(const struct dots_graph *graph, struct rng *rng);

/* The value if both players always cut the cheapest chain, and double-deal only when it pays.
 * Destroys the graph. */
int greedy_playout(struct dots_graph *graph, struct rng *rng);

/* What the searches share: the transposition table, the stack of graphs, and the limits. */

enum {
    DOTS_FULL_DEPTH = UINT8_MAX, /* a depth that reaches the end of the game */
    NIMSTRING_MOVES_MAX = 64,    /* in any region whose nimstring value is sought */
    DOTS_BUCKET_ENTRIES = 4,     /* one cache line */
};

struct dots_entry {
    uint64_t key;
    union {
        struct {
            int16_t lower, upper; /* bounds on a graph's value, or on its number of loops */
        };
        struct {
            uint16_t nim_value; /* a region's nimstring value is at least this */
            bool exact;         /* and is exactly this */
        };
    };
    uint8_t depth;
    uint8_t work; /* log2 of the nodes searched; 0 in an empty entry */
};

struct dots_search {
    uint64_t nodes, node_limit, next_poll;
    uint64_t horizon_hits; /* how often an estimate has replaced a value */
    bool stopped;          /* once set, results are meaningless */
    struct deadline deadline;
    void (*progress)(const struct search_result *so_far, uint64_t nodes); /* may be NULL */
    struct search_result so_far;
    packed_hash_function *packed_hash; /* NULL keeps every graph in the plain search */

    struct dots_entry *entries;
    size_t buckets, buckets_max, filled; /* the table doubles as it fills, to stay in the cache */
    struct dots_chain *stack;            /* for the root graph and its descendants */
    struct graph_labels labels;
    int64_t ranks[DOTS_LINES_MAX]; /* for sorting cuts; too large to be a local variable */
    uint32_t history[DOTS_CELLS_MAX * DOTS_STRIDE]; /* the history heuristic, by line */
};

/* One block, to be freed with free; NULL if out of memory. `chains` is the most in any graph. */
struct dots_search *dots_search_new(size_t table_bytes, int chains);

void dots_clear_table(struct dots_search *search);

/* Restarts a stopped search, and lets it use this many more nodes. */
void dots_allow_nodes(struct dots_search *search, uint64_t nodes);

/* Counts work, in nodes. Returns false once the search must stop. */
bool dots_count_nodes(struct dots_search *search, int nodes);

static inline struct dots_entry *dots_bucket(const struct dots_search *search, uint64_t key) {
    return search->entries + DOTS_BUCKET_ENTRIES * ((key >> 32) * search->buckets >> 32);
}

/* Returns NULL if the key is absent. The next store may move the entry. */
static inline const struct dots_entry *dots_probe(const struct dots_search *search, uint64_t key) {
    const struct dots_entry *bucket = dots_bucket(search, key), *found = NULL;
#pragma GCC unroll 4
    for (int i = DOTS_BUCKET_ENTRIES - 1; i >= 0; i--)
        found = bucket[i].key == key ? &bucket[i] : found;
    return found && found->work ? found : NULL;
}

/* Stores an entry whose search began when the node count was `since`. */
void dots_store(struct dots_search *search, struct dots_entry entry, uint64_t since);

static inline int bit_length(uint64_t nodes) {
    return 64 - __builtin_clzll(nodes | 1);
}

struct dots_bounds {
    int lower, upper;
    int cut; /* a chain whose cut achieves at least `lower` */
};

/* Narrows the bounds on the value, `depth` turns ahead, until they meet or the search stops. The
 * first test is whether the value reaches `guess`. */
struct dots_bounds dots_mtdf(struct dots_search *search, const struct dots_graph *graph, int guess,
                             int depth);

/* A chain whose cut reaches the target, or NO_CHAIN. `trying`, which may be NULL, is set to each
 * cut as its search starts. */
int dots_find_cut(struct dots_search *search, const struct dots_graph *graph, int target, int depth,
                  int *trying);

/* Whether the value is at least `target`, which must have the parity of the coins. */
bool packed_reaches(struct dots_search *search, const struct packed_graph *graph, int target);

/* The first of the shortest chains that achieve this value; NO_CHAIN if the search stops. */
int dots_first_best_cut(struct dots_search *search, const struct dots_graph *graph, int value);

/* For a graph whose proven value is short of the goal: of the cuts that achieve that value, one
 * that leaves the fewest replies that keep it short. If the search stops, the best so far. */
int dots_hardest_cut(struct dots_search *search, const struct dots_graph *graph,
                     struct dots_bounds proof, int goal);

/* An estimate from one greedy playout, which is counted in nodes. `rng` may be NULL. */
int dots_playout_value(struct dots_search *search, const struct dots_graph *graph, struct rng *rng);

static inline int dots_playout_nodes(const struct dots_graph *graph) {
    return 1 + graph->count / 8 + graph->count * graph->count / 256;
}

enum { DOTS_PLAYOUT_SAFE_LINES = 40 }; /* with more, a playout is not worth running */

/* Any safe line can change who gets control, so the more there are, the less an estimate counts. */
static inline int dots_discount(int value, int safe_lines) {
    return 3 * value / (3 + safe_lines);
}

struct nimstring_values {
    uint8_t values[DOTS_BOXES_MAX]; /* of the regions that have a move */
    int count, sum;
};

/* Returns false if the search stops, or at once if a region has more than `moves_max` moves. */
bool nimstring_solve(struct dots_search *search, const struct dots_graph *graph, int moves_max,
                     struct nimstring_values *out);

/* Whether a cut is not loony and leaves this nim-sum. nimstring_solve must accept the graph. */
bool nimstring_cut_leaves(struct dots_search *search, const struct dots_graph *graph, int index,
                          int value);

enum dots_basis {
    BASIS_PROOF,     /* the value is exact */
    BASIS_BOUND,     /* the value is a lower bound */
    BASIS_UNREFUTED, /* a search ran out while trying to refute the cut; the value is estimated */
    BASIS_NIMSTRING, /* who gets control is known, and its worth is estimated */
    BASIS_SAMPLING,  /* both are estimated */
};

struct dots_plan {
    enum dots_basis basis;
    int cut, value;
    struct nimstring_values nimstring;
};

/* Chooses a cut in about this many nodes. The graph must not be empty. */
struct dots_plan dots_plan_by_theory(struct dots_search *search, const struct dots_graph *graph,
                                     uint64_t nodes, struct rng *rng);
