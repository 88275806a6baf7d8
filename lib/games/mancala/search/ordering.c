#include "games/mancala/search/ordering.h"

#include "base/memory.h"

/* A pit's score depends on whether its pebbles stop short of the store, end in it, or overflow. */
struct pit_weights {
    int per_pebble, per_step, short_of_store, ends_in_store;
    int overflow_per_step, overflow, overflow_per_pebble, per_lapping_pebble;
};

/* Fitted by SPSA (Spall, 1992) to minimise the nodes in proofs of random positions. */
static const struct pit_weights weights[2] = {
    {.per_pebble = 3,
     .per_step = 7,
     .short_of_store = 6,
     .ends_in_store = 15,
     .overflow_per_step = 7,
     .overflow = -38,
     .overflow_per_pebble = 3,
     .per_lapping_pebble = 6},
    {.per_pebble = 0,
     .per_step = 8,
     .short_of_store = 9,
     .ends_in_store = 54,
     .overflow_per_step = 8,
     .overflow = -58,
     .overflow_per_pebble = 2,
     .per_lapping_pebble = 8},
};

static int pit_score(const struct pit_weights *weight, int pebbles, int steps_to_store) {
    if (pebbles == 0)
        return 0;
    if (pebbles <= steps_to_store)
        return weight->per_pebble * pebbles + weight->per_step * steps_to_store +
               (pebbles < steps_to_store ? weight->short_of_store : weight->ends_in_store);
    return weight->overflow + weight->overflow_per_step * steps_to_store +
           weight->overflow_per_pebble * (pebbles - steps_to_store) +
           weight->per_lapping_pebble * MAX(0, pebbles - 2 * steps_to_store - 4);
}

void ordering_init(struct mancala_ordering *ordering, int pit_count) {
    for (int side = 0; side < 2; side++)
        for (int pit = 0; pit < MANCALA_PITS_MAX; pit += 2)
            for (int counts = 0; counts < 16 * 16; counts++)
                ordering->pairs[side][pit / 2][counts] =
                    pit_score(&weights[side], counts % 16, pit_count - pit) +
                    pit_score(&weights[side], counts / 16, pit_count - pit - 1);
}
