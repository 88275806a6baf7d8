/* The transposition table. It stores whole boards, so that no hash collision can spoil a proof. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#include "games/reversi/search/eval.h"

enum { REVERSI_BUCKET_ENTRIES = 3, BUCKET_LOCKED = UINT8_MAX };

struct __attribute__((packed)) reversi_entry {
    signed lower : 12, upper : 12; /* bounds on the value, in evaluation units */
    uint8_t move;                  /* the hash move */
    uint8_t draft;                 /* from reversi_draft; 0 in an unused entry */
};

static const struct reversi_entry reversi_blank_entry = {
    .lower = -EVAL_INFINITE, .upper = EVAL_INFINITE, .move = REVERSI_PASS};

/* One cache line. Its entries are valid only in the generation that wrote them. */
struct reversi_bucket {
    _Alignas(64) struct bitboard boards[REVERSI_BUCKET_ENTRIES];
    struct reversi_entry entries[REVERSI_BUCKET_ENTRIES];
    _Atomic uint8_t generation; /* BUCKET_LOCKED while a thread uses the bucket: a spinlock */
};
_Static_assert(sizeof(struct reversi_bucket) == 64, "a bucket must fit one cache line");

struct reversi_table {
    struct reversi_bucket *buckets;
    size_t capacity, used, most_used; /* buckets */
    uint64_t root_discs;              /* a board that lacks one of these cannot occur again */
    uint8_t generation;
    bool shared; /* between threads, so that buckets must be locked */
};

/* Returns an empty struct reversi_table in one block, to be freed with free; NULL if out of memory.
 */
void *reversi_table_new(size_t bytes);

/* Empties the table and limits its size, since a small search is faster if it fits the cache. */
void reversi_table_reset(struct reversi_table *table, size_t buckets);

static inline uint32_t bitboard_hash(struct bitboard board) {
    const uint64_t mixed = board.own * 0x9E3779B97F4A7C15 + (board.other << 32 | board.other >> 32);
    return ((mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93 + board.other * 0xBF58476D1CE4E5B9) >> 32;
}

static inline struct reversi_bucket *reversi_table_bucket(const struct reversi_table *table,
                                                          struct bitboard board) {
    return &table->buckets[(uint64_t)bitboard_hash(board) * table->used >> 32];
}

/* Returns the bucket's generation, which unlocking puts back. */
static inline uint8_t bucket_lock(const struct reversi_table *table,
                                  struct reversi_bucket *bucket) {
    if (!table->shared)
        return atomic_load_explicit(&bucket->generation, memory_order_relaxed);
    for (;;) {
        const uint8_t generation =
            atomic_exchange_explicit(&bucket->generation, BUCKET_LOCKED, memory_order_acquire);
        if (generation != BUCKET_LOCKED)
            return generation;
    }
}

static inline void bucket_unlock(struct reversi_bucket *bucket, uint8_t generation) {
    atomic_store_explicit(&bucket->generation, generation, memory_order_release);
}

static inline bool bitboard_equal(struct bitboard a, struct bitboard b) {
    return ((a.own ^ b.own) | (a.other ^ b.other)) == 0;
}

/* Returns a blank entry if the board is absent. */
static inline struct reversi_entry reversi_table_probe(const struct reversi_table *table,
                                                       struct bitboard board) {
    struct reversi_bucket *bucket = reversi_table_bucket(table, board);
    const uint8_t generation = bucket_lock(table, bucket);
    const struct reversi_entry *entry = &reversi_blank_entry;
#pragma GCC unroll 3
    for (int i = 0; i < REVERSI_BUCKET_ENTRIES; i++)
        entry = bitboard_equal(bucket->boards[i], board) ? &bucket->entries[i] : entry;
    const struct reversi_entry found =
        *(generation == table->generation ? entry : &reversi_blank_entry);
    if (table->shared)
        bucket_unlock(bucket, generation);
    return found;
}

/* The entry for a fail-soft search of the window from alpha to beta that returned `value`. */
static inline struct reversi_entry reversi_entry_of(int value, int alpha, int beta, int move,
                                                    int draft) {
    return (struct reversi_entry){.lower = value > alpha ? value : -EVAL_INFINITE,
                                  .upper = value < beta ? value : EVAL_INFINITE,
                                  .move = value > alpha ? move : REVERSI_PASS,
                                  .draft = draft};
}

/* Merges the entry with what is known of the board, unless that comes from a deeper search. */
void reversi_table_store(const struct reversi_table *table, struct bitboard board,
                         struct reversi_entry entry);
