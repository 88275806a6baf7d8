/* The transposition table. It stores whole boards, so that no hash collision can spoil a proof. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#include "games/reversi/bitboard.h"

enum { REVERSI_BUCKET_ENTRIES = 3 };

struct reversi_entry {
    int8_t lower, upper; /* bounds on the value, in discs */
    uint8_t move;        /* the hash move */
    uint8_t draft;       /* SELECTIVITY_LEVELS * depth + selectivity; 0 in an unused entry */
};

static const struct reversi_entry reversi_blank_entry = {
    .lower = -REVERSI_SQUARES, .upper = REVERSI_SQUARES, .move = REVERSI_PASS};

/* One cache line. Its entries are valid only in the generation that wrote them. */
struct reversi_bucket {
    _Alignas(64) struct bitboard boards[REVERSI_BUCKET_ENTRIES];
    struct reversi_entry entries[REVERSI_BUCKET_ENTRIES];
    uint16_t generation;
    atomic_bool locked;
};

struct reversi_table {
    struct reversi_bucket *buckets;
    size_t capacity, used; /* buckets */
    uint16_t generation;
    bool shared; /* between threads, so that buckets must be locked */
};

/* Returns a struct reversi_table in one block, to be freed with free; NULL if out of memory. */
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

static inline void bucket_lock(const struct reversi_table *table, struct reversi_bucket *bucket) {
    while (table->shared && atomic_exchange_explicit(&bucket->locked, true, memory_order_acquire))
        continue;
}

static inline void bucket_unlock(const struct reversi_table *table, struct reversi_bucket *bucket) {
    if (table->shared)
        atomic_store_explicit(&bucket->locked, false, memory_order_release);
}

static inline bool bitboard_equal(struct bitboard a, struct bitboard b) {
    return ((a.own ^ b.own) | (a.other ^ b.other)) == 0;
}

/* Returns a blank entry if the board is absent. */
static inline struct reversi_entry reversi_table_probe(const struct reversi_table *table,
                                                       struct bitboard board) {
    struct reversi_bucket *bucket = reversi_table_bucket(table, board);
    struct reversi_entry found = reversi_blank_entry;
    bucket_lock(table, bucket);
    for (int i = 0; i < REVERSI_BUCKET_ENTRIES; i++)
        if (bitboard_equal(bucket->boards[i], board) && bucket->generation == table->generation)
            found = bucket->entries[i];
    bucket_unlock(table, bucket);
    return found;
}

/* Stores `value` as a lower bound if it is above alpha, and otherwise as an upper bound. */
void reversi_table_store(const struct reversi_table *table, struct bitboard board, int draft,
                         int alpha, int value, int move);
