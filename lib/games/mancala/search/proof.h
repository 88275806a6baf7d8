/* Exact answers to one kind of question: can the mover collect `need` of the pebbles that are left?
 * Each answer is a bound on a position's value, and a hash table keeps them. */
#pragma once

#include "games/mancala/search/alphabeta.h"
#include "games/mancala/search/endgame.h"

struct proof {
    struct sowings sowings;
    struct endgame endgame;
    uint64_t rules_key;
    uint64_t questions; /* asked since the endgame table last grew */
    struct bucket *buckets;
    size_t bucket_count;
    bool holds_draw; /* for a player: whether its last move was proven not to lose */
};

/* One block, to be given back with free. NULL if there is no room. */
struct proof *proof_open(size_t table_bytes);

/* Makes ready for a position. What is known of others under the same rules is kept. */
struct effort proof_begin(struct proof *proof, const struct mancala *board,
                          const struct deadline *deadline, uint64_t node_limit);

/* The first of the sequels that collects `need`; NULL if none does, or if the effort is spent. */
const struct sequel *proof_find(struct proof *proof, struct effort *effort,
                                const struct sequel *sequels, int count, int need);
