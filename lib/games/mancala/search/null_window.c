/* Null-window search to the end of the game: can the mover collect `target` of the pebbles in the
 * pits? Each answer bounds a position's value, and a transposition table keeps the bounds. */
#include "base/machine.h"
#include "base/memory.h"
#include "games/mancala/search/search.h"

enum { BUCKET_ENTRIES = 5, CACHE_LINE = 64, NO_PIT = MANCALA_PITS_MAX };

/* The endgame database gets an eighth of the memory. It grows with the search, by a few positions
 * for each node, so that an easy proof does not wait for it. */
enum { ENDGAME_MEMORY_DIVISOR = 8, ENDGAME_POSITIONS_PER_NODE = 12 };

/* Move ordering, in evaluation units: what makes a move likely to have a small proof. */
enum { HASH_MOVE_BONUS = 128, EXTRA_TURN_BONUS = 96, REPLY_COST = 16, PIT_BONUS = 24 };

struct entry {
    uint8_t lower, upper; /* bounds on the pebbles that the mover collects */
    uint8_t pit;          /* the hash move, which collects `lower` */
    uint8_t work;         /* log2 of the nodes searched */
};

struct mancala_bucket {
    _Alignas(CACHE_LINE) uint64_t keys[BUCKET_ENTRIES];
    struct entry entries[BUCKET_ENTRIES];
};

void *mancala_tables_new(size_t table_bytes) {
    struct mancala_tables *tables =
        machine_allocate_table(sizeof *tables + CACHE_LINE + table_bytes);
    if (!tables)
        return NULL;
    tables->endgame.values = (uint8_t *)(tables + 1);
    tables->endgame.capacity = MIN(table_bytes / ENDGAME_MEMORY_DIVISOR, 1 << 30);
    uint8_t *rest = tables->endgame.values + tables->endgame.capacity;
    tables->buckets = (struct mancala_bucket *)(rest + -(uintptr_t)rest % CACHE_LINE);
    tables->bucket_count = MIN((table_bytes - tables->endgame.capacity) / CACHE_LINE, UINT32_MAX);
    return tables;
}

struct mancala_search mancala_search_begin(struct mancala_tables *tables,
                                           const struct mancala *board,
                                           const struct deadline *deadline) {
    packed_init_sowings(&tables->sowings, board);
    const uint64_t rules_key = mix64(2 * board->pit_count + board->capture);
    if (rules_key != tables->rules_key) {
        endgame_reset(&tables->endgame, board->pit_count);
        tables->nodes_since_growth = 0;
    }
    tables->rules_key = rules_key;
    const uint64_t nodes = 1ULL << MIN(packed_total(packed_from_board(board)) / 2 + 4, 20);
    return (struct mancala_search){
        .sowings = &tables->sowings, .deadline = deadline, .node_limit = nodes};
}

/* While no pit holds 16, the two sides interleave in one word, and no two positions share a key. */
static uint64_t hash_key(const struct mancala_tables *tables, struct mancala_packed board) {
    const bool interleaves = !((board.own | board.other) & 0xF0F0F0F0F0F0F0F0);
    const uint64_t other = interleaves ? board.other << 4 : mix64(board.other);
    return mix64((board.own + other) ^ tables->rules_key);
}

static struct mancala_bucket *bucket_of(const struct mancala_tables *tables, uint64_t key) {
    return &tables->buckets[(key >> 32) * tables->bucket_count >> 32];
}

static struct entry *probe(const struct mancala_tables *tables, uint64_t key) {
    struct mancala_bucket *bucket = bucket_of(tables, key);
    for (int i = 0; i < BUCKET_ENTRIES; i++)
        if (bucket->keys[i] == key)
            return &bucket->entries[i];
    return NULL;
}

/* A new position replaces the entry that took the least work. */
static struct entry *probe_or_insert(const struct mancala_tables *tables, uint64_t key, int total) {
    struct mancala_bucket *bucket = bucket_of(tables, key);
    struct entry *entry = probe(tables, key);
    if (entry)
        return entry;
    int victim = 0;
    for (int i = 1; i < BUCKET_ENTRIES; i++)
        if (bucket->entries[i].work < bucket->entries[victim].work)
            victim = i;
    bucket->keys[victim] = key;
    bucket->entries[victim] = (struct entry){.lower = 0, .upper = total, .pit = NO_PIT};
    return &bucket->entries[victim];
}

