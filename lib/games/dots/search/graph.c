#include "games/dots/search/graph.h"

#include <string.h>

enum { COLOURING_ROUNDS = 2 };

static struct dots_chain remove_strand(struct dots_graph *graph, int index) {
    const struct dots_chain chain = graph->chains[index];
    graph->chains[index] = graph->chains[--graph->count];
    return chain;
}

static int far_end(struct dots_chain chain, int end) {
    return chain.ends[0] + chain.ends[1] - end;
}

/* Updates a joint that has lost a string or two. With two left it merges into a chain. With one
 * left it is captured, along with that chain. Returns the number of coins captured. */
static int simplify_joint(struct dots_graph *graph, int joint) {
    int held[5], count = 0;
    if (joint < GRAPH_FIRST_JOINT)
        return 0;
    /* Branchless: each slot is overwritten until a chain that ends at the joint claims it. */
    for (int i = 0; i < graph->count; i++) {
        held[count] = i;
        count += graph->chains[i].ends[0] == joint;
        held[count] = i;
        count += graph->chains[i].ends[1] == joint;
    }
    if (count == 1) {
        const struct dots_chain stem = remove_strand(graph, held[0]);
        return 1 + stem.coins + simplify_joint(graph, far_end(stem, joint));
    }
    if (count == 2) {
        struct dots_chain *first = &graph->chains[held[0]];
        if (held[0] == held[1]) {
            *first = chain_between(GRAPH_NO_END, GRAPH_NO_END, first->coins + 1, first->line);
        } else {
            const struct dots_chain second = remove_strand(graph, held[1]);
            *first = chain_between(far_end(*first, joint), far_end(second, joint),
                                   first->coins + 1 + second.coins, first->line);
        }
    }
    return 0;
}

struct dots_offer graph_cut(struct dots_graph *graph, int index) {
    const struct dots_chain cut = remove_strand(graph, index);
    int coins = cut.coins + simplify_joint(graph, cut.ends[0]);
    if (cut.ends[1] != cut.ends[0])
        coins += simplify_joint(graph, cut.ends[1]);
    graph->coins -= coins;
    return offer_of(coins, chain_is_loop(cut));
}

struct dots_graph graph_push_copy(const struct dots_graph *graph) {
    struct dots_chain *stack = graph->chains + graph->count;
    memcpy(stack, graph->chains, graph->count * sizeof *stack);
    return (struct dots_graph){.chains = stack, .count = graph->count, .coins = graph->coins};
}

void graph_count_strings(const struct dots_graph *graph, uint8_t strings[static GRAPH_ENDS_MAX]) {
    memset(strings, 0, GRAPH_ENDS_MAX);
    for (int i = 0; i < graph->count; i++)
        for (int side = 0; side < 2; side++)
            strings[graph->chains[i].ends[side]]++;
    strings[GRAPH_GROUND] = strings[GRAPH_NO_END] = 0;
}

int graph_turns_left(const struct dots_graph *graph) {
    int strings = 0;
    for (int i = 0; i < graph->count; i++)
        strings += graph->chains[i].coins + !chain_is_loop(graph->chains[i]);
    return strings - graph->coins;
}

static uint32_t blend(uint32_t colour, uint32_t coins) {
    const uint32_t product = (colour + coins * 0x632BE5AB) * 0x9E3779B1;
    return product ^ product >> 15;
}

/* Colour refinement (Weisfeiler and Leman, 1968): each round recolours a joint by its chains and
 * the colours at their far ends, so that a colour describes the joint's surroundings. */
static uint32_t *refine_colours(const struct dots_graph *graph, const uint16_t *joints,
                                int joint_count, struct graph_labels *labels) {
    uint32_t *old = labels->colours[0], *new = labels->colours[1];
    for (int i = 0; i < joint_count; i++)
        old[joints[i]] = 1;
    for (int round = 0; round < COLOURING_ROUNDS; round++) {
        old[GRAPH_GROUND] = 2;
        for (int i = 0; i < joint_count; i++)
            new[joints[i]] = old[joints[i]];
        for (const struct dots_chain *at = graph->chains; at < graph->chains + graph->count; at++) {
            new[at->ends[0]] += blend(old[at->ends[1]], at->coins);
            new[at->ends[1]] += blend(old[at->ends[0]], at->coins);
        }
        uint32_t *const spare = old;
        old = new;
        new = spare;
    }
    return old;
}

static int list_joints(const struct dots_graph *graph, uint16_t *joints, bool *listed) {
    int count = 0;
    listed[GRAPH_GROUND] = listed[GRAPH_NO_END] = true;
    for (int i = 0; i < graph->count; i++)
        for (int side = 0; side < 2; side++) {
            const int end = joints[count] = graph->chains[i].ends[side];
            count += !listed[end];
            listed[end] = true;
        }
    for (int i = 0; i < count; i++)
        listed[joints[i]] = false;
    return count;
}

/* Colours alone could give two different graphs the same hash. So each joint gets a unique label,
 * chosen by its colour: the labelled chains then determine the whole graph. */
uint64_t graph_hash(const struct dots_graph *graph, struct graph_labels *labels) {
    uint16_t joints[GRAPH_ENDS_MAX];
    const int joint_count = list_joints(graph, joints, labels->taken);
    uint32_t *label = refine_colours(graph, joints, joint_count, labels);
    label[GRAPH_GROUND] = GRAPH_GROUND;
    label[GRAPH_NO_END] = GRAPH_NO_END;
    for (int i = 0; i < joint_count; i++) {
        uint32_t choice = label[joints[i]] % GRAPH_LABELS;
        while (labels->taken[choice])
            choice = (choice + 1) % GRAPH_LABELS;
        label[joints[i]] = choice;
        labels->taken[choice] = true;
    }
    uint64_t key = 0;
    for (const struct dots_chain *at = graph->chains; at < graph->chains + graph->count; at++) {
        const uint64_t one = label[at->ends[0]], other = label[at->ends[1]];
        key += mix64(MIN(one, other) << 32 | MAX(one, other) << 16 | (at->coins + 1));
    }
    for (int i = 0; i < joint_count; i++)
        labels->taken[label[joints[i]]] = false;
    return key;
}

/* Union-find, with path halving. */
static int find_region(uint16_t *regions, int joint) {
    while (regions[joint] != joint)
        joint = regions[joint] = regions[regions[joint]];
    return joint;
}

int graph_regions(const struct dots_graph *graph, int limit,
                  uint16_t regions[static GRAPH_ENDS_MAX]) {
    const struct dots_chain *const end = graph->chains + graph->count;
    int cycles = 0;
    for (const struct dots_chain *at = graph->chains; at < end; at++)
        for (int side = 0; side < 2; side++)
            regions[at->ends[side]] = at->ends[side];
    for (const struct dots_chain *at = graph->chains; at < end; at++) {
        if (at->ends[0] == GRAPH_GROUND || at->coins >= limit)
            continue;
        const int one = find_region(regions, at->ends[0]);
        const int other = find_region(regions, at->ends[1]);
        cycles += one == other;
        regions[one] = other;
    }
    for (const struct dots_chain *at = graph->chains; at < end; at++)
        for (int side = 0; side < 2; side++)
            regions[at->ends[side]] = find_region(regions, at->ends[side]);
    return cycles;
}
