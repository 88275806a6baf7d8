/* Short X-chains: skyscrapers, kites, empty rectangles and longer chains of one digit. A strong
 * link is a unit whose candidates for the digit fall into two groups: if the digit is not in one
 * group, it is in the other. A weak link joins two of them where the far group of the first sees
 * all of the near group of the second. */
#include <string.h>

#include "games/sudoku/logic/technique.h"

enum { LINKS_MAX = 256, SUCCESSORS_MAX = 32, CHAIN_MAX = 4, GROUPED_EXTRA = 3 };

struct group {
    struct cell_list cells;
    uint32_t seen[SUDOKU_SIDE_MAX]; /* by row: the digit's candidates that see the whole group */
};

struct strong_link {
    int unit;
    struct group near, far;
    int successor_count;
    uint8_t successors[SUCCESSORS_MAX]; /* the links that may come next */
};

struct link_graph {
    struct step_search *search;
    int digit, link_count;
    struct strong_link links[LINKS_MAX];
    const struct strong_link *chain[CHAIN_MAX];
    bool useless[CHAIN_MAX][LINKS_MAX]; /* a memo: that link at that depth eliminates nothing */
};

/* Returns false if no candidate sees the group, which is then useless. */
static bool make_group(const struct link_graph *graph, int unit, uint32_t positions,
                       struct group *group) {
    const struct sudoku_geometry *geometry = graph->search->geometry;
    const int side = geometry->side, width = geometry->box_width, height = geometry->box_height;
    uint32_t any = 0;
    group->cells = cells_at(graph->search, unit, positions);
    for (int row = 0; row < side; row++)
        group->seen[row] = graph->search->positions[row][graph->digit];
    for (int i = 0; i < group->cells.count; i++) {
        const int row = group->cells.cells[i] / side, column = group->cells.cells[i] % side;
        const int top = row - row % height;
        const uint32_t box = (set_of(width) - 1) << (column - column % width);
        any = 0;
        for (int other = 0; other < side; other++) {
            const uint32_t peers = other >= top && other < top + height ? box : set_of(column);
            group->seen[other] &= other == row ? ~set_of(column) : peers;
            any |= group->seen[other];
        }
    }
    return any;
}

static void add_link(struct link_graph *graph, int unit, uint32_t near, uint32_t far) {
    if (graph->link_count == LINKS_MAX)
        return;
    struct strong_link *link = &graph->links[graph->link_count];
    link->unit = unit;
    if (make_group(graph, unit, far, &link->far) && make_group(graph, unit, near, &link->near))
        graph->link_count++;
}

/* Whether these positions of a unit all lie in one other unit. */
static bool lies_across(const struct step_search *search, int unit, uint32_t positions) {
    const struct cell_list cells = cells_at(search, unit, positions);
    int holding = 0;
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
        holding += common_unit(search->geometry, &cells, kind) != SUDOKU_NO_UNIT;
    return holding > 1;
}

/* In a grouped link, each group is all the candidates that lie in one crossing unit. */
static void add_links(struct link_graph *graph, int unit) {
    const struct sudoku_geometry *geometry = graph->search->geometry;
    const uint32_t positions = graph->search->positions[unit][graph->digit];
    if (set_size(positions) == 2) {
        foreach (position, positions)
            add_link(graph, unit, set_of(position), positions ^ set_of(position));
        return;
    }
    const bool in_box = unit / geometry->side == SUDOKU_BOX;
    for (int kind = 0; kind < SUDOKU_UNIT_KINDS; kind++)
        for (uint32_t left = positions, near; left && in_box != (kind == SUDOKU_BOX);
             left &= ~near) {
            const int crossing = geometry->units_of[geometry->units[unit][set_first(left)]][kind];
            near = positions & unit_overlap(geometry, unit, crossing);
            if (near != positions && lies_across(graph->search, unit, positions ^ near))
                add_link(graph, unit, near, positions ^ near);
        }
}

