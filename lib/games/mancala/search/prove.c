/* Runs the null-window search: on one thread or several, and with pauses in which the endgame
 * database grows. */
#include "base/machine.h"
#include "base/pool.h"
#include "games/mancala/search/search.h"

enum { ENDGAME_QUARTERS = 3 }; /* of the memory */
enum { PAUSE_NODES_MIN = 1024 };

/* The database grows with the search, by so many positions for each node, so that an easy proof
 * does not wait for it. It grows fast until it has the pebbles that a hard proof will need. */
enum { FAST_GROWTH = 200, SLOW_GROWTH = 7 };

/* Fitted to the fastest proofs of openings with 36 to 60 pebbles. Under the nonempty rule captures
 * are rarer, and a proof is about three times as large, which repays two more pebbles. */
static int pebbles_for_hard_proof(const struct mancala_sowings *sowings, int total) {
    const int pebbles = MAX((3 * total + 7) / 8, (2 * total - 40) / 3);
    return pebbles + (sowings->capture == MANCALA_CAPTURE_NONEMPTY ? 2 : 0);
}

static uint64_t growth_rate(const struct mancala_tables *tables, int total) {
    const bool is_small = tables->endgame.pebbles < pebbles_for_hard_proof(&tables->sowings, total);
    return is_small ? FAST_GROWTH : SLOW_GROWTH;
}

void *mancala_tables_new(size_t table_bytes) {
    const size_t alignment = _Alignof(struct mancala_bucket);
    struct mancala_tables *tables =
        machine_allocate_table(sizeof *tables + alignment + table_bytes);
    if (!tables)
        return NULL;
    tables->endgame.values = (uint8_t *)(tables + 1);
    tables->endgame.capacity = MIN(table_bytes / 4 * ENDGAME_QUARTERS, UINT32_MAX);
    uint8_t *rest = tables->endgame.values + tables->endgame.capacity;
    tables->table.buckets = (struct mancala_bucket *)(rest + -(uintptr_t)rest % alignment);
    tables->table.bucket_count =
        MIN((table_bytes - tables->endgame.capacity) / sizeof(struct mancala_bucket), UINT32_MAX);
    return tables;
}

struct mancala_search mancala_search_begin(struct mancala_tables *tables,
                                           const struct mancala *board,
                                           const struct deadline *deadline) {
    packed_init_sowings(&tables->sowings, board);
    const uint64_t rules_key = mix64(2 * board->pit_count + board->capture);
    if (rules_key != tables->table.rules_key) {
        endgame_reset(&tables->endgame, board->pit_count);
        ordering_init(&tables->ordering, board->pit_count);
        tables->growth_credit = 0;
    }
    tables->table.rules_key = rules_key;
    const uint64_t nodes = 1ULL << MIN(packed_total(packed_from_board(board)) / 2 + 4, 20);
    return (struct mancala_search){
        .sowings = &tables->sowings, .deadline = deadline, .node_limit = nodes, .threads = 1};
}

/* Grows the database as far as the search has paid for. Returns the nodes until the next growth. */
static uint64_t grow_endgame(struct mancala_tables *tables, const struct mancala_search *search,
                             int total) {
    struct mancala_endgame *endgame = &tables->endgame;
    while (endgame->pebbles < total && endgame->next_size != UINT64_MAX) {
        if (tables->growth_credit < endgame->next_size)
            return PAUSE_NODES_MIN +
                   (endgame->next_size - tables->growth_credit) / growth_rate(tables, total);
        tables->growth_credit -= endgame->next_size;
        endgame_grow(endgame, &tables->sowings, search->deadline, search->threads);
    }
    return UINT64_MAX;
}

struct shared_proof {
    struct mancala_tables *tables;
    const struct mancala_successor *move;
    int target;
    atomic_bool stop;
};

/* A helper searches the same move as the first thread, which finds its results in the table. */
static void *help(void *context) {
    struct shared_proof *proof = context;
    const struct deadline deadline = {.stop = &proof->stop};
    struct mancala_search search = {
        .sowings = &proof->tables->sowings, .deadline = &deadline, .node_limit = UINT64_MAX};
    mancala_move_collects(proof->tables, &search, proof->move, proof->target);
    return NULL;
}

static bool collects_with_helpers(struct mancala_tables *tables, struct mancala_search *search,
                                  const struct mancala_successor *move, int target) {
    struct shared_proof proof = {.tables = tables, .move = move, .target = target};
    struct pool_helpers helpers;
    tables->table.is_shared = search->threads > 1;
    pool_start_helpers(&helpers, search->threads, help, &proof);
    const bool collects = mancala_move_collects(tables, search, move, target);
    proof.stop = true;
    pool_join_helpers(&helpers);
    return collects;
}

/* After a pause the search starts again, and the table takes it back to where it was. */
static bool collects_with_pauses(struct mancala_tables *tables, struct mancala_search *search,
                                 const struct mancala_successor *move, int target) {
    const uint64_t node_limit = search->node_limit;
    const int total = packed_total(move->board);
    bool collects;
    do {
        const uint64_t start = search->nodes;
        const uint64_t until_growth = grow_endgame(tables, search, total);
        search->node_limit = MIN(node_limit, start + MIN(until_growth, UINT64_MAX - start));
        search->stopped = false;
        collects = collects_with_helpers(tables, search, move, target);
        tables->growth_credit += (search->nodes - start) * growth_rate(tables, total);
    } while (search->stopped && search->nodes <= node_limit && !deadline_passed(search->deadline));
    search->node_limit = node_limit;
    return collects && !search->stopped;
}

const struct mancala_successor *mancala_prove(struct mancala_tables *tables,
                                              struct mancala_search *search,
                                              const struct mancala_successor *moves, int count,
                                              int target) {
    for (int i = 0; i < count && !search->stopped; i++)
        if (collects_with_pauses(tables, search, &moves[i], target))
            return &moves[i];
    return NULL;
}
