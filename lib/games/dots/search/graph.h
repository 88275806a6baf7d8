/* A position as Berlekamp's strings and coins: each open box is a coin, and each undrawn line is a
 * string that ties it to a neighbour or to the ground.
 *
 * A coin with three or four strings is a joint. Coins with two strings form chains between the
 * joints. The strings of a chain are equivalent moves, so a chain is stored as one edge of the
 * graph, which may have no coins. A turn cuts a chain, and offers its coins to the opponent. The
 * graph omits where things are on the board, so positions of the same shape are equal. */
#pragma once

#include "base/memory.h"
#include "games/dots/dots.h"

enum {
    GRAPH_GROUND,      /* an end at the edge of the board */
    GRAPH_NO_END,      /* both ends of a loop */
    GRAPH_FIRST_JOINT, /* the joints are numbered from here */
    GRAPH_ENDS_MAX = GRAPH_FIRST_JOINT + DOTS_BOXES_MAX,
    DOTS_LONG_CHAIN = 3, /* opening a chain of this many coins is a loony move */
    NO_CHAIN = -1,
    GRAPH_LABELS = 1 << 14,
};

struct dots_chain {
    uint16_t ends[2]; /* the smaller first */
    uint16_t coins;
    uint16_t line; /* the move that cuts it, until it is joined to another */
};

/* A search keeps its graphs' chains on a stack, each child's directly after its parent's. */
struct dots_graph {
    struct dots_chain *chains;
    int count;
    int coins; /* including the joints */
};

/* Boxes that the player to move may take. */
struct dots_offer {
    int coins;
    int handout; /* the 2 or 4 boxes that a double-deal leaves; 0 if none is possible */
};

/* The offer on a board, and the lines that take or decline it. */
struct dots_capture {
    struct dots_offer offer;
    int take;    /* a line that closes a box; NO_MOVE if there is none */
    int decline; /* the double-dealing line, once all but the handout is taken; else NO_MOVE */
};

/* Scratch space for graph_hash. `taken` is all false between calls. */
struct graph_labels {
    uint32_t colours[2][GRAPH_ENDS_MAX];
    bool taken[GRAPH_LABELS];
};

/* The graph is what remains once every box on offer is taken. */
struct dots_capture graph_from_board(const struct dots *board,
                                     struct dots_chain stack[static DOTS_LINES_MAX],
                                     struct dots_graph *graph);

/* Cuts a chain in place, and removes the coins that the opponent can then take. */
struct dots_offer graph_cut(struct dots_graph *graph, int index);

/* Copies the graph onto the stack, directly after itself. */
struct dots_graph graph_push_copy(const struct dots_graph *graph);

/* Sets how many strings each joint has, and 0 for the other ends. */
void graph_count_strings(const struct dots_graph *graph, uint8_t strings[static GRAPH_ENDS_MAX]);

/* The number of cuts left, not counting those of loops: strings minus coins. */
int graph_turns_left(const struct dots_graph *graph);

/* Equal only for isomorphic graphs, and for nearly all of those. */
uint64_t graph_hash(const struct dots_graph *graph, struct graph_labels *labels);

/* Numbers each joint by its region: `regions` maps two joints to one number if chains of fewer
 * than `limit` coins link them. Returns how many independent cycles those chains form. */
int graph_regions(const struct dots_graph *graph, int limit,
                  uint16_t regions[static GRAPH_ENDS_MAX]);

/* Rounds up to a possible value: one with the same parity as the number of coins. */
static inline int round_to_parity(const struct dots_graph *graph, int value) {
    return value + ((value ^ graph->coins) & 1);
}

/* A chain of two is cut in the middle (the hard-hearted handout), so it cannot be declined. */
static inline struct dots_offer offer_of(int coins, bool is_loop) {
    const int chain_handout = coins >= DOTS_LONG_CHAIN ? 2 : 0;
    return (struct dots_offer){.coins = coins, .handout = is_loop ? 4 : chain_handout};
}

/* The value of an offer to its taker, if `rest` is the value of moving first in what is left. */
static inline int offer_value(struct dots_offer offer, int rest) {
    const int taking = offer.coins + rest, declining = offer.coins - 2 * offer.handout - rest;
    return offer.handout && declining > taking ? declining : taking;
}

static inline int capture_move(struct dots_capture capture, int rest) {
    const bool double_deals = capture.decline != NO_MOVE && rest < -capture.offer.handout;
    return double_deals ? capture.decline : capture.take;
}

static inline bool chain_is_loony(struct dots_chain chain) {
    return chain.coins >= DOTS_LONG_CHAIN;
}

static inline bool chain_is_loop(struct dots_chain chain) {
    return chain.ends[0] == GRAPH_NO_END;
}

static inline bool chain_has_joint(struct dots_chain chain) {
    return chain.ends[1] >= GRAPH_FIRST_JOINT;
}

static inline struct dots_chain chain_between(int end, int other_end, int coins, int line) {
    return (struct dots_chain){
        .ends = {MIN(end, other_end), MAX(end, other_end)}, .coins = coins, .line = line};
}
