#include "games/mancala/search/proof.h"

#include "base/machine.h"
#include "base/memory.h"

enum { WAYS = 5, CACHE_LINE = 64, NO_PIT = MANCALA_PITS_MAX };

/* The endgame table gets this share of the memory. It grows in step with the search, by so many
 * positions for each question, so that an easy proof does not wait for it. */
enum { ENDGAME_ROOM_SHARE = 8, ENDGAME_PER_QUESTION = 12 };

/* What makes a move likely to be proven cheaply, in SHARES. */
enum { KNOWN_MOVE_BONUS = 128, FREE_MOVE_BONUS = 96, REPLY_COST = 16, PIT_BONUS = 24 };

struct knowledge {
    uint8_t least, most; /* that the mover collects */
    uint8_t pit;         /* that collects `least` */
    uint8_t work;        /* the logarithm of what it cost to learn */
};

struct bucket {
    _Alignas(CACHE_LINE) uint64_t keys[WAYS];
    struct knowledge known[WAYS];
};

struct proof *proof_open(size_t table_bytes) {
    struct proof *proof = machine_allocate_table(sizeof *proof + CACHE_LINE + table_bytes);
    if (proof) {
        const size_t room = MIN(table_bytes / ENDGAME_ROOM_SHARE, 1 << 30);
        char *table = (char *)(proof + 1) + room;
        proof->endgame = (struct endgame){(uint8_t *)(proof + 1), room};
        proof->buckets = (struct bucket *)(table + -(uintptr_t)table % CACHE_LINE);
        proof->bucket_count = MIN((table_bytes - room) / sizeof(struct bucket), UINT32_MAX);
    }
    return proof;
}

struct effort proof_begin(struct proof *proof, const struct mancala *board,
                          const struct deadline *deadline, uint64_t node_limit) {
    sowings_prepare(&proof->sowings, board);
    const uint64_t rules_key = mix64(2 * board->pit_count + board->capture);
    if (rules_key != proof->rules_key) {
        endgame_reset(&proof->endgame, board->pit_count);
        proof->questions = 0;
    }
    proof->rules_key = rules_key;
    return (struct effort){&proof->sowings, deadline, .node_limit = node_limit};
}

/* While no pit holds 16, the two sides interleave in one word, and no two positions share a key. */
static uint64_t key_of(const struct proof *proof, struct packed board) {
    const bool interleaves = !((board.mine | board.theirs) & 0xF0F0F0F0F0F0F0F0);
    return mix64((board.mine + (interleaves ? board.theirs << 4 : mix64(board.theirs))) ^
                 proof->rules_key);
}

static struct bucket *bucket_of(const struct proof *proof, uint64_t key) {
    return &proof->buckets[(key >> 32) * proof->bucket_count >> 32];
}

static struct knowledge *recall(const struct proof *proof, uint64_t key) {
    struct bucket *bucket = bucket_of(proof, key);
    for (int way = 0; way < WAYS; way++)
        if (bucket->keys[way] == key)
            return &bucket->known[way];
    return NULL;
}

/* A new position takes the place of the one that was cheapest to learn. */
static struct knowledge *remember(const struct proof *proof, uint64_t key, int total) {
    struct bucket *bucket = bucket_of(proof, key);
    struct knowledge *known = recall(proof, key);
    if (known)
        return known;
    int cheapest = 0;
    for (int way = 1; way < WAYS; way++)
        if (bucket->known[way].work < bucket->known[cheapest].work)
            cheapest = way;
    bucket->keys[cheapest] = key;
    bucket->known[cheapest] = (struct knowledge){0, total, NO_PIT, 0};
    return &bucket->known[cheapest];
}

static bool collects(struct proof *proof, struct effort *effort, struct packed board, int total,
                     int need);

/* The mover gets `need` just when the other player cannot get all but `need - 1`. */
static bool follow(struct proof *proof, struct effort *effort, const struct sequel *sequel,
                   int need) {
    const int left = packed_total(sequel->board);
    need -= sequel->gain;
    if (need <= 0 || need > left)
        return need <= 0;
    return sequel->again ? collects(proof, effort, sequel->board, left, need)
                         : !collects(proof, effort, sequel->board, left, left - need + 1);
}

