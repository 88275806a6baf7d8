/* The classroom solver: try a digit, solve the rest recursively, and backtrack if that fails. */
#include <stdlib.h>

#include "base/memory.h"
#include "games/sudoku/solve/cover.h"
#include "games/sudoku/solve/solve.h"

struct backtracker {
    struct cover cover;
    struct sudoku grid, *solution;
    const struct sudoku_listener *listener;
    uint64_t count, limit;
    uint16_t *eliminated; /* a stack of candidates */
    int eliminated_count;
    bool satisfied[COVER_KINDS * SUDOKU_CELLS_MAX];
    uint64_t failures[COVER_KINDS * SUDOKU_CELLS_MAX];
};

/* The constraint to branch on, or -1 if all are satisfied. A forced one comes first. Otherwise the
 * heuristic is dom/wdeg (Boussemart et al., 2004): few candidates and many past failures. An
 * unsolvable region is then found at once, not again for every way to fill the rest of the grid. */
static int choose_constraint(const struct backtracker *solver) {
    int best = -1;
    uint64_t best_choices = 1, best_weight = 0;
    for (int i = 0; i < solver->cover.constraint_count; i++) {
        const int constraint = solver->cover.constraints[i];
        if (solver->satisfied[constraint])
            continue;
        const uint64_t choices = set_size(solver->cover.open[constraint]);
        const uint64_t weight = solver->failures[constraint] + 1;
        if (choices <= 1)
            return constraint;
        if (choices * best_weight < best_choices * weight) {
            best = constraint;
            best_choices = choices;
            best_weight = weight;
        }
    }
    return best;
}

static bool notify(const struct backtracker *solver, enum sudoku_action action,
                   const struct cover_candidate *candidate) {
    const struct sudoku_listener *listener = solver->listener;
    return !listener || listener->notify(listener->context, &solver->grid, action, candidate->cell,
                                         candidate->digit);
}

/* Places the digit, and eliminates every candidate that shares a constraint with it. */
static bool place(struct backtracker *solver, const struct cover_candidate *candidate) {
    struct cover *cover = &solver->cover;
    for (int kind = 0; kind < COVER_KINDS; kind++) {
        const int constraint = candidate->constraints[kind];
        solver->satisfied[constraint] = true;
        while (cover->open[constraint]) {
            const int other = cover_member(cover, constraint, cover->open[constraint]);
            solver->eliminated[solver->eliminated_count++] = other;
            cover_toggle(cover, other);
        }
    }
    solver->grid.cells[candidate->cell] = candidate->digit;
    return notify(solver, SUDOKU_TRY, candidate);
}

static bool undo(struct backtracker *solver, const struct cover_candidate *candidate,
                 int eliminated_before) {
    while (solver->eliminated_count > eliminated_before)
        cover_toggle(&solver->cover, solver->eliminated[--solver->eliminated_count]);
    for (int kind = 0; kind < COVER_KINDS; kind++)
        solver->satisfied[candidate->constraints[kind]] = false;
    solver->grid.cells[candidate->cell] = SUDOKU_BLANK;
    return notify(solver, SUDOKU_BACKTRACK, candidate);
}

/* Returns whether to go on. The recursion is no deeper than the number of cells. */
static bool search(struct backtracker *solver) {
    struct cover *cover = &solver->cover;
    const int constraint = choose_constraint(solver);
    if (constraint < 0) {
        if (solver->count++ == 0 && solver->solution)
            *solver->solution = solver->grid;
        return solver->count < solver->limit;
    }
    const int eliminated_before = solver->eliminated_count;
    const uint64_t count_before = solver->count;
    solver->failures[constraint] += !cover->open[constraint];
    for (uint32_t slots = cover->open[constraint]; slots;) {
        const struct cover_candidate *candidate =
            &cover->candidates[cover_member(cover, constraint, slots)];
        if (!place(solver, candidate))
            return false;
        if (!search(solver))
            return false;
        if (!undo(solver, candidate, eliminated_before))
            return false;
        slots &= slots - 1;
        if (slots && solver->count == count_before && !cover_has_matchings(cover))
            break;
    }
    return true;
}

uint64_t sudoku_backtrack(const struct sudoku *puzzle, uint64_t limit, struct sudoku *solution,
                          const struct sudoku_listener *listener) {
    struct backtracker solver = {
        .grid = *puzzle, .solution = solution, .listener = listener, .limit = limit};
    if (!cover_init(&solver.cover, puzzle))
        return 0;
    solver.eliminated = allocate(solver.cover.candidate_count + 1, sizeof(uint16_t));
    if (cover_has_matchings(&solver.cover))
        search(&solver);
    free(solver.eliminated);
    cover_free(&solver.cover);
    return solver.count;
}
