/* What the searches of webs share: a table, room for the webs, and a limit on effort. */
#pragma once

#include "games/dots/search/graph.h"

enum {
    TO_THE_END = UINT8_MAX, /* as a depth */
    REGION_MOVES_MAX = 64,  /* in any region whose nimstring value is sought */
};

struct entry {
    uint64_t key;
    union {
        struct {
            int16_t low, high; /* bounds on a web's value, or on its number of loops */
        };
        struct {
            uint16_t excluded; /* a region's nimstring value is at least this */
            bool settled;      /* and is just that */
        };
    };
    uint8_t depth;
    uint8_t effort; /* the log of the nodes that it took; 0 in an empty entry */
};

struct analysis {
    uint64_t nodes, node_limit, next_look;
    uint64_t guesses; /* how often an estimate has stood in for a value */
    bool stopped;     /* from then on, answers mean nothing */
    struct deadline deadline;
    void (*progress)(const struct search_result *so_far, uint64_t nodes); /* may be NULL */
    struct search_result so_far;
    double next_progress;

    struct entry *entries;
    size_t buckets, buckets_max, filled; /* the table doubles as it fills, to stay in the cache */
    struct strand *room;                 /* for the first web and all below it */
    struct labels labels;
    int64_t ranks[DOTS_LINES_MAX]; /* to sort cuts by; too large for each level of a deep stack */
    uint32_t history[DOTS_CELLS_MAX * DOTS_STRIDE]; /* how well cutting each line has done */
};

/* One block, for `free`; NULL if there is no room for it. `strands` is the most in any web. */
struct analysis *analysis_open(size_t table_bytes, int strands);

void analysis_forget(struct analysis *analysis);

/* Starts a stretch of work that may take this many more nodes. */
void analysis_allow(struct analysis *analysis, uint64_t nodes);

/* Counts work, in nodes. False once the search must stop. */
bool analysis_spend(struct analysis *analysis, int nodes);

/* NULL if it is absent. An entry may move when another is kept. */
const struct entry *analysis_find(const struct analysis *analysis, uint64_t key);

/* Keeps an entry whose search began when the count of nodes stood at `since`. */
void analysis_keep(struct analysis *analysis, struct entry entry, uint64_t since);

/* About how many times the work can double within this many nodes. */
static inline int doublings(uint64_t nodes) {
    return 64 - __builtin_clzll(nodes | 1);
}