static bool sees_group(const struct sudoku_candidates *candidates, const struct group *from,
                       const struct group *to) {
    for (int i = 0; i < to->cells.count; i++) {
        const int cell = to->cells.cells[i], row = candidates->geometry->units_of[cell][SUDOKU_ROW];
        if (!set_has(from->seen[row], candidates->geometry->position_of[cell][SUDOKU_ROW]))
            return false;
    }
    return true;
}

static void add_weak_links(struct link_graph *graph) {
    for (struct strong_link *link = graph->links; link < graph->links + graph->link_count; link++) {
        link->successor_count = 0;
        for (int i = 0; i < graph->link_count && link->successor_count < SUCCESSORS_MAX; i++)
            if (link->unit != graph->links[i].unit &&
                sees_group(graph->search->candidates, &link->far, &graph->links[i].near))
                link->successors[link->successor_count++] = i;
    }
}

/* Parallel lines are the easiest to see, and groups of several cells the hardest. */
static int chain_extra(const struct link_graph *graph, int length) {
    uint32_t kinds = 0;
    for (int i = 0; i < length; i++) {
        const struct strong_link *link = graph->chain[i];
        if (link->near.cells.count + link->far.cells.count > 2)
            return GROUPED_EXTRA;
        kinds |= set_of(link->unit / graph->search->side);
    }
    return set_has(kinds, SUDOKU_BOX) +
           (set_has(kinds, SUDOKU_ROW) && set_has(kinds, SUDOKU_COLUMN));
}

static void explain_chain(const struct link_graph *graph, int length) {
    struct step_search *search = graph->search;
    const struct strong_link *first = graph->chain[0], *last = graph->chain[length - 1];
    explain(search, "If %d is not in %|C, %u has it in %|C", graph->digit, &first->near.cells,
            first->unit, &first->far.cells);
    for (int i = 1; i < length; i++)
        explain(search, "; then it is not in %|C, so %u has it in %|C",
                &graph->chain[i]->near.cells, graph->chain[i]->unit, &graph->chain[i]->far.cells);
    explain(search, ". Either way, it is in %|C or in %|C.", &first->near.cells, &last->far.cells);
}

/* Removes the digit from the cells that see both ends. Returns whether there are any. */
static bool try_chain(const struct link_graph *graph, int length) {
    struct step_search *search = graph->search;
    const uint32_t *first = graph->chain[0]->near.seen;
    const uint32_t *last = graph->chain[length - 1]->far.seen;
    for (int row = 0; row < search->side; row++)
        foreach (column, first[row] & last[row])
            step_remove(search, row * search->side + column, set_of(graph->digit));
    if (search->pending.removed_count == 0)
        return false;
    if (step_submit(search, chain_extra(graph, length)))
        explain_chain(graph, length);
    return true;
}

/* Puts a link at that depth of the chain. Returns whether any continuation eliminates something. */
static bool extend_chain(struct link_graph *graph, int depth, int index) {
    const struct strong_link *link = &graph->links[index];
    graph->chain[depth] = link;
    bool useful = false;
    if (graph->useless[depth][index])
        return false;
    if (depth + 1 == graph->search->technique->size)
        useful = try_chain(graph, depth + 1);
    else
        for (int i = 0; i < link->successor_count; i++)
            useful |= extend_chain(graph, depth + 1, link->successors[i]);
    graph->useless[depth][index] = !useful;
    return useful;
}

bool find_x_chain(struct step_search *search) {
    struct link_graph graph;
    graph.search = search;
    for (graph.digit = 1; graph.digit <= search->side; graph.digit++) {
        graph.link_count = 0;
        for (int unit = 0; unit < search->geometry->unit_count; unit++)
            add_links(&graph, unit);
        add_weak_links(&graph);
        for (int start = 0; start < graph.link_count; start++) {
            memset(graph.useless, 0, sizeof graph.useless);
            extend_chain(&graph, 0, start);
        }
    }
    return search->found;
}
