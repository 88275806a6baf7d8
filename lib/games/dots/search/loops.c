/* Loony endgames that still have joints. The opener's best strategy is to free as many loops as
 * possible, since a loop costs the controller 8 boxes and a chain only 4 (Berlekamp and Scott). */
#include <limits.h>

#include "games/dots/search/search.h"

enum { CYCLES_MAX = 24 }; /* more would take too long to pack, so they are all counted */
#define LOOP_KEYS UINT64_C(0x6C6F6F7073) /* separates these table entries from the others */

static bool touches(struct dots_chain chain, int joint) {
    return chain.ends[0] == joint || chain.ends[1] == joint;
}

/* Cuts every chain that runs to the ground. Removes and counts the loops that this frees. */
static int remove_grounded(struct dots_graph *graph) {
    int loops = 0;
    for (int i = 0; i < graph->count; i++) {
        const struct dots_chain chain = graph->chains[i];
        if (chain.ends[0] >= GRAPH_FIRST_JOINT)
            continue;
        loops += chain_is_loop(chain);
        graph_cut(graph, i);
        i = chain_has_joint(chain) ? -1 : i - 1; /* a joint may have merged earlier chains */
    }
    for (int i = 0; i < graph->count; i++)
        graph->chains[i].coins = DOTS_LONG_CHAIN;
    return loops;
}

/* The largest number of cycles that share no joint. Destroys the graph. */
static int max_disjoint_cycles(struct dots_search *search, struct dots_graph *graph) {
    uint16_t regions[GRAPH_ENDS_MAX];
    const int freed = remove_grounded(graph), cycles = graph_regions(graph, INT_MAX, regions);
    if (cycles == 0 || cycles > CYCLES_MAX || !dots_count_nodes(search, 1))
        return freed + cycles;
    const uint64_t key = graph_hash(graph, &search->labels) ^ LOOP_KEYS, nodes = search->nodes;
    const struct dots_entry *found = dots_probe(search, key);
    if (found)
        return freed + found->upper;

    /* At each joint, some chain is in none of the cycles. Taking the lowest joint first makes
     * transpositions more likely. */
    int joint = GRAPH_ENDS_MAX, most = 0;
    for (int i = 0; i < graph->count; i++)
        joint = MIN(joint, graph->chains[i].ends[0]);
    for (int i = 0; i < graph->count; i++)
        if (touches(graph->chains[i], joint)) {
            struct dots_graph rest = graph_push_copy(graph);
            graph_cut(&rest, i);
            const int loops = max_disjoint_cycles(search, &rest);
            most = MAX(most, loops);
        }
    dots_store(search, (struct dots_entry){.key = key, .upper = most}, nodes);
    return freed + most;
}

/* The number of chains is the same however the joints are split. The last chain or loop is taken
 * whole, which saves the controller at least 4. */
int dots_loony_bound(struct dots_search *search, const struct dots_graph *graph) {
    struct dots_graph copy = graph_push_copy(graph);
    const int controlled = graph->coins - 4 * graph_turns_left(graph) + 4;
    const int lead = controlled > 0 ? controlled - 8 * max_disjoint_cycles(search, &copy) : 0;
    return -round_to_parity(graph, MAX(lead, 0));
}
