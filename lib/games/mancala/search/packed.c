#include "games/mancala/search/packed.h"

#include "base/memory.h"

static uint64_t pack_side(const struct mancala *board, int side) {
    uint64_t word = 0;
    for (int pit = 0; pit < board->pit_count; pit++)
        word |= (uint64_t)board->pits[side][pit] << 8 * pit;
    return word;
}

struct packed packed_of(const struct mancala *board) {
    return (struct packed){pack_side(board, board->side), pack_side(board, !board->side)};
}

/* Pebbles that can be sown without leaving their side are likely to be kept, and give their owner
 * moves to wait with. A pit that spills over is worth only what it would leave behind. */
static int worth_of(int pebbles, int steps_to_store) {
    return pebbles <= steps_to_store
               ? 10 * pebbles + 3 * steps_to_store + 3
               : 8 * steps_to_store - 28 + MAX(0, 5 * (pebbles - 2 * steps_to_store - 4));
}

/* Each entry is found by sowing on an empty board, by the plain rules. */
void sowings_prepare(struct sowings *sowings, const struct mancala *board) {
    const struct packed packed = packed_of(board);
    const int most = packed_total(packed);
    sowings->pit_count = board->pit_count;
    sowings->capture = board->capture;
    for (int pebbles = 1; pebbles <= most; pebbles++) {
        for (int pit = 0; pit < board->pit_count; pit++) {
            struct mancala empty = {.pit_count = board->pit_count};
            empty.pits[0][pit] = pebbles;
            const struct mancala_hole last = mancala_sow(&empty, pit, pebbles);
            const bool again = last.pit == board->pit_count;
            sowings->worth[pebbles][pit] = worth_of(pebbles, board->pit_count - pit);
            sowings->of[pebbles][pit] =
                (struct sowing){pack_side(&empty, 0), pack_side(&empty, 1), empty.stores[0], again,
                                last.side == 0 && !again ? last.pit : -1};
        }
    }
}
