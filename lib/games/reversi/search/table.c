#include "games/reversi/search/table.h"

#include <string.h>

#include "base/machine.h"
#include "base/memory.h"

void *reversi_table_new(size_t bytes) {
    const size_t size = sizeof(struct reversi_bucket);
    const size_t capacity = MIN(MAX(bytes / size, 1), UINT32_MAX);
    struct reversi_table *table = machine_allocate_table((capacity + 2) * size);
    if (!table)
        return NULL;
    char *after = (char *)(table + 1);
    table->buckets = (struct reversi_bucket *)(after + -(uintptr_t)after % size);
    table->capacity = capacity;
    table->used = capacity;
    table->generation = 1;
    return table;
}

void reversi_table_reset(struct reversi_table *table, size_t buckets) {
    table->most_used = MAX(table->most_used, table->used);
    if (++table->generation == BUCKET_LOCKED) {
        memset(table->buckets, 0, table->most_used * sizeof *table->buckets);
        table->most_used = 0;
        table->generation = 1;
    }
    table->used = MIN(buckets, table->capacity);
}

/* Returns the board's entry. A new board replaces one that cannot occur again, or else the
 * shallowest (depth-preferred replacement). */
static struct reversi_entry *find_or_replace(const struct reversi_table *table,
                                             struct reversi_bucket *bucket, struct bitboard board) {
    int shallowest = INT32_MAX;
#pragma GCC unroll 3
    for (int i = 0; i < REVERSI_BUCKET_ENTRIES; i++) {
        if (bitboard_equal(bucket->boards[i], board))
            return &bucket->entries[i];
        const bool is_past = bitboard_empties(bucket->boards[i]) & table->root_discs;
        const int draft = is_past ? 0 : bucket->entries[i].draft;
        shallowest = MIN(shallowest, draft * REVERSI_BUCKET_ENTRIES + i);
    }
    const int victim = shallowest % REVERSI_BUCKET_ENTRIES;
    bucket->boards[victim] = board;
    bucket->entries[victim] = reversi_blank_entry;
    return &bucket->entries[victim];
}

/* Selective searches can disagree, and then the newer result wins. */
static struct reversi_entry merge(struct reversi_entry old, struct reversi_entry entry) {
    if (entry.draft < old.draft)
        return old;
    if (entry.draft == old.draft && entry.lower <= old.upper && entry.upper >= old.lower) {
        entry.lower = MAX(entry.lower, old.lower);
        entry.upper = MIN(entry.upper, old.upper);
    }
    if (entry.move == REVERSI_PASS)
        entry.move = old.move;
    return entry;
}

void reversi_table_store(const struct reversi_table *table, struct bitboard board,
                         struct reversi_entry entry) {
    struct reversi_bucket *bucket = reversi_table_bucket(table, board);
    if (bucket_lock(table, bucket) != table->generation)
        memset(bucket, 0, offsetof(struct reversi_bucket, generation));
    struct reversi_entry *slot = find_or_replace(table, bucket, board);
    *slot = merge(*slot, entry);
    bucket_unlock(bucket, table->generation);
}
