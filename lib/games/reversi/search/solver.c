#include <stdlib.h>

#include "games/reversi/search/root.h"
#include "games/reversi/state.h"

static void *open_table(size_t bytes) {
    return reversi_table_open(bytes);
}

static struct search_result solve(void *table, const void *state,
                                  const struct search_options *search) {
    const struct reversi *position = state;
    return reversi_think(table, position->board, search, &(struct effort){0}).verdict;
}

static int mover(const void *state) {
    return ((const struct reversi *)state)->mover;
}

static int final_lead(const void *state, int player) {
    const struct reversi *position = state;
    const int lead = board_final_lead(position->board);
    return player == position->mover ? lead : -lead;
}

static uint64_t perft(const void *state, int depth) {
    const struct reversi *position = state;
    return reversi_fastest_engine()->perft(position->board, depth);
}

const struct solver reversi_solver = {
    .table_megabytes = 64,
    .open = open_table,
    .close = free,
    .solve = solve,
    .final_lead = final_lead,
    .mover = mover,
    .perft = perft,
    .transcript = reversi_transcript,
};
