/* Conflict analysis, and the database of learnt clauses. */
#include <string.h>

#include "base/memory.h"
#include "games/sudoku/solve/cdcl.h"

enum { CLAUSE_LIMIT_MAX = 30000, LBD_MAX = 64, MINIMISE_DEPTH = 2 };

/* A reason as a clause: false literals, and perhaps the literal that they imply. The rules are not
 * stored as clauses, so theirs are written into the buffer. */
static const uint16_t *reason_literals(const struct cdcl *solver, struct cdcl_reason reason,
                                       uint16_t buffer[SUDOKU_SIDE_MAX], int *length) {
    *length = 0;
    if (reason.kind == REASON_CLAUSE) {
        *length = cdcl_clause_at(solver, reason.index)->length;
        return cdcl_clause_at(solver, reason.index)->literals;
    }
    if (reason.kind == REASON_EXCLUDED)
        buffer[(*length)++] = negative(reason.index);
    if (reason.kind == REASON_CONSTRAINT)
        for (uint32_t slots = solver->all_slots[reason.index]; slots; slots &= slots - 1)
            buffer[(*length)++] = positive(cover_member(&solver->cover, reason.index, slots));
    return buffer;
}

/* Adds a false literal to the learnt clause. If it belongs to the current decision level, it must
 * be resolved away instead, and the result is true. */
static bool visit_literal(struct cdcl *solver, int literal, int *length) {
    struct cdcl_variable *variable = &solver->variables[literal / 2];
    if (variable->seen || variable->level == 0)
        return false;
    variable->seen = true;
    variable->activity += solver->bump;
    if (variable->level == solver->level)
        return true;
    solver->learnt[(*length)++] = literal;
    return false;
}

/* Resolves backwards along the trail until one literal of the current level is left: the first
 * unique implication point (1-UIP). It goes first in the clause, whose length is returned. */
static int analyse_conflict(struct cdcl *solver) {
    int length = 1, next = solver->trail_length, pivot = solver->conflict_literal / 2;
    int unresolved = visit_literal(solver, solver->conflict_literal, &length);
    struct cdcl_reason reason = solver->conflict_reason;
    do {
        uint16_t buffer[SUDOKU_SIDE_MAX];
        int count;
        const uint16_t *literals = reason_literals(solver, reason, buffer, &count);
        for (int i = 0; i < count; i++)
            if (literals[i] / 2 != pivot)
                unresolved += visit_literal(solver, literals[i], &length);
        do
            pivot = solver->trail[--next] / 2;
        while (!solver->variables[pivot].seen);
        solver->variables[pivot].seen = false;
        reason = solver->variables[pivot].reason;
    } while (--unresolved > 0);
    solver->learnt[0] = negate(solver->trail[next]);
    return length;
}

/* Whether the other literals of the learnt clause imply this variable's value. */
static bool is_redundant(const struct cdcl *solver, int variable, int depth) {
    uint16_t buffer[SUDOKU_SIDE_MAX];
    int count;
    const uint16_t *literals =
        reason_literals(solver, solver->variables[variable].reason, buffer, &count);
    for (int i = 0; i < count; i++) {
        const int cause = literals[i] / 2;
        if (cause == variable || solver->variables[cause].seen || !solver->variables[cause].level)
            continue;
        if (depth == 0 || !is_redundant(solver, cause, depth - 1))
            return false;
    }
    return count > 0;
}

static int level_of(const struct cdcl *solver, int literal) {
    return solver->variables[literal / 2].level;
}

/* Drops redundant literals (Sörensson and Biere, 2009). Of the rest, the one with the highest
 * level goes second, where it is watched. */
