/* A move that stores nothing keeps the number of pebbles on each side, but brings the mover's
 * pebbles nearer to the last pit. So if sides are taken in order of their total distance from that
 * pit, every move leads to a position whose value is already known. */
#include "games/mancala/search/search.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { DISTANCES = ENDGAME_PEBBLES_MAX * (MANCALA_PITS_MAX - 1) + 1, BATCH = 64 };

/* The arrangements of some number of pebbles on one side that have the same distance. */
struct group {
    uint64_t *sides;
    size_t count, capacity;
};

static void measure_next_layer(struct mancala_endgame *endgame, int pit_count) {
    const int next = endgame->pebbles + 1;
    endgame->next_size = UINT64_MAX;
    if (next > ENDGAME_PEBBLES_MAX)
        return;
    uint64_t arrangements = 1;
    for (int hole = 0; hole < 2 * pit_count; hole++) {
        uint32_t *binomials = endgame->binomials[hole / pit_count][hole % pit_count];
        arrangements += binomials[next];
        binomials[next + 1] = arrangements;
    }
    if (arrangements <= endgame->capacity)
        endgame->next_size = arrangements - endgame->binomials[1][pit_count - 1][next];
}

void endgame_reset(struct mancala_endgame *endgame, int pit_count) {
    memset(endgame->binomials, 0, sizeof endgame->binomials);
    for (int hole = 0; hole < 2 * pit_count; hole++)
        endgame->binomials[hole / pit_count][hole % pit_count][1] = 1;
    endgame->pebbles = 0;
    measure_next_layer(endgame, pit_count);
}

/* Distributes `pebbles` more over the pits from `pit` to `last`, in every way. */
static void enumerate_sides(struct group *groups, uint64_t side, int distance, int pebbles, int pit,
                            int last) {
    if (pit == last) {
        struct group *group = &groups[distance];
        group->sides = reserve(group->sides, &group->capacity, group->count + 1, sizeof side);
        group->sides[group->count++] = side + ((uint64_t)pebbles << 8 * pit);
        return;
    }
    for (int here = 0; here <= pebbles; here++)
        enumerate_sides(groups, side + ((uint64_t)here << 8 * pit), distance + here * (last - pit),
                        pebbles - here, pit + 1, last);
}

/* One mover's side against many. Entries are prefetched together, so that cache misses overlap. */
static void fill_batch(struct mancala_endgame *endgame, const struct mancala_sowings *sowings,
                       uint64_t own, const uint64_t *other, size_t count) {
    const int total = endgame->pebbles + 1;
    uint8_t best[BATCH] = {0}, *entries[BATCH];
    for (size_t i = 0; i < count; i++) {
        entries[i] = endgame_entry(endgame, (struct mancala_packed){.own = own, .other = other[i]});
        __builtin_prefetch(entries[i]);
    }
    for (int pit = 0; pit < sowings->pit_count; pit++) {
        if (!packed_pit(own, pit))
            continue;
        struct mancala_successor moves[BATCH];
        const uint8_t *values[BATCH];
        for (size_t i = 0; i < count; i++) {
            moves[i] = packed_successor(
                sowings, (struct mancala_packed){.own = own, .other = other[i]}, pit);
            values[i] = endgame_entry(endgame, moves[i].board);
            __builtin_prefetch(values[i]);
        }
        for (size_t i = 0; i < count; i++)
            best[i] = MAX(best[i], successor_collects(&moves[i], total, *values[i]));
    }
    for (size_t i = 0; i < count; i++)
        *entries[i] = best[i];
}

static void fill(struct mancala_endgame *endgame, const struct mancala_sowings *sowings,
                 const struct group *own, const struct group *other) {
    for (size_t i = 0; i < own->count; i++)
        for (size_t first = 0; first < other->count; first += BATCH)
            fill_batch(endgame, sowings, own->sides[i], other->sides + first,
                       MIN(other->count - first, BATCH));
}

/* Fills in the positions with `few` pebbles on one side and `many` on the other, whoever is to
 * move. */
static void fill_split(struct mancala_endgame *endgame, const struct mancala_sowings *sowings,
                       int few, int many, const struct deadline *deadline) {
    const int last = sowings->pit_count - 1;
    struct group sparse[DISTANCES] = {0}, crowded[DISTANCES] = {0};
    enumerate_sides(sparse, 0, 0, few, 0, last);
    enumerate_sides(crowded, 0, 0, many, 0, last);
    for (int far = 0; far <= many * last && !deadline_passed(deadline); far++) {
        for (int near = 0; near <= (few < many ? few * last : far); near++) {
            fill(endgame, sowings, &sparse[near], &crowded[far]);
            fill(endgame, sowings, &crowded[far], &sparse[near]);
        }
    }
    for (int distance = 0; distance < DISTANCES; distance++) {
        free(sparse[distance].sides);
        free(crowded[distance].sides);
    }
}

void endgame_grow(struct mancala_endgame *endgame, const struct mancala_sowings *sowings,
                  const struct deadline *deadline) {
    const int total = endgame->pebbles + 1;
    for (int few = 1; few <= total / 2; few++)
        fill_split(endgame, sowings, few, total - few, deadline);
    if (deadline_passed(deadline))
        return;
    endgame->pebbles = total;
    measure_next_layer(endgame, sowings->pit_count);
}
