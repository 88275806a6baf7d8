/* Solves a position by MTD(f) (Plaat and others, 1996): alpha-beta gives a first guess, and
 * null-window searches move it one pebble at a time until the bounds meet. */
#include <stdlib.h>

#include "base/memory.h"
#include "games/mancala/search/search.h"

enum { NODES_BETWEEN_REPORTS = 2000000 };

static struct search_result solve(void *tables, const void *state,
                                  const struct search_options *options) {
    const struct mancala *board = state;
    const struct mancala_packed packed = packed_from_board(board);
    const int total = packed_total(packed), lead = game_lead(&mancala_game, board, board->side + 1);
    struct mancala_search search = mancala_search_begin(tables, board, &options->deadline);
    search.threads = MAX(options->threads, 1);
    if (options->depth)
        search.node_limit = UINT64_MAX;
    struct mancala_successor moves[MANCALA_PITS_MAX];
    const int count = packed_successors(search.sowings, packed, moves);
    mancala_deepen(&search, moves, count, options->depth ? options->depth : MANCALA_DEPTH_MAX);

    /* The bounds and the guess count the pebbles that the mover collects from the pits. */
    int lower = 0, upper = total;
    int guess = (moves[0].eval + MANCALA_EVAL_SCALE * (total + 1)) / (2 * MANCALA_EVAL_SCALE);
    guess = MIN(MAX(0, guess), total);
    struct search_result result = {
        .value = lead + 2 * guess - total, .move = moves[0].pit + 1, .proven = !search.hit_horizon};
    for (uint64_t stride = NODES_BETWEEN_REPORTS; !result.proven && !options->depth;) {
        const int target = MAX(guess, lower + 1);
        search.stopped = false;
        search.node_limit = options->progress ? search.nodes + stride : UINT64_MAX;
        const struct mancala_successor *found =
            mancala_prove(tables, &search, moves, count, target);
        if (search.stopped && (!options->progress || deadline_passed(&options->deadline)))
            break;
        if (search.stopped) { /* only to report: the table makes the restart cheap */
            options->progress(&result, search.nodes);
            stride += stride / 4;
            continue;
        }
        if (found) {
            guess = lower = target;
            result.move = found->pit + 1;
        } else {
            guess = upper = target - 1;
        }
        result.value = lead + 2 * guess - total;
        result.proven = lower == upper;
        stride = NODES_BETWEEN_REPORTS;
    }
    return result;
}

static int mover(const void *state) {
    return ((const struct mancala *)state)->side + 1;
}

const struct solver mancala_solver = {.table_megabytes = 512,
                                      .open = mancala_tables_new,
                                      .close = free,
                                      .solve = solve,
                                      .mover = mover};
