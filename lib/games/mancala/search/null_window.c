/* Null-window search to the end of the game: can the mover collect `target` of the pebbles in the
 * pits? Each answer bounds a position's value, and a transposition table keeps the bounds. */
#include <limits.h>

#include "games/mancala/search/search.h"

enum { HASH_MOVE_BONUS = 90, DROPPED = INT_MIN };

/* Threads divide a position's moves only if it has this many pebbles more than the database. */
enum { SHARING_PEBBLES = 4 };

/* Everything is indexed by pit. Most nodes need one move, so moves are selected and not sorted. */
struct node {
    struct mancala_successor moves[MANCALA_PITS_MAX];
    uint64_t keys[MANCALA_PITS_MAX];
    const uint8_t *exact[MANCALA_PITS_MAX]; /* in the database, or NULL */
    int ranks[MANCALA_PITS_MAX];            /* a score with the pit in its low bits, or DROPPED */
    uint32_t legal;                         /* a set of pits */
};

/* Lists the moves, and prefetches their entries so that the cache misses overlap. Stops, and
 * returns false, at a move that stores enough at once. */
static bool expand(const struct mancala_tables *tables, struct node *node,
                   struct mancala_packed board, int target) {
    node->legal = 0;
    for (int pit = 0; pit < MANCALA_PITS_MAX; pit++)
        node->ranks[pit] = DROPPED;
    for (uint64_t left = board.own; left;) {
        const int pit = __builtin_ctzll(left) / 8;
        left &= ~(0xFFULL << 8 * pit);
        struct mancala_successor *move = &node->moves[pit];
        packed_play(&tables->sowings, board, pit, move);
        if (move->gain >= target)
            return false;
        node->legal |= 1U << pit;
        if (packed_total(move->board) <= tables->endgame.pebbles) {
            node->exact[pit] = endgame_entry(&tables->endgame, move->board);
            __builtin_prefetch(node->exact[pit]);
        } else {
            node->exact[pit] = NULL;
            node->keys[pit] = mancala_table_key(&tables->table, move->board);
            __builtin_prefetch(mancala_bucket_of(&tables->table, node->keys[pit]));
        }
    }
    return true;
}

/* Enhanced transposition cutoffs (Plaat and others, 1996): looks up every successor before
 * searching any. Returns whether one is known to reach the target, and ranks those that may. */
static bool probe_successors(const struct mancala_tables *tables, struct node *node, int total,
                             int target, int hash_move) {
    for (uint32_t pits = node->legal; pits; pits &= pits - 1) {
        const int pit = __builtin_ctz(pits);
        const int score = ordering_score(&tables->ordering, &node->moves[pit]) +
                          HASH_MOVE_BONUS * (pit == hash_move);
        node->ranks[pit] = score * MANCALA_PITS_MAX + pit;
    }
    bool has_winner = false;
    for (uint32_t pits = node->legal; pits; pits &= pits - 1) {
        const int pit = __builtin_ctz(pits);
        const struct mancala_successor *move = &node->moves[pit];
        const uint8_t *exact = node->exact[pit];
        const struct mancala_bounds next =
            exact ? (struct mancala_bounds){.lower = *exact, .upper = *exact}
                  : mancala_table_probe(&tables->table, node->keys[pit], packed_total(move->board));
        const int one = successor_collects(move, total, next.lower);
        const int another = successor_collects(move, total, next.upper);
        has_winner |= MIN(one, another) >= target;
        node->ranks[pit] = MAX(one, another) >= target ? node->ranks[pit] : DROPPED;
    }
    return has_winner;
}

static int take_best_move(struct node *node) {
    int top = DROPPED;
#pragma GCC unroll 8
    for (int pit = 0; pit < MANCALA_PITS_MAX; pit++)
        top = MAX(top, node->ranks[pit]);
    const int pit = top & (MANCALA_PITS_MAX - 1);
    node->ranks[pit] = DROPPED;
    return top == DROPPED ? MANCALA_NO_PIT : pit;
}

static int search_moves(struct mancala_tables *tables, struct mancala_search *search,
                        struct node *node, int target) {
    int pit;
    while ((pit = take_best_move(node)) != MANCALA_NO_PIT && !search->stopped)
        if (mancala_move_collects(tables, search, &node->moves[pit], target))
            break;
    return pit;
}

/* ABDADA (Weill, 1996): after the first move, a thread puts off any that another is searching. */
static int search_moves_shared(struct mancala_tables *tables, struct mancala_search *search,
                               struct node *node, int target) {
    uint32_t deferred = 0;
    for (int i = 0, pit; (pit = take_best_move(node)) != MANCALA_NO_PIT && !search->stopped; i++) {
        const uint64_t key = node->keys[pit];
        _Atomic uint64_t *busy = &tables->busy[key % MANCALA_BUSY_SLOTS];
        if (atomic_exchange_explicit(busy, key, memory_order_relaxed) == key && i > 0) {
            deferred |= 1U << pit;
            continue;
        }
        const bool collects = mancala_move_collects(tables, search, &node->moves[pit], target);
        atomic_store_explicit(busy, 0, memory_order_relaxed);
        if (collects)
            return pit;
    }
    for (int pit = 0; pit < MANCALA_PITS_MAX; pit++)
        node->ranks[pit] = deferred >> pit & 1 ? pit : DROPPED;
    return search_moves(tables, search, node, target);
}

/* `total` is the number of pebbles in the pits. */
static bool can_collect(struct mancala_tables *tables, struct mancala_search *search,
                        struct mancala_packed board, int total, int target) {
    struct node node;
    const uint64_t nodes_before = search->nodes;
    if (mancala_count_node(search))
        return false;
    if (!expand(tables, &node, board, target))
        return true;

    const uint64_t key = mancala_table_key(&tables->table, board);
    const int hash_move = mancala_table_probe(&tables->table, key, total).pit;
    if (probe_successors(tables, &node, total, target, hash_move))
        return true; /* as cheap to find again as to store */
    const bool shares =
        tables->table.is_shared && total >= tables->endgame.pebbles + SHARING_PEBBLES;
    const int pit = shares ? search_moves_shared(tables, search, &node, target)
                           : search_moves(tables, search, &node, target);
    if (search->stopped)
        return false;

    const bool collects = pit != MANCALA_NO_PIT;
    mancala_table_store(
        &tables->table, key,
        (struct mancala_bounds){.lower = collects ? target : 0,
                                .upper = collects ? total : target - 1,
                                .pit = pit,
                                .work = 64 - __builtin_clzll(search->nodes - nodes_before)});
    return collects;
}

/* The mover collects `target` exactly when the opponent cannot collect all but `target - 1`. */
bool mancala_move_collects(struct mancala_tables *tables, struct mancala_search *search,
                           const struct mancala_successor *move, int target) {
    const int left = packed_total(move->board);
    target -= move->gain;
    if (target <= 0 || target > left)
        return target <= 0;
    if (move->extra_turn)
        return can_collect(tables, search, move->board, left, target);
    return !can_collect(tables, search, move->board, left, left - target + 1);
}
