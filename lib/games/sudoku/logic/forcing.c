/* Forcing chains and nets. A candidate is false if it leads to a contradiction. An inference is
 * true if it follows from each candidate of a cell, or each position for a digit in a unit. */
#include <limits.h>
#include <stdlib.h>

#include "base/memory.h"
#include "games/sudoku/logic/implications.h"

/* Assumptions of which one must be true. */
struct cases {
    int unit; /* SUDOKU_NO_UNIT for the digits of a cell */
    int count;
    struct sudoku_candidate items[SUDOKU_SIDE_MAX];
};

struct forcing {
    struct implications *graph;

    /* Each candidate's implications are found once and cached, as four sets of cases use them. */
    struct inference *nodes;
    size_t node_count, node_capacity;
    struct slice {
        uint32_t start, end;
    } slices[SUDOKU_CELLS_MAX][SUDOKU_SIDE_MAX + 1];
    struct support {
        uint16_t cases, length;
    } supports[SUDOKU_CELLS_MAX][SUDOKU_SIDE_MAX + 1][2];

    /* The shortest proof so far. A single case is a candidate that leads to a contradiction. */
    int length;
    struct cases cases;
    struct inference conclusion;
};

static void assume_candidate(struct forcing *forcing, int cell, int digit) {
    struct implications *graph = forcing->graph;
    implications_assume(graph, cell, digit, true, IMPLICATIONS_MAX);
    if (graph->conflict[0] != NO_INFERENCE) {
        const int length =
            graph->nodes[graph->conflict[0]].length + graph->nodes[graph->conflict[1]].length;
        if (length < forcing->length) {
            forcing->length = length;
            forcing->cases =
                (struct cases){.unit = SUDOKU_NO_UNIT, .count = 1, .items = {{cell, digit}}};
            forcing->conclusion =
                (struct inference){.cell = cell, .digit = digit, .is_true = false};
        }
    }
    forcing->nodes = reserve(forcing->nodes, &forcing->node_capacity,
                             forcing->node_count + graph->count, sizeof *forcing->nodes);
    forcing->slices[cell][digit].start = forcing->node_count;
    for (int i = 0; i < graph->count; i++)
        if (graph->nodes[i].length < forcing->length)
            forcing->nodes[forcing->node_count++] = graph->nodes[i];
    forcing->slices[cell][digit].end = forcing->node_count;
}

static struct support *support_of(struct forcing *forcing, const struct inference *node) {
    return &forcing->supports[node->cell][node->digit][node->is_true];
}

/* Looks for an inference that all the cases imply. */
static void compare_cases(struct forcing *forcing, const struct cases *cases) {
    if (cases->count < 2)
        return;
    for (int i = 0; i < cases->count; i++) {
        const struct slice slice = forcing->slices[cases->items[i].cell][cases->items[i].digit];
        for (uint32_t at = slice.start; at < slice.end; at++) {
            struct support *support = support_of(forcing, &forcing->nodes[at]);
            if (support->cases == i) {
                support->cases++;
                support->length += forcing->nodes[at].length;
            }
        }
    }
    const struct slice first = forcing->slices[cases->items[0].cell][cases->items[0].digit];
    for (uint32_t at = first.start; at < first.end; at++) {
        struct support *support = support_of(forcing, &forcing->nodes[at]);
        if (support->cases == cases->count && support->length < forcing->length) {
            forcing->length = support->length;
            forcing->cases = *cases;
            forcing->conclusion = forcing->nodes[at];
        }
        *support = (struct support){0};
    }
}

static void compare_all_cases(struct forcing *forcing) {
    const struct step_search *search = forcing->graph->search;
    for (int cell = 0; cell < search->geometry->cell_count; cell++) {
        struct cases cases = {.unit = SUDOKU_NO_UNIT};
        foreach (digit, search->digits[cell])
            cases.items[cases.count++] = (struct sudoku_candidate){cell, digit};
        compare_cases(forcing, &cases);
    }
    for (int unit = 0; unit < search->geometry->unit_count; unit++)
        for (int digit = 1; digit <= search->side; digit++) {
            struct cases cases = {.unit = unit};
            foreach (position, search->positions[unit][digit])
                cases.items[cases.count++] =
                    (struct sudoku_candidate){search->units[unit][position], digit};
            compare_cases(forcing, &cases);
        }
}

static void explain_proof(struct forcing *forcing) {
    struct step_search *search = forcing->graph->search;
    struct implications *graph = forcing->graph;
    const struct cases *cases = &forcing->cases;
    const struct sudoku_candidate first = cases->items[0];
    const struct inference *conclusion = &forcing->conclusion;
    if (cases->count == 1) {
        implications_assume(graph, first.cell, first.digit, true, IMPLICATIONS_MAX);
        implications_explain(graph, graph->conflict[0], graph->conflict[1]);
        explain(search, " That is a contradiction at %c.", graph->nodes[graph->conflict[0]].cell);
        return;
    }
    if (cases->unit == SUDOKU_NO_UNIT) {
        explain(search, "%c is %|D.", first.cell, search->digits[first.cell]);
    } else {
        const struct cell_list cells =
            cells_at(search, cases->unit, search->positions[cases->unit][first.digit]);
        explain(search, "In %u, the %d fits only in %|C.", cases->unit, first.digit, &cells);
    }
    for (int i = 0; i < cases->count; i++) {
        implications_assume(graph, cases->items[i].cell, cases->items[i].digit, true,
                            IMPLICATIONS_MAX);
        const int last =
            implications_find(graph, conclusion->cell, conclusion->digit, conclusion->is_true);
        if (last > 0) {
            explain(search, " ");
            implications_explain(graph, last, last);
        }
    }
    explain(search, " Every case ends the same.");
}

bool find_forcing(struct step_search *search) {
    struct forcing *forcing = allocate(1, sizeof *forcing);
    forcing->graph = implications_new(search);
    forcing->length = INT_MAX;
    for (int cell = 0; cell < search->geometry->cell_count; cell++)
        foreach (digit, search->digits[cell])
            assume_candidate(forcing, cell, digit);
    if (search->technique->rules & CHAIN_CELLS)
        compare_all_cases(forcing);

    const struct inference conclusion = forcing->conclusion;
    if (conclusion.is_true)
        step_place(search, conclusion.cell, conclusion.digit);
    else
        step_remove(search, conclusion.cell, set_of(conclusion.digit));
    if (conclusion.digit && step_submit(search, chain_length_extra(forcing->length)) &&
        search->explanation)
        explain_proof(forcing);
    free(forcing->nodes);
    free(forcing->graph);
    free(forcing);
    return search->found;
}
