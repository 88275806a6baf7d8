/* The CDCL search: unit propagation, decisions, restarts, and the enumeration of solutions. */
#include "games/sudoku/solve/cdcl.h"

#include <stdlib.h>

#include "base/memory.h"
#include "games/sudoku/solve/solve.h"

enum { RESTART_INTERVAL = 100 }; /* conflicts */

inline bool cdcl_assign(struct cdcl *solver, int literal, struct cdcl_reason reason) {
    if (solver->is_true[negate(literal)]) {
        solver->conflict_reason = reason;
        solver->conflict_literal = literal;
        return false;
    }
    if (!solver->is_true[literal]) {
        solver->is_true[literal] = true;
        solver->variables[literal / 2].reason = reason;
        solver->variables[literal / 2].level = solver->level;
        solver->trail[solver->trail_length++] = literal;
        if (literal == negative(literal / 2))
            cover_toggle(&solver->cover, literal / 2);
    }
    return true;
}

/* A true variable makes the other variables of its constraints false. */
static bool propagate_at_most_one(struct cdcl *solver, int variable) {
    const struct cover *cover = &solver->cover;
    const struct cdcl_reason reason = {.kind = REASON_EXCLUDED, .index = variable};
    for (int kind = 0; kind < COVER_KINDS; kind++) {
        const int constraint = cover->candidates[variable].constraints[kind];
        uint32_t slots = cover->open[constraint] & ~set_of(cover->candidates[variable].slots[kind]);
        for (; slots; slots &= slots - 1)
            if (!cdcl_assign(solver, negative(cover_member(cover, constraint, slots)), reason))
                return false;
    }
    return true;
}

/* A false variable may leave a constraint with one variable, which must be true, or with none. */
static bool propagate_at_least_one(struct cdcl *solver, int variable) {
    const struct cover *cover = &solver->cover;
    for (int kind = 0; kind < COVER_KINDS; kind++) {
        const int constraint = cover->candidates[variable].constraints[kind];
        const uint32_t slots = cover->open[constraint];
        if (slots & (slots - 1))
            continue;
        const int last = slots ? cover_member(cover, constraint, slots) : variable;
        const struct cdcl_reason reason = {.kind = REASON_CONSTRAINT, .index = constraint};
        if (!cdcl_assign(solver, positive(last), reason))
            return false;
    }
    return true;
}

static void add_watch(struct cdcl *solver, int literal, struct cdcl_watch watch) {
    struct cdcl_watch_list *list = &solver->watches[literal];
    if (list->count == list->capacity)
        list->items = reserve(list->items, &list->capacity, list->count + 1, sizeof watch);
    list->items[list->count++] = watch;
}

void cdcl_attach_clause(struct cdcl *solver, size_t offset) {
    const uint16_t *literals = cdcl_clause_at(solver, offset)->literals;
    add_watch(solver, literals[0], (struct cdcl_watch){.clause = offset, .blocker = literals[1]});
    add_watch(solver, literals[1], (struct cdcl_watch){.clause = offset, .blocker = literals[0]});
    solver->clause_count++;
}

/* Moves each watch on a false literal to a literal that is not false. A clause that has no such
 * literal is unit: its other watched literal must be true. */
static bool propagate_clauses(struct cdcl *solver, int false_literal) {
    struct cdcl_watch_list *list = &solver->watches[false_literal];
    const bool *is_true = solver->is_true;
    for (size_t i = 0; i < list->count; i++) {
        struct cdcl_watch *watch = &list->items[i];
        if (is_true[watch->blocker])
            continue;
        struct cdcl_clause *clause = cdcl_clause_at(solver, watch->clause);
        const int other = clause->literals[0] ^ clause->literals[1] ^ false_literal;
        watch->blocker = other;
        if (is_true[other])
            continue;
        int spare = 2;
        while (spare < clause->length && is_true[negate(clause->literals[spare])])
            spare++;
        if (spare < clause->length) {
            clause->literals[0] = other;
            clause->literals[1] = clause->literals[spare];
            clause->literals[spare] = false_literal;
            add_watch(solver, clause->literals[1], *watch);
            list->items[i--] = list->items[--list->count];
        } else if (!cdcl_assign(
                       solver, other,
                       (struct cdcl_reason){.kind = REASON_CLAUSE, .index = watch->clause})) {
            return false;
        }
    }
    return true;
}

static bool propagate(struct cdcl *solver) {
    while (solver->propagated < solver->trail_length) {
        const int literal = solver->trail[solver->propagated++], variable = literal / 2;
        const bool consistent = literal == positive(variable)
                                    ? propagate_at_most_one(solver, variable)
                                    : propagate_at_least_one(solver, variable);
        if (!consistent || !propagate_clauses(solver, negate(literal)))
            return false;
    }
    return true;
}

void cdcl_backtrack(struct cdcl *solver, int level) {
    if (solver->level <= level)
        return;
    while (solver->trail_length > solver->level_starts[level]) {
        const int literal = solver->trail[--solver->trail_length];
        solver->is_true[literal] = false;
        if (literal == negative(literal / 2))
            cover_toggle(&solver->cover, literal / 2);
    }
    solver->propagated = solver->trail_length;
    solver->level = level;
}

