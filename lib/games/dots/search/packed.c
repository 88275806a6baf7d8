#include "games/dots/search/packed.h"

#include <string.h>

static void remove_part(struct packed_graph *graph, int index) {
    graph->parts_key -= mix64(graph->parts[index]);
    graph->parts[index] = graph->parts[--graph->part_count];
}

static void add_part(struct packed_graph *graph, int part) {
    for (int i = 0; part < DOTS_LONG_CHAIN && i < graph->part_count; i++)
        if (graph->parts[i] == part) {
            remove_part(graph, i);
            graph->coins -= 2 * part;
            return;
        }
    graph->parts[graph->part_count++] = part;
    graph->parts_key += mix64(part);
}

/* Ties a chain between two ports, either of which may be the ground. */
static inline void add_chain(struct packed_graph *graph, int port, int other_port, int strings) {
    const int low = MIN(port, other_port), high = MAX(port, other_port);
    if (low == PORT_GROUND) {
        add_part(graph, strings - 1);
        return;
    }
    /* Branchless: a chain to the ground writes its one port twice. */
    const int far = high == PORT_GROUND ? low : high;
    graph->links[far] = low;
    graph->links[low] = high;
    graph->strings[far] = graph->strings[low] = strings;
    graph->ports |= port_bit(low) | port_bit(far);
    graph->cuts |= port_bit(low);
}

/* Returns the number of strings in the chain. */
static inline int remove_chain(struct packed_graph *graph, int port) {
    const int strings = graph->strings[port];
    const int far = graph->links[port] == PORT_GROUND ? port : graph->links[port];
    const uint64_t others = ~(port_bit(port) | port_bit(far));
    graph->links[port] = graph->links[far] = PORT_GROUND;
    graph->strings[port] = graph->strings[far] = 0;
    graph->ports &= others;
    graph->cuts &= others;
    graph->safe_cuts &= others;
    graph->safe_lines -= strings == 1;
    return strings;
}

/* The ports in use at the joint of this one; none for the ground. */
static inline uint64_t sibling_ports(const struct packed_graph *graph, int port) {
    return port == PORT_GROUND ? 0 : graph->ports & joint_ports(port_joint(port));
}

/* Updates the joint of a port that has lost its chain: with two strings left, it merges into a
 * chain or a loop. */
static inline void merge_joint(struct packed_graph *graph, int port) {
    const uint64_t held = sibling_ports(graph, port), others = held & (held - 1);
    if (others == 0 || (others & (others - 1)))
        return;
    const int first = __builtin_ctzll(held), first_end = graph->links[first];
    const int second = __builtin_ctzll(others), second_end = graph->links[second];
    const int strings = remove_chain(graph, first);
    graph->joints--;
    if (first_end == second)
        add_part(graph, PART_LOOP + strings);
    else
        add_chain(graph, first_end, second_end, strings + remove_chain(graph, second));
}

struct dots_offer packed_cut_port(struct packed_graph *graph, int port) {
    int far = graph->links[port];
    int coins = remove_chain(graph, port) - 1;
    const uint64_t held = sibling_ports(graph, port);
    if (held & (held - 1)) {
        merge_joint(graph, port);
    } else { /* The chain had both ends here, so the joint is captured along with its stem. */
        const int stem = __builtin_ctzll(held);
        far = graph->links[stem];
        coins += remove_chain(graph, stem);
        graph->joints--;
    }
    merge_joint(graph, far);
    graph->coins -= coins;
    return offer_of(coins, false);
}

struct dots_offer packed_cut_part(struct packed_graph *graph, int index) {
    const int part = graph->parts[index], coins = part % PART_LOOP;
    remove_part(graph, index);
    graph->coins -= coins;
    return offer_of(coins, part >= PART_LOOP);
}

/* Numbers the joints in board order. */
struct joint_list {
    uint16_t names[PACKED_JOINTS]; /* in the plain graph, ascending */
    uint8_t ports_used[PACKED_JOINTS];
    int count;
};

static int joints_before(const struct joint_list *list, int end) {
    int count = 0;
    while (count < list->count && list->names[count] < end)
        count++;
    return count;
}

/* Returns false if the list is full. */
static bool list_joint(struct joint_list *list, int end) {
    const int place = joints_before(list, end);
    if (end < GRAPH_FIRST_JOINT || (place < list->count && list->names[place] == end))
        return true;
    if (list->count == PACKED_JOINTS)
        return false;
    for (int i = list->count++; i > place; i--)
        list->names[i] = list->names[i - 1];
    list->names[place] = end;
    return true;
}

static int claim_port(struct joint_list *list, int end) {
    if (end < GRAPH_FIRST_JOINT)
        return PORT_GROUND;
    const int joint = joints_before(list, end);
    return joint + PACKED_JOINTS * list->ports_used[joint]++;
}

bool packed_from_graph(const struct dots_graph *graph, struct packed_graph *out) {
    const struct dots_chain *const end = graph->chains + graph->count;
    struct joint_list list = {0};
    if (graph->coins > PACKED_COINS)
        return false;
    for (const struct dots_chain *at = graph->chains; at < end; at++)
        if (!list_joint(&list, at->ends[0]) || !list_joint(&list, at->ends[1]))
            return false;
    *out = (struct packed_graph){.joints = list.count, .coins = graph->coins};
    memset(out->links, PORT_GROUND, sizeof out->links);
    for (const struct dots_chain *at = graph->chains; at < end; at++) {
        const int port = claim_port(&list, at->ends[0]);
        const int other_port = claim_port(&list, at->ends[1]);
        if (chain_is_loop(*at))
            add_part(out, PART_LOOP + at->coins);
        else
            add_chain(out, port, other_port, at->coins + 1);
        if (at->coins == 0) {
            out->safe_cuts |= port_bit(MIN(port, other_port));
            out->safe_lines++;
        }
    }
    return true;
}
