/* Mancala's two searches: depth-limited alpha-beta for estimates, and null-window for proofs. */
#pragma once

#include "games/mancala/search/packed.h"

enum { MANCALA_DEPTH_MAX = 200, ENDGAME_PEBBLES_MAX = 30 };

/* One search and its limits. Once it is `stopped`, the values that it returns are meaningless. */
struct mancala_search {
    const struct mancala_sowings *sowings;
    const struct deadline *deadline;
    uint64_t nodes, node_limit;
    bool stopped;
    bool hit_horizon; /* some line ended at the depth limit, before the end of the game */
};

/* Counts a node. Returns whether the search must stop. */
static inline bool mancala_count_node(struct mancala_search *search) {
    if (++search->nodes % 1024 == 0 &&
        (search->nodes > search->node_limit || deadline_passed(search->deadline)))
        search->stopped = true;
    return search->stopped;
}

/* Iterative deepening, to `depth` turns or until the search stops. Sorts the moves best first,
 * keeping the order of equals, and sets the best move's eval. Returns the depth completed. */
int mancala_deepen(struct mancala_search *search, struct mancala_successor *moves, int count,
                   int depth);

/* The endgame database: the exact value of every position with few pebbles, one byte each, built
 * up one pebble at a time. A perfect hash indexes it, so it has no keys and no replacement. */
struct mancala_endgame {
    uint8_t *values; /* pebbles that the mover collects; values[0] is the empty board */
    size_t capacity;
    int pebbles;        /* it holds every position with at most this many pebbles */
    uint64_t next_size; /* how many positions have one more; UINT64_MAX if they do not fit */
    /* [side][pit][n]: in how many ways the pits up to this one can hold fewer than n pebbles.
     * Pits that the board lacks have 0. */
    uint32_t binomials[2][MANCALA_PITS_MAX][ENDGAME_PEBBLES_MAX + 2];
};

/* Drops every position but the empty board. */
void endgame_reset(struct mancala_endgame *endgame, int pit_count);

/* Adds the positions with one more pebble, unless the deadline passes first. */
void endgame_grow(struct mancala_endgame *endgame, const struct mancala_sowings *sowings,
                  const struct deadline *deadline);

/* Ranks the prefix sums of the pits, which never decrease, by the combinatorial number system. */
static inline uint8_t *endgame_entry(const struct mancala_endgame *endgame,
                                     struct mancala_packed board) {
    const uint64_t own = packed_prefix_sums(board.own);
    const uint64_t other = packed_prefix_sums(board.other + (own >> 56));
    uint32_t index = 0;
#pragma GCC unroll 8
    for (int pit = 0; pit < MANCALA_PITS_MAX; pit++)
        index += endgame->binomials[0][pit][packed_pit(own, pit)] +
                 endgame->binomials[1][pit][packed_pit(other, pit)];
    return endgame->values + index;
}

/* What proofs keep from one position to the next. */
struct mancala_tables {
    struct mancala_sowings sowings;
    struct mancala_endgame endgame;
    uint64_t rules_key;
    uint64_t nodes_since_growth;    /* of the endgame database */
    struct mancala_bucket *buckets; /* the transposition table */
    size_t bucket_count;
    bool draw_proven; /* for the expert: its last move was proven not to lose */
};

/* Returns a struct mancala_tables in one block, to be freed with free; NULL if out of memory. */
void *mancala_tables_new(size_t table_bytes);

/* Prepares the tables for a position, keeping what they hold for the same rules. The node limit is
 * set for a first estimate: a small fraction of what the proof will take. */
struct mancala_search mancala_search_begin(struct mancala_tables *tables,
                                           const struct mancala *board,
                                           const struct deadline *deadline);

/* Returns the first move that lets the mover collect `target` of the pebbles in the pits, or NULL
 * if there is none or the search stops. */
const struct mancala_successor *mancala_prove(struct mancala_tables *tables,
                                              struct mancala_search *search,
                                              const struct mancala_successor *moves, int count,
                                              int target);
