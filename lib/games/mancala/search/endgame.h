/* The endgame database: the exact value of every position with few pebbles, one byte each, built
 * up one pebble at a time. A perfect hash indexes it, so it has no keys and no replacement.
 *
 * The positions with a given number of pebbles on each side form a matrix. The rank of the mover's
 * side is the row, and the rank of the other side is the column. */
#pragma once

#include "games/mancala/search/packed.h"

enum { ENDGAME_PEBBLES_MAX = 40 };

struct mancala_endgame {
    uint8_t *values; /* pebbles that the mover collects; values[0] is the empty board */
    uint32_t capacity, size;
    int pebbles;        /* it holds every position with at most this many pebbles */
    uint64_t next_size; /* how many positions have one more; UINT64_MAX if they do not fit */
    /* [pit][n]: in how many ways the pits up to this one can hold fewer than n pebbles. The last
     * pit, and those that the board lacks, have 0. */
    uint32_t binomials[MANCALA_PITS_MAX - 1][ENDGAME_PEBBLES_MAX + 1];
    uint32_t side_counts[ENDGAME_PEBBLES_MAX + 1]; /* the arrangements of n pebbles on a side */
    uint32_t matrices[ENDGAME_PEBBLES_MAX + 1][ENDGAME_PEBBLES_MAX + 1]; /* where each starts */
};

/* Drops every position but the empty board. */
void endgame_reset(struct mancala_endgame *endgame, int pit_count);

/* Adds the positions with one more pebble, unless the deadline passes first. If memory runs out,
 * the database stops growing. */
void endgame_grow(struct mancala_endgame *endgame, const struct mancala_sowings *sowings,
                  const struct deadline *deadline, int threads);

/* Ranks the prefix sums of the pits, which never decrease, by the combinatorial number system. */
static inline uint32_t endgame_rank(const struct mancala_endgame *endgame, uint64_t side) {
    const uint64_t sums = packed_prefix_sums(side);
    uint32_t rank = 0;
#pragma GCC unroll 7
    for (int pit = 0; pit < MANCALA_PITS_MAX - 1; pit++)
        rank += endgame->binomials[pit][packed_pit(sums, pit)];
    return rank;
}

/* Where the mover's row starts, in the matrix for that many pebbles on the other side. */
static inline uint32_t endgame_row(const struct mancala_endgame *endgame, uint64_t own,
                                   int other_pebbles) {
    return endgame->matrices[packed_sum(own)][other_pebbles] +
           endgame_rank(endgame, own) * endgame->side_counts[other_pebbles];
}

static inline uint8_t *endgame_entry(const struct mancala_endgame *endgame,
                                     struct mancala_packed board) {
    return endgame->values + endgame_row(endgame, board.own, packed_sum(board.other)) +
           endgame_rank(endgame, board.other);
}
