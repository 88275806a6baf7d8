/* The transposition table of the null-window search: bounds on the pebbles that the mover collects.
 */
#pragma once

#include <stdatomic.h>

#include "base/memory.h"
#include "games/mancala/search/packed.h"

enum { MANCALA_BUCKET_ENTRIES = 5, MANCALA_NO_PIT = MANCALA_PITS_MAX };

struct mancala_bounds {
    uint8_t lower, upper;
    uint8_t pit;  /* the hash move, which collects `lower` */
    uint8_t work; /* log2 of the nodes searched */
};

/* One cache line. */
struct mancala_bucket {
    _Alignas(64) uint64_t keys[MANCALA_BUCKET_ENTRIES];
    struct mancala_bounds entries[MANCALA_BUCKET_ENTRIES];
    atomic_bool is_locked;
};

struct mancala_table {
    struct mancala_bucket *buckets;
    size_t bucket_count;
    uint64_t rules_key;
    bool is_shared; /* by several threads, which must then lock the buckets */
};

/* While no pit holds 16, the two sides interleave in one word, and no two positions share a key. */
static inline uint64_t mancala_table_key(const struct mancala_table *table,
                                         struct mancala_packed board) {
    const bool interleaves = !((board.own | board.other) & 0xF0F0F0F0F0F0F0F0);
    const uint64_t other = interleaves ? board.other << 4 : mix64(board.other);
    return mix64((board.own + other) ^ table->rules_key);
}

static inline struct mancala_bucket *mancala_bucket_of(const struct mancala_table *table,
                                                       uint64_t key) {
    return &table->buckets[(key >> 32) * table->bucket_count >> 32];
}

static inline struct mancala_bucket *mancala_bucket_lock(const struct mancala_table *table,
                                                         uint64_t key) {
    struct mancala_bucket *bucket = mancala_bucket_of(table, key);
    while (table->is_shared &&
           atomic_exchange_explicit(&bucket->is_locked, true, memory_order_acquire))
        continue;
    return bucket;
}

static inline void mancala_bucket_unlock(const struct mancala_table *table,
                                         struct mancala_bucket *bucket) {
    if (table->is_shared)
        atomic_store_explicit(&bucket->is_locked, false, memory_order_release);
}

/* `total` is the number of pebbles in the pits, which bounds a position that is not found. */
static inline struct mancala_bounds mancala_table_probe(const struct mancala_table *table,
                                                        uint64_t key, int total) {
    struct mancala_bucket *bucket = mancala_bucket_lock(table, key);
    struct mancala_bounds bounds = {.upper = total, .pit = MANCALA_NO_PIT};
    int slot = -1;
#pragma GCC unroll 5
    for (int i = 0; i < MANCALA_BUCKET_ENTRIES; i++)
        slot = bucket->keys[i] == key ? i : slot;
    if (slot >= 0)
        bounds = bucket->entries[slot];
    mancala_bucket_unlock(table, bucket);
    return bounds;
}

/* Narrows the position's bounds. A new position replaces the entry that took the least work. */
static inline void mancala_table_store(const struct mancala_table *table, uint64_t key,
                                       struct mancala_bounds found) {
    struct mancala_bucket *bucket = mancala_bucket_lock(table, key);
    int slot = 0;
    for (int i = 1; i < MANCALA_BUCKET_ENTRIES && bucket->keys[slot] != key; i++)
        if (bucket->keys[i] == key || bucket->entries[i].work < bucket->entries[slot].work)
            slot = i;
    if (bucket->keys[slot] == key) {
        const struct mancala_bounds old = bucket->entries[slot];
        found.pit = found.lower > old.lower ? found.pit : old.pit;
        found.lower = MAX(found.lower, old.lower);
        found.upper = MIN(found.upper, old.upper);
        found.work = MAX(found.work, old.work);
    }
    bucket->keys[slot] = key;
    bucket->entries[slot] = found;
    mancala_bucket_unlock(table, bucket);
}
