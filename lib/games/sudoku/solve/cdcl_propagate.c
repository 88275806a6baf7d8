/* Unit propagation, through the constraints of Sudoku and through the learnt clauses. */
#include "base/memory.h"
#include "games/sudoku/solve/cdcl.h"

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

bool cdcl_propagate(struct cdcl *solver) {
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
