/* A move that stores nothing keeps the count of pebbles on each side, but brings the mover's nearer
 * their last pit. So if sides are taken in order of that distance, every move leads to a position
 * whose value is already known. */
#include "games/mancala/search/endgame.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { DISTANCES = ENDGAME_PEBBLES_MAX * (MANCALA_PITS_MAX - 1) + 1, BATCH = 64 };

/* The ways to lay some number of pebbles on a side, at one distance. */
struct group {
    uint64_t *sides;
    size_t count, capacity;
};

static void measure_next_layer(struct endgame *endgame, int pit_count) {
    const int next = endgame->pebbles + 1;
    endgame->next_size = UINT64_MAX;
    if (next > ENDGAME_PEBBLES_MAX)
        return;
    uint64_t ways = 1;
    for (int hole = 0; hole < 2 * pit_count; hole++) {
        uint32_t *places = endgame->places[hole / pit_count][hole % pit_count];
        ways += places[next];
        places[next + 1] = ways;
    }
    if (ways <= endgame->room)
        endgame->next_size = ways - endgame->places[1][pit_count - 1][next];
}

void endgame_reset(struct endgame *endgame, int pit_count) {
    memset(endgame->places, 0, sizeof endgame->places);
    for (int hole = 0; hole < 2 * pit_count; hole++)
        endgame->places[hole / pit_count][hole % pit_count][1] = 1;
    endgame->pebbles = 0;
    measure_next_layer(endgame, pit_count);
}

/* Lays `pebbles` more in the pits from `pit` to `last`, in every way. */
static void gather(struct group *groups, uint64_t side, int distance, int pebbles, int pit,
                   int last) {
    if (pit == last) {
        struct group *group = &groups[distance];
        group->sides = reserve(group->sides, &group->capacity, group->count + 1, sizeof side);
        group->sides[group->count++] = side + ((uint64_t)pebbles << 8 * pit);
        return;
    }
    for (int here = 0; here <= pebbles; here++)
        gather(groups, side + ((uint64_t)here << 8 * pit), distance + here * (last - pit),
               pebbles - here, pit + 1, last);
}

/* One side against many. Their entries are sent for together, so that the waits overlap. */
static void fill_batch(struct endgame *endgame, const struct sowings *sowings, uint64_t mine,
                       const uint64_t *theirs, size_t count) {
    const int total = endgame->pebbles + 1;
    uint8_t best[BATCH] = {0}, *places[BATCH];
    for (size_t i = 0; i < count; i++) {
        places[i] = endgame_place(endgame, (struct packed){mine, theirs[i]});
        __builtin_prefetch(places[i]);
    }
    for (int pit = 0; pit < sowings->pit_count; pit++) {
        if (!packed_pit(mine, pit))
            continue;
        struct sequel sequels[BATCH];
        const uint8_t *values[BATCH];
        for (size_t i = 0; i < count; i++) {
            sequels[i] = packed_sequel(sowings, (struct packed){mine, theirs[i]}, pit);
            values[i] = endgame_place(endgame, sequels[i].board);
            __builtin_prefetch(values[i]);
        }
        for (size_t i = 0; i < count; i++)
            best[i] = MAX(best[i], sequel_collects(&sequels[i], total, *values[i]));
    }
    for (size_t i = 0; i < count; i++)
        *places[i] = best[i];
}

static void fill(struct endgame *endgame, const struct sowings *sowings, const struct group *mine,
                 const struct group *theirs) {
    for (size_t i = 0; i < mine->count; i++)
        for (size_t first = 0; first < theirs->count; first += BATCH)
            fill_batch(endgame, sowings, mine->sides[i], theirs->sides + first,
                       MIN(theirs->count - first, BATCH));
}

/* The positions with `few` pebbles on one side and `many` on the other, whoever is to move. */
static void fill_split(struct endgame *endgame, const struct sowings *sowings, int few, int many,
                       const struct deadline *deadline) {
    const int last = sowings->pit_count - 1;
    struct group sparse[DISTANCES] = {0}, crowded[DISTANCES] = {0};
    gather(sparse, 0, 0, few, 0, last);
    gather(crowded, 0, 0, many, 0, last);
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

void endgame_grow(struct endgame *endgame, const struct sowings *sowings,
                  const struct deadline *deadline) {
    const int total = endgame->pebbles + 1;
    for (int few = 1; few <= total / 2; few++)
        fill_split(endgame, sowings, few, total - few, deadline);
    if (deadline_passed(deadline))
        return;
    endgame->pebbles = total;
    measure_next_layer(endgame, sowings->pit_count);
}
