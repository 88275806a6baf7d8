/* A strings-and-coins graph of up to 16 joints, packed so that a cut takes constant time and a hash
 * takes a few vector instructions. The plain reference for each function is in graph.h. */
#pragma once

#include "games/dots/search/graph.h"

enum {
    PACKED_JOINTS = 16,
    PACKED_PORTS = 4 * PACKED_JOINTS,
    PACKED_COINS = 60, /* the hash has 6 bits for a chain's length */
    PACKED_PARTS = 2 + PACKED_COINS / DOTS_LONG_CHAIN, /* at most two are short */
    PORT_GROUND = 0x80, /* as an index in a vector shuffle, this selects 0 */
    PART_LOOP = 0x80,
};

/* A port is a place where a chain can end: joint j has ports j, j + 16, j + 32 and j + 48. A part
 * is a chain or loop that touches no joint. */
struct packed_graph {
    uint8_t links[PACKED_PORTS];   /* the port at the chain's other end, or PORT_GROUND */
    uint8_t strings[PACKED_PORTS]; /* in the chain: one more than its coins; 0 at an unused port */
    uint8_t parts[PACKED_PARTS];   /* the coins of each, plus PART_LOOP for a loop */
    uint64_t parts_key;            /* the sum of a hash of each part */
    uint64_t ports;                /* the set of ports in use */
    uint64_t cuts;                 /* one port of each chain */
    uint64_t safe_cuts;            /* those of the chains with no coins */
    uint8_t part_count, joints, coins, safe_lines;
};

/* Returns false if the graph is too large. Pairs of equal short parts are left out, here and after
 * a cut: whoever is given one can give back the other, so they do not change the value. */
bool packed_from_graph(const struct dots_graph *graph, struct packed_graph *out);

/* As graph_cut, for the chain at a port and for a part. */
struct dots_offer packed_cut_port(struct packed_graph *graph, int port);
struct dots_offer packed_cut_part(struct packed_graph *graph, int index);

/* Equal only for isomorphic graphs, and for nearly all of those. */
typedef uint64_t packed_hash_function(const struct packed_graph *graph);
packed_hash_function packed_hash_portable;

/* The fastest function that this processor can run. All give the same hashes. */
packed_hash_function *packed_choose_hash(void);

static inline int port_joint(int port) {
    return port & (PACKED_JOINTS - 1);
}

static inline uint64_t port_bit(int port) {
    return UINT64_C(1) << (port & (PACKED_PORTS - 1));
}

/* The set of joints that have all four strings. */
static inline uint16_t packed_crossings(const struct packed_graph *graph) {
    const uint64_t pairs = graph->ports & graph->ports >> 2 * PACKED_JOINTS;
    return (uint16_t)(pairs & pairs >> PACKED_JOINTS);
}

static inline uint64_t joint_ports(int joint) {
    return UINT64_C(0x0001000100010001) << joint;
}