static void rate(const struct proof *proof, struct sequel *sequel) {
    sequel_guess(&proof->sowings, sequel);
    sequel->promise +=
        PIT_BONUS * sequel->pit +
        (sequel->again ? FREE_MOVE_BONUS : -REPLY_COST * packed_moves(sequel->board.mine));
}

/* Settles what the tables can: returns a pit that is known to do, else drops those known not to.
 * All their entries are sent for first, so that the waits for memory overlap. */
static int sift(const struct proof *proof, struct sequel *sequels, int *count, int total,
                int need) {
    const uint8_t *exact[MANCALA_PITS_MAX];
    uint64_t keys[MANCALA_PITS_MAX];
    int kept = 0;
    for (int i = 0; i < *count; i++) {
        keys[i] = key_of(proof, sequels[i].board);
        exact[i] = packed_total(sequels[i].board) <= proof->endgame.pebbles
                       ? endgame_place(&proof->endgame, sequels[i].board)
                       : NULL;
        __builtin_prefetch(exact[i] ? (const void *)exact[i] : bucket_of(proof, keys[i]));
    }
    for (int i = 0; i < *count; i++)
        rate(proof, &sequels[i]);
    for (int i = 0; i < *count; i++) {
        const struct sequel *sequel = &sequels[i];
        const struct knowledge *known = NULL;
        int least = 0, most = total;
        if (exact[i]) {
            least = most = sequel_collects(sequel, total, *exact[i]);
        } else if ((known = recall(proof, keys[i]))) {
            least = sequel_collects(sequel, total, sequel->again ? known->least : known->most);
            most = sequel_collects(sequel, total, sequel->again ? known->most : known->least);
        }
        if (least >= need)
            return sequel->pit;
        if (most >= need)
            sequels[kept++] = *sequel;
    }
    *count = kept;
    return NO_PIT;
}

static bool collects(struct proof *proof, struct effort *effort, struct packed board, int total,
                     int need) {
    struct sequel sequels[MANCALA_PITS_MAX];
    int count = packed_sequels(&proof->sowings, board, sequels);
    const uint64_t nodes_before = effort->nodes;
    if (effort_spent(effort))
        return false;
    if (++proof->questions * ENDGAME_PER_QUESTION > proof->endgame.next_size &&
        total > proof->endgame.pebbles) {
        endgame_grow(&proof->endgame, &proof->sowings, effort->deadline);
        proof->questions = 0;
    }
    for (int i = 0; i < count; i++)
        if (sequels[i].gain >= need)
            return true;

    const uint64_t key = key_of(proof, board);
    int pit = sift(proof, sequels, &count, total, need);
    if (pit == NO_PIT) {
        const struct knowledge *known = recall(proof, key);
        for (int i = 0; known && i < count; i++)
            sequels[i].promise += sequels[i].pit == known->pit ? KNOWN_MOVE_BONUS : 0;
        sequels_sort(sequels, count);
        const struct sequel *enough = proof_find(proof, effort, sequels, count, need);
        pit = enough ? enough->pit : NO_PIT;
    }
    if (effort->stopped)
        return false;

    struct knowledge *known = remember(proof, key, total);
    known->work = MAX(known->work, 64 - __builtin_clzll(effort->nodes - nodes_before));
    if (pit == NO_PIT) {
        known->most = MIN(known->most, need - 1);
    } else if (need > known->least) {
        known->least = need;
        known->pit = pit;
    }
    return pit != NO_PIT;
}

const struct sequel *proof_find(struct proof *proof, struct effort *effort,
                                const struct sequel *sequels, int count, int need) {
    for (int i = 0; i < count && !effort->stopped; i++)
        if (follow(proof, effort, &sequels[i], need) && !effort->stopped)
            return &sequels[i];
    return NULL;
}