static int minimise_clause(struct cdcl *solver, int length) {
    uint16_t *learnt = solver->learnt;
    int kept = 1;
    for (int i = 1; i < length; i++)
        if (!is_redundant(solver, learnt[i] / 2, MINIMISE_DEPTH)) {
            const uint16_t literal = learnt[i];
            const bool highest = level_of(solver, literal) > level_of(solver, learnt[1]);
            learnt[i] = learnt[kept];
            learnt[kept++] = highest ? learnt[1] : literal;
            learnt[1] = highest ? literal : learnt[1];
        }
    for (int i = 1; i < length; i++)
        solver->variables[learnt[i] / 2].seen = false;
    return kept;
}

static size_t words_of(const struct cdcl_clause *clause) {
    return sizeof *clause / sizeof(uint16_t) + clause->length;
}

/* Returns the clause's offset in the arena. */
static int store_clause(struct cdcl *solver, int length) {
    uint64_t levels = 0;
    for (int i = 1; i < length; i++)
        levels |= UINT64_C(1) << level_of(solver, solver->learnt[i]) % LBD_MAX;
    const struct cdcl_clause header = {.length = length, .lbd = __builtin_popcountll(levels)};
    const size_t offset = solver->arena_length;
    solver->arena_length += words_of(&header);
    solver->arena =
        reserve(solver->arena, &solver->arena_capacity, solver->arena_length, sizeof(uint16_t));
    *cdcl_clause_at(solver, offset) = header;
    memcpy(cdcl_clause_at(solver, offset)->literals, solver->learnt, length * sizeof(uint16_t));
    cdcl_attach_clause(solver, offset);
    return offset;
}

/* Makes later conflicts count for more than earlier ones, and rescales before a float overflows. */
static void decay_activity(struct cdcl *solver) {
    solver->bump *= 1.03F;
    if (solver->bump < 1e15F)
        return;
    for (int i = 0; i < solver->cover.candidate_count; i++)
        solver->variables[i].activity = solver->variables[i].activity / solver->bump + 1e-15F;
    solver->bump = 1;
}

void cdcl_learn(struct cdcl *solver) {
    const int length = minimise_clause(solver, analyse_conflict(solver));
    struct cdcl_reason reason = NO_REASON;
    int backjump_level = 0;
    if (length > 1) {
        reason = (struct cdcl_reason){.kind = REASON_CLAUSE, .index = store_clause(solver, length)};
        backjump_level = level_of(solver, solver->learnt[1]);
    }
    cdcl_backtrack(solver, MAX(backjump_level, solver->root_level));
    cdcl_assign(solver, solver->learnt[0], reason);
    decay_activity(solver);
}

void cdcl_reduce_clauses(struct cdcl *solver) {
    /* Find the median LBD, and how many of the clauses that have it must go. */
    size_t histogram[LBD_MAX + 1] = {0}, to_delete = solver->clause_count / 2;
    for (size_t at = 0; at < solver->arena_length; at += words_of(cdcl_clause_at(solver, at)))
        histogram[cdcl_clause_at(solver, at)->lbd]++;
    int median = LBD_MAX;
    while (histogram[median] < to_delete)
        to_delete -= histogram[median--];

    /* Compacting the arena invalidates every reason and watch. */
    for (int i = 0; i < solver->trail_length; i++)
        solver->variables[solver->trail[i] / 2].reason = NO_REASON;
    for (int literal = 0; literal < 2 * solver->cover.candidate_count; literal++)
        solver->watches[literal].count = 0;
    const size_t end = solver->arena_length;
    solver->arena_length = solver->clause_count = 0;
    for (size_t at = 0, words; at < end; at += words) {
        const struct cdcl_clause *clause = cdcl_clause_at(solver, at);
        words = words_of(clause);
        if (clause->lbd == median && to_delete > 0) {
            to_delete--;
        } else if (clause->lbd <= median) {
            memmove(cdcl_clause_at(solver, solver->arena_length), clause, words * sizeof(uint16_t));
            cdcl_attach_clause(solver, solver->arena_length);
            solver->arena_length += words;
        }
    }
    solver->clause_limit =
        MIN(solver->clause_limit + CDCL_FIRST_CLAUSE_LIMIT / 8, CLAUSE_LIMIT_MAX);
}