/* The variable with the most activity per candidate of its cell, or -1 if all are assigned. */
static int pick_branch_variable(const struct cdcl *solver) {
    const struct cover *cover = &solver->cover;
    int best = -1;
    float best_score = -1;
    for (int i = 0; i < cover->blank_count; i++) {
        const int constraint = cover->constraints[i];
        uint32_t slots = cover->open[constraint];
        if (!(slots & (slots - 1)))
            continue;
        const float share = 1.0F / set_size(slots);
        for (; slots; slots &= slots - 1) {
            const int variable = cover_member(cover, constraint, slots);
            const float score = solver->variables[variable].activity * share;
            best = score > best_score ? variable : best;
            best_score = MAX(score, best_score);
        }
    }
    return best;
}

/* Negates the last decision, once its subtree is exhausted. False if there is no decision. */
static bool flip_last_decision(struct cdcl *solver) {
    if (solver->level == 0)
        return false;
    const int decision = solver->trail[solver->level_starts[solver->level - 1]];
    cdcl_backtrack(solver, solver->level - 1);
    solver->root_level = solver->level;
    return cdcl_assign(solver, negate(decision), NO_REASON);
}

/* Returns whether to look for more. */
static bool record_solution(const struct cdcl *solver, struct sudoku_search *search) {
    const struct cover_candidate *candidates = solver->cover.candidates;
    const bool is_kept = search->count++ == 0 && search->solution;
    if (!is_kept && !search->each_solution)
        return search->count < search->limit;
    struct sudoku solution = *search->puzzle;
    for (int i = 0; i < solver->cover.candidate_count; i++)
        if (solver->is_true[positive(i)])
            solution.cells[candidates[i].cell] = candidates[i].digit;
    if (is_kept)
        *search->solution = solution;
    return (!search->each_solution || search->each_solution(&solution)) &&
           search->count < search->limit;
}

/* A restart keeps the learnt clauses but drops the decisions, in case an early one was unlucky. */
static bool restart(struct cdcl *solver) {
    cdcl_backtrack(solver, solver->root_level);
    if (solver->clause_count > solver->clause_limit)
        cdcl_reduce_clauses(solver);
    return cover_has_matchings(&solver->cover) || flip_last_decision(solver);
}

/* Returns false if it gave up. */
static bool run(struct cdcl *solver, struct sudoku_search *search) {
    uint64_t conflicts = 0, next_restart = RESTART_INTERVAL;
    for (bool more = true; more;) {
        int variable;
        if (!propagate(solver)) {
            if (solver->level == solver->root_level)
                more = flip_last_decision(solver);
            else if (++conflicts > search->max_conflicts)
                return false;
            else
                cdcl_learn(solver);
        } else if (conflicts >= next_restart || solver->clause_count > solver->clause_limit) {
            next_restart = conflicts + RESTART_INTERVAL;
            more = restart(solver);
        } else if ((variable = pick_branch_variable(solver)) >= 0) {
            solver->level_starts[solver->level++] = solver->trail_length;
            cdcl_assign(solver, positive(variable), NO_REASON);
        } else {
            conflicts = 0;
            next_restart = RESTART_INTERVAL;
            more = record_solution(solver, search) && flip_last_decision(solver);
        }
    }
    return true;
}

/* Makes the assignments of decision level 0. False if some constraint cannot be satisfied. */
static bool assign_units(struct cdcl *solver, const struct sudoku_search *search) {
    const struct cover *cover = &solver->cover;
    for (int i = 0; i < cover->candidate_count; i++) {
        solver->variables[i].activity = 1;
        if (cover->candidates[i].cell == search->banned.cell &&
            cover->candidates[i].digit == search->banned.digit)
            cdcl_assign(solver, negative(i), NO_REASON);
    }
    for (int i = 0; i < cover->constraint_count; i++) {
        const int constraint = cover->constraints[i];
        const uint32_t slots = cover->open[constraint];
        if (!slots)
            return false;
        if (set_has_one(slots))
            cdcl_assign(solver, positive(cover_member(cover, constraint, slots)), NO_REASON);
    }
    return true;
}

bool sudoku_search_cdcl(struct sudoku_search *search) {
    struct cdcl solver = {.clause_limit = CDCL_FIRST_CLAUSE_LIMIT, .bump = 1};
    search->count = 0;
    if (!cover_init(&solver.cover, search->puzzle))
        return true;
    const size_t variables = solver.cover.candidate_count + 1;
    const size_t constraints = COVER_KINDS * sudoku_cell_count(search->puzzle);
    solver.all_slots = duplicate(solver.cover.open, constraints * sizeof *solver.all_slots);
    solver.variables = allocate(variables, sizeof *solver.variables);
    solver.is_true = allocate(2 * variables, sizeof *solver.is_true);
    solver.watches = allocate(2 * variables, sizeof *solver.watches);
    solver.trail = allocate(variables, sizeof *solver.trail);
    solver.learnt = allocate(variables, sizeof *solver.learnt);
    solver.level_starts = allocate(solver.cover.blank_count + 1, sizeof *solver.level_starts);

    const bool finished = assign_units(&solver, search) ? run(&solver, search) : true;

    for (size_t literal = 0; literal < 2 * variables; literal++)
        free(solver.watches[literal].items);
    void *blocks[] = {solver.all_slots, solver.variables, solver.is_true,      solver.watches,
                      solver.trail,     solver.learnt,    solver.level_starts, solver.arena};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        free(blocks[i]);
    cover_free(&solver.cover);
    return finished;
}