static void score_for_ordering(const struct mancala_tables *tables,
                               struct mancala_successor *move) {
    successor_evaluate(&tables->sowings, move);
    move->eval += PIT_BONUS * move->pit;
    move->eval +=
        move->extra_turn ? EXTRA_TURN_BONUS : -REPLY_COST * packed_mobility(move->board.own);
}

/* Enhanced transposition cutoffs (Plaat and others, 1996): looks up every successor before
 * searching any. Returns a pit that is known to reach the target, or else drops the moves known not
 * to. The entries are prefetched together, so that their cache misses overlap. */
static int probe_successors(const struct mancala_tables *tables, struct mancala_successor *moves,
                            int *count, int total, int target) {
    const uint8_t *exact[MANCALA_PITS_MAX];
    uint64_t keys[MANCALA_PITS_MAX];
    int kept = 0;
    for (int i = 0; i < *count; i++) {
        const bool in_database = packed_total(moves[i].board) <= tables->endgame.pebbles;
        keys[i] = hash_key(tables, moves[i].board);
        exact[i] = in_database ? endgame_entry(&tables->endgame, moves[i].board) : NULL;
        __builtin_prefetch(exact[i] ? (const void *)exact[i] : bucket_of(tables, keys[i]));
    }
    for (int i = 0; i < *count; i++)
        score_for_ordering(tables, &moves[i]);
    for (int i = 0; i < *count; i++) {
        const struct mancala_successor *move = &moves[i];
        const struct entry *entry = NULL;
        int lower = 0, upper = total;
        if (exact[i]) {
            lower = upper = successor_collects(move, total, *exact[i]);
        } else if ((entry = probe(tables, keys[i]))) {
            lower = successor_collects(move, total, move->extra_turn ? entry->lower : entry->upper);
            upper = successor_collects(move, total, move->extra_turn ? entry->upper : entry->lower);
        }
        if (lower >= target)
            return move->pit;
        if (upper >= target)
            moves[kept++] = *move;
    }
    *count = kept;
    return NO_PIT;
}

/* `total` is the number of pebbles in the pits. */
static bool can_collect(struct mancala_tables *tables, struct mancala_search *search,
                        struct mancala_packed board, int total, int target) {
    struct mancala_successor moves[MANCALA_PITS_MAX];
    int count = packed_successors(&tables->sowings, board, moves);
    const uint64_t nodes_before = search->nodes;
    if (mancala_count_node(search))
        return false;
    if (++tables->nodes_since_growth * ENDGAME_POSITIONS_PER_NODE > tables->endgame.next_size &&
        total > tables->endgame.pebbles) {
        endgame_grow(&tables->endgame, &tables->sowings, search->deadline);
        tables->nodes_since_growth = 0;
    }
    for (int i = 0; i < count; i++)
        if (moves[i].gain >= target)
            return true;

    const uint64_t key = hash_key(tables, board);
    int pit = probe_successors(tables, moves, &count, total, target);
    if (pit == NO_PIT) {
        const struct entry *entry = probe(tables, key);
        for (int i = 0; entry && i < count; i++)
            moves[i].eval += moves[i].pit == entry->pit ? HASH_MOVE_BONUS : 0;
        successors_sort(moves, count);
        const struct mancala_successor *found = mancala_prove(tables, search, moves, count, target);
        pit = found ? found->pit : NO_PIT;
    }
    if (search->stopped)
        return false;

    struct entry *entry = probe_or_insert(tables, key, total);
    entry->work = MAX(entry->work, 64 - __builtin_clzll(search->nodes - nodes_before));
    if (pit == NO_PIT) {
        entry->upper = MIN(entry->upper, target - 1);
    } else if (target > entry->lower) {
        entry->lower = target;
        entry->pit = pit;
    }
    return pit != NO_PIT;
}

/* The mover collects `target` exactly when the opponent cannot collect all but `target - 1`. */
static bool move_collects(struct mancala_tables *tables, struct mancala_search *search,
                          const struct mancala_successor *move, int target) {
    const int left = packed_total(move->board);
    target -= move->gain;
    if (target <= 0 || target > left)
        return target <= 0;
    if (move->extra_turn)
        return can_collect(tables, search, move->board, left, target);
    return !can_collect(tables, search, move->board, left, left - target + 1);
}

const struct mancala_successor *mancala_prove(struct mancala_tables *tables,
                                              struct mancala_search *search,
                                              const struct mancala_successor *moves, int count,
                                              int target) {
    for (int i = 0; i < count && !search->stopped; i++)
        if (move_collects(tables, search, &moves[i], target) && !search->stopped)
            return &moves[i];
    return NULL;
}
