#include "games/reversi/search/table.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void *reversi_table_new(size_t bytes) {
    const size_t size = sizeof(struct reversi_bucket);
    const size_t capacity = MIN(MAX(bytes / size, 1), UINT32_MAX);
    struct reversi_table *table = calloc(capacity + 2, size);
    if (!table)
        return NULL;
    char *after = (char *)(table + 1);
    table->buckets = (struct reversi_bucket *)(after + -(uintptr_t)after % size);
    table->capacity = capacity;
    return table;
}

void reversi_table_reset(struct reversi_table *table, size_t buckets) {
    table->used = MIN(buckets, table->capacity);
    if (++table->generation == 0)
        memset(table->buckets, 0, table->capacity * sizeof *table->buckets);
}

/* Returns the board's entry. A new board replaces the shallowest entry (depth-preferred). */
static struct reversi_entry *find_or_replace(struct reversi_bucket *bucket, struct bitboard board) {
    int victim = 0;
    for (int i = 0; i < REVERSI_BUCKET_ENTRIES; i++) {
        if (bitboard_equal(bucket->boards[i], board))
            return &bucket->entries[i];
        if (bucket->entries[i].draft < bucket->entries[victim].draft)
            victim = i;
    }
    bucket->boards[victim] = board;
    bucket->entries[victim] = reversi_blank_entry;
    return &bucket->entries[victim];
}

void reversi_table_store(const struct reversi_table *table, struct bitboard board, int draft,
                         int alpha, int value, int move) {
    struct reversi_bucket *bucket = reversi_table_bucket(table, board);
    bucket_lock(table, bucket);
    if (bucket->generation != table->generation) {
        memset(bucket, 0, offsetof(struct reversi_bucket, generation));
        bucket->generation = table->generation;
    }
    struct reversi_entry *entry = find_or_replace(bucket, board);
    if (draft >= entry->draft) {
        /* Selective searches can disagree, and then the newer result wins. */
        if (draft > entry->draft || value < entry->lower || value > entry->upper) {
            entry->lower = -REVERSI_SQUARES;
            entry->upper = REVERSI_SQUARES;
            entry->draft = draft;
        }
        if (value > alpha) {
            entry->lower = value;
            entry->move = move;
        } else {
            entry->upper = value;
        }
    }
    bucket_unlock(table, bucket);
}
