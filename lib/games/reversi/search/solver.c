/* The hooks of reversi_solver. */
#include <stdlib.h>

#include "games/reversi/reversi.h"
#include "games/reversi/search/search.h"

static struct search_result solve(void *table, const void *state,
                                  const struct search_options *options) {
    const struct reversi *position = state;
    return reversi_search(table, position->board, options, &(struct reversi_limits){0}).best;
}

static int mover(const void *state) {
    return ((const struct reversi *)state)->mover;
}

static int final_lead(const void *state, int player) {
    const struct reversi *position = state;
    const int lead = bitboard_final_lead(position->board);
    return player == position->mover ? lead : -lead;
}

static uint64_t perft(const void *state, int depth) {
    const struct reversi *position = state;
    return reversi_fastest_kernel()->perft(position->board, depth);
}

const struct solver reversi_solver = {
    .table_megabytes = 64,
    .open = reversi_table_new,
    .close = free,
    .solve = solve,
    .final_lead = final_lead,
    .mover = mover,
    .perft = perft,
    .transcript = reversi_transcript,
};
