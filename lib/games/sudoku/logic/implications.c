#include "games/sudoku/logic/implications.h"

#include <string.h>

#include "base/memory.h"

struct implications *implications_new(struct step_search *search) {
    struct implications *graph = allocate(1, sizeof *graph);
    graph->search = search;
    graph->rules = search->technique->rules;
    graph->candidates = *search->candidates;
    return graph;
}

/* In a dynamic graph, a naked or hidden single depends on the elimination of each alternative. */
static void inherit_eliminations(struct implications *graph, int index) {
    struct inference *node = &graph->nodes[index];
    const struct step_search *search = graph->search;
    const bool in_cell = node->unit == SUDOKU_NO_UNIT;
    foreach (other,
             in_cell ? search->digits[node->cell] : search->positions[node->unit][node->digit]) {
        const int cell = in_cell ? node->cell : search->units[node->unit][other];
        const int digit = in_cell ? other : node->digit;
        if (cell == node->cell && digit == node->digit)
            continue;
        const int elimination = implications_find(graph, cell, digit, false);
        for (int word = 0; word < ANCESTOR_WORDS; word++)
            graph->ancestors[index][word] |= graph->ancestors[elimination][word];
    }
    node->length = 0;
    for (int word = 0; word <= index / 64; word++)
        node->length +=
            set_size(graph->ancestors[index][word]) + set_size(graph->ancestors[index][word] >> 32);
}

static void add_node(struct implications *graph, int cell, int digit, bool is_true, int parent,
                     int unit) {
    const int known = implications_find(graph, cell, digit, is_true);
    if (known != NO_INFERENCE || graph->count == IMPLICATIONS_MAX ||
        graph->conflict[0] != NO_INFERENCE)
        return;

    const int index = graph->count++;
    if (parent == NO_INFERENCE)
        memset(graph->ancestors[index], 0, sizeof graph->ancestors[index]);
    else
        memcpy(graph->ancestors[index], graph->ancestors[parent], sizeof graph->ancestors[index]);
    graph->ancestors[index][index / 64] |= (uint64_t)1 << index % 64;
    const int length = parent == NO_INFERENCE ? 1 : graph->nodes[parent].length + 1;
    graph->nodes[index] = (struct inference){.cell = cell,
                                             .digit = digit,
                                             .is_true = is_true,
                                             .parent = parent,
                                             .unit = unit,
                                             .length = length};
    graph->indexes[cell][digit][is_true] = index + 1;

    const bool dynamic = graph->rules & CHAIN_DYNAMIC;
    if (dynamic && is_true && index > 0)
        inherit_eliminations(graph, index);
    const int opposite = implications_find(graph, cell, digit, !is_true);
    if (dynamic ? opposite != NO_INFERENCE : opposite == 0) {
        graph->conflict[0] = opposite;
        graph->conflict[1] = index;
    }
}

static void expand_placement(struct implications *graph, int index) {
    const struct sudoku_candidates *candidates = &graph->candidates;
    const int cell = graph->nodes[index].cell, digit = graph->nodes[index].digit;
    /* Eliminating the cell's other candidates can imply more only through a unit. */
    if (graph->rules & CHAIN_CELLS && graph->rules & CHAIN_UNITS)
        foreach (other, candidates->digits[cell] & ~set_of(digit))
            add_node(graph, cell, other, false, index, SUDOKU_NO_UNIT);
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++) {
        const int unit = candidates->geometry->units_of[cell][kind];
        foreach (position, candidates->positions[unit][digit] &
                               ~set_of(candidates->geometry->position_of[cell][kind]))
            add_node(graph, candidates->geometry->units[unit][position], digit, false, index, unit);
    }
}

static void expand_elimination(struct implications *graph, int index) {
    struct sudoku_candidates *candidates = &graph->candidates;
    const int cell = graph->nodes[index].cell, digit = graph->nodes[index].digit;
    const uint32_t digits = candidates->digits[cell] & ~set_of(digit);
    if (graph->rules & CHAIN_CELLS && set_has_one(digits))
        add_node(graph, cell, set_first(digits), true, index, SUDOKU_NO_UNIT);
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS && graph->rules & CHAIN_UNITS; kind++) {
        const int unit = candidates->geometry->units_of[cell][kind];
        const uint32_t positions = candidates->positions[unit][digit] &
                                   ~set_of(candidates->geometry->position_of[cell][kind]);
        if (set_has_one(positions))
            add_node(graph, candidates->geometry->units[unit][set_first(positions)], digit, true,
                     index, unit);
    }
    if (graph->rules & CHAIN_DYNAMIC)
        sudoku_candidates_remove(candidates, cell, digit);
}

static void clear(struct implications *graph) {
    const struct sudoku_candidates *candidates = graph->search->candidates;
    for (; graph->count > 0; graph->count--) {
        const struct inference *node = &graph->nodes[graph->count - 1];
        graph->indexes[node->cell][node->digit][node->is_true] = 0;
        if (!(graph->rules & CHAIN_DYNAMIC))
            continue;
        graph->candidates.digits[node->cell] = candidates->digits[node->cell];
        for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++) {
            const int unit = candidates->geometry->units_of[node->cell][kind];
            graph->candidates.positions[unit][node->digit] =
                candidates->positions[unit][node->digit];
        }
    }
    graph->conflict[0] = graph->conflict[1] = NO_INFERENCE;
}

void implications_assume(struct implications *graph, int cell, int digit, bool is_true, int limit) {
    clear(graph);
    add_node(graph, cell, digit, is_true, NO_INFERENCE, SUDOKU_NO_UNIT);
    for (int next = 0; next < graph->count && graph->conflict[0] == NO_INFERENCE; next++) {
        if (graph->nodes[next].length >= limit)
            continue;
        if (graph->nodes[next].is_true)
            expand_placement(graph, next);
        else
            expand_elimination(graph, next);
    }
}

static void explain_node(struct step_search *search, const struct inference *node) {
    explain(search, node->is_true ? "%c is %d" : "%c is not %d", node->cell, node->digit);
}

/* Eliminations are left out, except the final ones: the placements make them obvious. */
void implications_explain(struct implications *graph, int last, int other_last) {
    struct step_search *search = graph->search;
    const char *separator = ", then ";
    explain(search, "If ");
    explain_node(search, &graph->nodes[0]);
    for (int i = 1; i <= MAX(last, other_last); i++) {
        const struct inference *node = &graph->nodes[i];
        const uint64_t ancestors =
            graph->ancestors[last][i / 64] | graph->ancestors[other_last][i / 64];
        if (!(ancestors >> i % 64 & 1) || (!node->is_true && i != last && i != other_last))
            continue;
        explain(search, separator);
        explain_node(search, node);
        if (!node->is_true)
            explain(search, " (because of %c)", graph->nodes[node->parent].cell);
        else if (node->unit == SUDOKU_NO_UNIT)
            explain(search, " (its last mark)");
        else
            explain(search, " (the last place in %u)", node->unit);
        separator = ", ";
    }
    explain(search, ".");
}

/* A tenth each time the length, less its two ends, exceeds 4, 6, 8, 12, 16, 24, 32 and so on. */
int chain_length_extra(int length) {
    int extra = 0;
    for (int bound = 4; length - 2 > bound; extra++)
        bound = extra % 2 ? bound * 4 / 3 : bound * 3 / 2;
    return extra;
}
