/* Alternating inference chains (AICs): "if this is true, that is false, so the next is true", where
 * each inference follows from the previous one alone. A chain either contradicts its assumption, or
 * returns to it and forms a cycle (a continuous nice loop). */
#include <stdlib.h>

#include "base/memory.h"
#include "games/sudoku/logic/implications.h"

struct chain_search {
    struct implications *graph;
    int limit; /* a chain longer than this cannot be easier than the best so far */

    /* The candidates that close a cycle: if any of them is false, the start is true. */
    int closer_count;
    struct inference closers[SUDOKU_UNIT_KINDS + 1];
};

/* In a cycle, one end of each weak link is true, so remove whatever both ends would eliminate. */
static void remove_by_weak_link(struct step_search *search, const struct inference *a,
                                const struct inference *b) {
    if (a->cell == b->cell)
        step_remove(search, a->cell, ~(set_of(a->digit) | set_of(b->digit)));
    else
        step_remove_seen(search, &(struct cell_list){.count = 2, .cells = {a->cell, b->cell}},
                         a->digit);
}

static bool is_weak_link(const struct implications *graph, const struct inference *a,
                         const struct inference *b) {
    return a->digit == b->digit ? sudoku_sees(graph->search->geometry, a->cell, b->cell)
                                : a->cell == b->cell && graph->rules == CHAIN_MIXED;
}

static void try_cycle(struct chain_search *chains, int last, const struct inference *closer) {
    struct implications *graph = chains->graph;
    struct step_search *search = graph->search;
    const struct inference *nodes = graph->nodes;
    const int length = nodes[last].length + 1;
    if (length > chains->limit || !is_weak_link(graph, &nodes[last], closer))
        return;
    remove_by_weak_link(search, &nodes[last], closer);
    for (int on = last; on > 0; on = nodes[nodes[on].parent].parent) {
        const struct inference *off = &nodes[nodes[on].parent];
        remove_by_weak_link(search, &nodes[off->parent], off);
    }
    /* On the rating scale, an X- or Y-cycle starts a tenth below the other chains. */
    if (!step_submit(search, MAX(0, chain_length_extra(length) - (graph->rules != CHAIN_MIXED))))
        return;
    chains->limit = length;
    implications_explain(graph, last, last);
    explain(
        search,
        " That rules %d out of %c, which leads back to the start. In such a ring, either all"
        " these cells hold these digits, or none does and the marks that they rule out come true.",
        closer->digit, closer->cell);
}

/* The rating scale counts a contradiction by bivalue cells alone as an alternating chain. */
static void try_contradiction(struct chain_search *chains) {
    struct implications *graph = chains->graph;
    const struct inference *start = &graph->nodes[0];
    const int last = graph->conflict[1];
    if (last == NO_INFERENCE || graph->rules == CHAIN_CELLS)
        return;
    if (start->is_true)
        step_remove(graph->search, start->cell, set_of(start->digit));
    else
        step_place(graph->search, start->cell, start->digit);
    if (!step_submit(graph->search, chain_length_extra(graph->nodes[last].length)))
        return;
    chains->limit = graph->nodes[last].length;
    implications_explain(graph, last, last);
    explain(graph->search, " That denies what was supposed.");
}

static void try_candidate(struct chain_search *chains, int cell, int digit) {
    struct implications *graph = chains->graph;
    implications_assume(graph, cell, digit, false, chains->limit);
    try_contradiction(chains);
    chains->closer_count = 0;
    for (int i = 1; i < graph->count && graph->nodes[i].is_true; i++)
        chains->closers[chains->closer_count++] = graph->nodes[i];

    implications_assume(graph, cell, digit, true, chains->limit);
    for (int i = 1; i < graph->count; i++)
        for (int j = 0; j < chains->closer_count && graph->nodes[i].is_true; j++)
            try_cycle(chains, i, &chains->closers[j]);
    try_contradiction(chains);
}

bool find_chain(struct step_search *search) {
    struct chain_search chains = {.graph = implications_new(search), .limit = IMPLICATIONS_MAX};
    for (int cell = 0; cell < search->geometry->cell_count; cell++)
        foreach (digit, search->digits[cell])
            try_candidate(&chains, cell, digit);
    free(chains.graph);
    return search->found;
}
