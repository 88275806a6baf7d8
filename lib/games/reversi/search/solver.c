/* The hooks of reversi_solver. */
#include <stdlib.h>

#include "games/reversi/reversi.h"
#include "games/reversi/search/small.h"

static struct search_result solve(void *table, const void *state,
                                  const struct search_options *options) {
    const struct reversi *position = state;
    const struct reversi_limits none = {0};
    if (position->side < REVERSI_SIDE)
        return reversi_search_small(table, position->side, position->board, options, &none).best;
    return reversi_search(table, position->board, options, &none).best;
}

static int mover(const void *state) {
    return ((const struct reversi *)state)->mover;
}

static int final_lead(const void *state, int player) {
    const struct reversi *position = state;
    const int lead = sized_final_lead(position->side, position->board);
    return player == position->mover ? lead : -lead;
}

static uint64_t perft(const void *state, int depth) {
    const struct reversi *position = state;
    if (position->side < REVERSI_SIDE)
        return search_perft(&reversi_game, state, depth);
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
