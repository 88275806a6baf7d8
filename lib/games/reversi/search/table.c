#include "games/reversi/search/table.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

struct reversi_table *reversi_table_open(size_t bytes) {
    const size_t size = sizeof(struct bucket), capacity = MIN(MAX(bytes / size, 1), UINT32_MAX);
    struct reversi_table *table = calloc(capacity + 2, size);
    if (!table)
        return NULL;
    char *after = (char *)(table + 1);
    *table = (struct reversi_table){(struct bucket *)(after + -(uintptr_t)after % size), capacity};
    return table;
}

void reversi_table_reset(struct reversi_table *table, size_t buckets) {
    table->used = MIN(buckets, table->capacity);
    if (++table->epoch == 0)
        memset(table->buckets, 0, table->capacity * sizeof *table->buckets);
}

/* The board's own entry, or else a blank one in place of the entry that cost least to find. */
static struct entry *claim_entry(struct bucket *bucket, struct board board) {
    int cheapest = 0;
    for (int i = 0; i < BUCKET_ENTRIES; i++) {
        if (same_board(bucket->boards[i], board))
            return &bucket->entries[i];
        if (bucket->entries[i].draft < bucket->entries[cheapest].draft)
            cheapest = i;
    }
    bucket->boards[cheapest] = board;
    bucket->entries[cheapest] = (struct entry){-SQUARES, SQUARES, PASS, 0};
    return &bucket->entries[cheapest];
}

void reversi_table_store(const struct reversi_table *table, struct board board, int draft,
                         int alpha, int value, int move) {
    struct bucket *bucket = table_bucket(table, board);
    bucket_lock(table, bucket);
    if (bucket->epoch != table->epoch) {
        memset(bucket, 0, offsetof(struct bucket, epoch));
        bucket->epoch = table->epoch;
    }
    struct entry *entry = claim_entry(bucket, board);
    if (draft >= entry->draft) {
        /* Selective searches can disagree, and then the newer stands. */
        if (draft > entry->draft || value < entry->lower || value > entry->upper)
            *entry = (struct entry){-SQUARES, SQUARES, entry->move, draft};
        if (value > alpha)
            entry->lower = value, entry->move = move;
        else
            entry->upper = value;
    }
    bucket_unlock(table, bucket);
}
