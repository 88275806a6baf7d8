/* Mancala's two searches: depth-limited alpha-beta for estimates, and null-window for proofs. */
#pragma once

#include "games/mancala/search/endgame.h"
#include "games/mancala/search/ordering.h"
#include "games/mancala/search/table.h"

enum { MANCALA_DEPTH_MAX = 200, MANCALA_BUSY_SLOTS = 4096 };

/* One search and its limits. Once it is `stopped`, the values that it returns are meaningless. */
struct mancala_search {
    const struct mancala_sowings *sowings;
    const struct deadline *deadline;
    uint64_t nodes, node_limit;
    int threads; /* for a proof */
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

/* What proofs keep from one position to the next. */
struct mancala_tables {
    struct mancala_sowings sowings;
    struct mancala_ordering ordering;
    struct mancala_endgame endgame;
    uint64_t growth_credit; /* positions that the search has earned for the database */
    struct mancala_table table;
    _Atomic uint64_t
        busy[MANCALA_BUSY_SLOTS]; /* the keys of positions that a thread is searching */
    bool draw_proven;             /* for the expert: its last move was proven not to lose */
};

/* Returns a struct mancala_tables in one block, to be freed with free; NULL if out of memory. */
void *mancala_tables_new(size_t table_bytes);

/* Prepares the tables for a position, keeping what they hold for the same rules. The node limit is
 * set for a first estimate: a small fraction of what the proof will take. */
struct mancala_search mancala_search_begin(struct mancala_tables *tables,
                                           const struct mancala *board,
                                           const struct deadline *deadline);

/* null_window.c: whether the move lets its player collect `target` of the pebbles in the pits. */
bool mancala_move_collects(struct mancala_tables *tables, struct mancala_search *search,
                           const struct mancala_successor *move, int target);

/* Returns the first move that lets the mover collect `target` of the pebbles in the pits, or NULL
 * if there is none or the search stops. */
const struct mancala_successor *mancala_prove(struct mancala_tables *tables,
                                              struct mancala_search *search,
                                              const struct mancala_successor *moves, int count,
                                              int target);
