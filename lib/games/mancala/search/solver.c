/* The value of a position: a guess first, then proofs that step from it to the truth. */
#include <stdlib.h>

#include "base/machine.h"
#include "base/memory.h"
#include "games/mancala/engine.h"
#include "games/mancala/search/proof.h"

enum { TABLE_MEGABYTES = 256, NODES_BETWEEN_REPORTS = 2000000 };

static void *open_tables(size_t table_bytes) {
    return proof_open(table_bytes);
}

/* Goes on after each report. The table holds what was learnt, so little is done again. */
static const struct sequel *find_with_reports(struct proof *proof, struct effort *effort,
                                              const struct sequel *sequels, int count, int need,
                                              const struct search_options *search,
                                              struct search_result so_far) {
    for (uint64_t stride = NODES_BETWEEN_REPORTS;; stride += stride / 4) {
        effort->stopped = false;
        effort->node_limit = search->progress ? effort->nodes + stride : UINT64_MAX;
        const struct sequel *enough = proof_find(proof, effort, sequels, count, need);
        if (!effort->stopped || !search->progress || deadline_passed(&search->deadline))
            return enough;
        search->progress(&so_far, effort->nodes);
    }
}

static struct search_result solve(void *proof, const void *state,
                                  const struct search_options *search) {
    const struct mancala *board = state;
    const struct packed packed = packed_of(board);
    const int total = packed_total(packed);
    const int ahead = board->stores[board->side] - board->stores[!board->side];
    struct effort effort = proof_begin(proof, board, &search->deadline,
                                       search->depth ? UINT64_MAX : outlook_nodes_for(total));
    struct sequel sequels[MANCALA_PITS_MAX];
    const int count = packed_sequels(effort.sowings, packed, sequels);
    outlook_deepen(&effort, sequels, count, search->depth ? search->depth : OUTLOOK_DEPTH_MAX);

    /* The mover collects from `least` to `most` of the pebbles left, and probably `likely`. */
    int least = 0, most = total;
    int likely = MIN(MAX(0, (sequels[0].promise + SHARES * (total + 1)) / (2 * SHARES)), total);
    struct search_result verdict = {ahead + 2 * likely - total, sequels[0].pit + 1,
                                    !effort.guessed};
    while (!verdict.proven && !search->depth) {
        const int need = MAX(likely, least + 1);
        const struct sequel *enough =
            find_with_reports(proof, &effort, sequels, count, need, search, verdict);
        if (effort.stopped)
            break;
        if (enough) {
            likely = least = need;
            verdict.move = enough->pit + 1;
        } else {
            likely = most = need - 1;
        }
        verdict.value = ahead + 2 * likely - total;
        verdict.proven = least == most;
    }
    return verdict;
}

static int mover(const void *state) {
    return ((const struct mancala *)state)->side + 1;
}

const struct solver mancala_solver = {TABLE_MEGABYTES, open_tables, free, solve, .mover = mover};
