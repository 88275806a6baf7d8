/* The transposition table. It keeps whole boards, so that a proof never rests on a hash. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>

#include "games/reversi/bitboard.h"

enum { BUCKET_ENTRIES = 3 };

/* What a search found out about a board. */
struct entry {
    int8_t lower, upper;
    uint8_t move;
    uint8_t draft; /* CAUTIONS * depth + caution; 0 in an entry that is not in use */
};

/* One cache line. Its entries count only in the epoch that wrote them. */
struct bucket {
    _Alignas(64) struct board boards[BUCKET_ENTRIES];
    struct entry entries[BUCKET_ENTRIES];
    uint16_t epoch;
    atomic_bool locked;
};

/* One block: free it with free. */
struct reversi_table {
    struct bucket *buckets;
    size_t capacity, used; /* buckets */
    uint16_t epoch;
    bool shared; /* between threads, so that buckets must be locked */
};

struct reversi_table *reversi_table_open(size_t bytes); /* NULL if there is no room */

/* Forgets everything, and from now on uses at most so many buckets: a small search is faster in a
 * table that fits the cache. */
void reversi_table_reset(struct reversi_table *table, size_t buckets);

static inline uint32_t board_hash(struct board board) {
    const uint64_t mixed = board.own * 0x9E3779B97F4A7C15 + (board.other << 32 | board.other >> 32);
    return ((mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93 + board.other * 0xBF58476D1CE4E5B9) >> 32;
}

static inline struct bucket *table_bucket(const struct reversi_table *table, struct board board) {
    return &table->buckets[(uint64_t)board_hash(board) * table->used >> 32];
}

static inline void bucket_lock(const struct reversi_table *table, struct bucket *bucket) {
    while (table->shared && atomic_exchange_explicit(&bucket->locked, true, memory_order_acquire))
        continue;
}

static inline void bucket_unlock(const struct reversi_table *table, struct bucket *bucket) {
    if (table->shared)
        atomic_store_explicit(&bucket->locked, false, memory_order_release);
}

static inline bool same_board(struct board a, struct board b) {
    return ((a.own ^ b.own) | (a.other ^ b.other)) == 0;
}

/* A board that is not there gives an entry that says nothing. */
static inline struct entry table_find(const struct reversi_table *table, struct board board) {
    struct bucket *bucket = table_bucket(table, board);
    struct entry found = {-SQUARES, SQUARES, PASS, 0};
    bucket_lock(table, bucket);
    for (int i = 0; i < BUCKET_ENTRIES; i++)
        if (same_board(bucket->boards[i], board) && bucket->epoch == table->epoch)
            found = bucket->entries[i];
    bucket_unlock(table, bucket);
    return found;
}

/* Keeps what a search of this draft proved: at least `value` if that beats alpha, else at most. */
void reversi_table_store(const struct reversi_table *table, struct board board, int draft,
                         int alpha, int value, int move);
