/* Nimstring (Berlekamp, Conway and Guy) is the fight for control without the score: whoever must
 * first make a loony move loses. Each region has a Sprague-Grundy value, like a heap in Nim, and
 * values add by exclusive or. The player to move can win control unless the sum is 0.
 *
 * Nobody cuts a long chain in nimstring, so it can be treated as running to the ground. That splits
 * a graph into far more regions than the drawn lines split the board into. */
#include "games/dots/search/search.h"

/* Separates these table entries from the others. */
#define NIMSTRING_KEYS UINT64_C(0x6E696D737472696E)

/* A region is named by the number of one of its joints. */
struct regions {
    uint16_t of[GRAPH_ENDS_MAX];    /* by joint */
    uint16_t moves[GRAPH_ENDS_MAX]; /* by region */
    uint16_t names[GRAPH_ENDS_MAX]; /* of the regions with several moves, the largest last */
    int count;
    int spare_moves; /* regions with one move, such as short chains: each has the value 1 */
};

static void find_regions(const struct dots_graph *graph, struct regions *regions) {
    const struct dots_chain *const end = graph->chains + graph->count;
    uint16_t *names = regions->names, *moves = regions->moves;
    graph_regions(graph, DOTS_LONG_CHAIN, regions->of);
    regions->count = regions->spare_moves = 0;
    for (const struct dots_chain *at = graph->chains; at < end; at++)
        moves[regions->of[at->ends[1]]] = 0;
    for (const struct dots_chain *at = graph->chains; at < end; at++) {
        const int name = regions->of[at->ends[1]];
        if (chain_is_loony(*at))
            continue;
        if (name == GRAPH_GROUND || ++moves[name] == 1) {
            regions->spare_moves++;
        } else if (moves[name] == 2) {
            regions->spare_moves--;
            names[regions->count++] = name;
        }
    }
    for (int i = 0, last = regions->count - 1; i < last; i++)
        if (moves[names[i]] > moves[names[last]]) {
            const int larger = names[i];
            names[i] = names[last];
            names[last] = larger;
        }
}

/* Pushes one region onto the stack, as a graph of its own. */
static struct dots_graph extract_region(const struct dots_graph *graph,
                                        const struct regions *regions, int index) {
    struct dots_graph region = {.chains = graph->chains + graph->count};
    for (const struct dots_chain *at = graph->chains; at < region.chains; at++)
        for (int side = !chain_is_loony(*at); side < 2; side++)
            if (regions->of[at->ends[side]] == regions->names[index])
                region.chains[region.count++] =
                    chain_is_loony(*at)
                        ? chain_between(GRAPH_GROUND, at->ends[side], DOTS_LONG_CHAIN, 0)
                        : *at;
    return region;
}

static bool has_value(struct dots_search *search, const struct dots_graph *graph, int value);

bool nimstring_cut_leaves(struct dots_search *search, const struct dots_graph *graph, int index,
                          int value) {
    if (chain_is_loony(graph->chains[index]))
        return false;
    struct dots_graph rest = graph_push_copy(graph);
    graph_cut(&rest, index);
    return has_value(search, &rest, value);
}

/* A region's value is the mex: the least value that no move leaves. The search stops once the
 * value is known to exceed `most`, which saves most of the work (Lemoine and Viennot). */
static int region_value(struct dots_search *search, const struct dots_graph *region, int most) {
    dots_count_nodes(search, 1 + region->count / 16);
    const uint64_t key = graph_hash(region, &search->labels) ^ NIMSTRING_KEYS;
    const uint64_t nodes = search->nodes;
    const struct dots_entry *found = dots_probe(search, key);
    struct dots_entry entry = found ? *found : (struct dots_entry){.key = key};
    while (!entry.exact && entry.nim_value <= most && !search->stopped) {
        int i = 0;
        while (i < region->count && !search->stopped &&
               !nimstring_cut_leaves(search, region, i, entry.nim_value))
            i++;
        entry.exact = i == region->count;
        entry.nim_value += !entry.exact;
        dots_store(search, entry, nodes);
    }
    return entry.nim_value;
}

static bool has_value(struct dots_search *search, const struct dots_graph *graph, int value) {
    struct regions regions;
    find_regions(graph, &regions);
    value ^= regions.spare_moves % 2;
    for (int i = 0; i < regions.count && !search->stopped; i++) {
        const struct dots_graph region = extract_region(graph, &regions, i);
        value ^= region_value(search, &region, i + 1 < regions.count ? NIMSTRING_MOVES_MAX : value);
    }
    return value == 0;
}

bool nimstring_solve(struct dots_search *search, const struct dots_graph *graph, int moves_max,
                     struct nimstring_values *out) {
    struct regions regions;
    find_regions(graph, &regions);
    if (regions.count &&
        regions.moves[regions.names[regions.count - 1]] > MIN(moves_max, NIMSTRING_MOVES_MAX))
        return false;
    out->count = regions.count + regions.spare_moves;
    out->sum = 0;
    for (int i = 0; i < out->count; i++) {
        out->values[i] = 1;
        if (i < regions.count) {
            const struct dots_graph region = extract_region(graph, &regions, i);
            out->values[i] = region_value(search, &region, NIMSTRING_MOVES_MAX);
        }
        out->sum ^= out->values[i];
    }
    return !search->stopped;
}
