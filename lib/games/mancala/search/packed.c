#include "games/mancala/search/packed.h"

#include "base/memory.h"

static uint64_t pack_side(const struct mancala *board, int side) {
    uint64_t word = 0;
    for (int pit = 0; pit < board->pit_count; pit++)
        word |= (uint64_t)board->pits[side][pit] << 8 * pit;
    return word;
}

struct mancala_packed packed_from_board(const struct mancala *board) {
    return (struct mancala_packed){.own = pack_side(board, board->side),
                                   .other = pack_side(board, !board->side)};
}

/* Pebbles that can be sown without leaving their side are likely to be kept, and give their owner
 * waiting moves. A pit that overflows is worth only what it would leave behind. */
static int pit_eval(int pebbles, int steps_to_store) {
    if (pebbles <= steps_to_store)
        return 10 * pebbles + 3 * steps_to_store + 3;
    return 8 * steps_to_store - 28 + MAX(0, 5 * (pebbles - 2 * steps_to_store - 4));
}

/* Each entry is found by sowing on an empty board, with the code of rules.c. */
void packed_init_sowings(struct mancala_sowings *sowings, const struct mancala *board) {
    const int total = packed_total(packed_from_board(board));
    sowings->pit_count = board->pit_count;
    sowings->capture = board->capture;
    for (int pebbles = 1; pebbles <= total; pebbles++) {
        for (int pit = 0; pit < board->pit_count; pit++) {
            struct mancala empty = {.pit_count = board->pit_count};
            empty.pits[0][pit] = pebbles;
            const struct mancala_hole last = mancala_sow(&empty, pit, pebbles);
            const bool extra_turn = last.pit == board->pit_count;
            sowings->pit_eval[pebbles][pit] = pit_eval(pebbles, board->pit_count - pit);
            sowings->of[pebbles][pit] =
                (struct mancala_sowing){.own = pack_side(&empty, 0),
                                        .other = pack_side(&empty, 1),
                                        .stored = empty.stores[0],
                                        .extra_turn = extra_turn,
                                        .last = last.side == 0 && !extra_turn ? last.pit : -1};
        }
    }
}
