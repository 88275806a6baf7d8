/* What the searches share: the transposition table, the stack of graphs, and the limits. */
#pragma once

#include "games/dots/search/graph.h"

enum {
    DOTS_FULL_DEPTH = UINT8_MAX, /* a depth that reaches the end of the game */
    NIMSTRING_MOVES_MAX = 64,    /* in any region whose nimstring value is sought */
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

/* Returns NULL if the key is absent. The next store may move the entry. */
const struct dots_entry *dots_probe(const struct dots_search *search, uint64_t key);

/* Stores an entry whose search began when the node count was `since`. */
void dots_store(struct dots_search *search, struct dots_entry entry, uint64_t since);

static inline int bit_length(uint64_t nodes) {
    return 64 - __builtin_clzll(nodes | 1);
}
