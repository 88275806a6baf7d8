/* An implication graph: one assumption and what it implies, found breadth first. The chain and
 * forcing techniques read their proofs from it. */
#pragma once

#include "games/sudoku/logic/technique.h"

enum { IMPLICATIONS_MAX = 512, ANCESTOR_WORDS = IMPLICATIONS_MAX / 64, NO_INFERENCE = -1 };

/* A node of the graph: "this cell is this digit", or "is not". */
struct inference {
    uint16_t cell;
    uint8_t digit;
    bool is_true;
    int16_t parent; /* the node that implied it, or NO_INFERENCE */
    int8_t unit;    /* the unit in which it was implied; SUDOKU_NO_UNIT if within the cell */
    int16_t length; /* the number of nodes in its proof, including itself */
};

struct implications {
    struct step_search *search;
    unsigned rules; /* a set of enum chain_rule */
    int count;
    struct inference nodes[IMPLICATIONS_MAX]; /* the first is the assumption */
    uint64_t ancestors[IMPLICATIONS_MAX]
                      [ANCESTOR_WORDS]; /* by node: the set of nodes in its proof */
    int conflict[2];                    /* two nodes that contradict each other, or NO_INFERENCE */
    struct sudoku_candidates candidates;
    uint16_t indexes[SUDOKU_CELLS_MAX][SUDOKU_SIDE_MAX + 1][2]; /* of the nodes, plus 1 */
};

/* Uses the rules of the search's technique. Release it with free. */
struct implications *implications_new(struct step_search *search);

/* Rebuilds the graph from an assumption, with proofs of at most `limit` nodes. A dynamic graph
 * stops at its first contradiction; any other stops when it contradicts the assumption. */
void implications_assume(struct implications *graph, int cell, int digit, bool is_true, int limit);

/* The index of a node, or NO_INFERENCE. */
static inline int implications_find(const struct implications *graph, int cell, int digit,
                                    bool is_true) {
    return graph->indexes[cell][digit][is_true] - 1;
}

/* Explains the proof of two nodes, which may be the same, as "If ..., then ...". */
void implications_explain(struct implications *graph, int last, int other_last);

/* The tenths that the rating scale adds for a proof of that many nodes. */
int chain_length_extra(int length);
