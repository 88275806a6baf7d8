/* A solver for any size by conflict-driven clause learning, or CDCL (Marques-Silva and Sakallah,
 * "GRASP", 1996), as in a SAT solver.
 *
 * Each candidate is a Boolean variable, and the rules are the exactly-one constraints of cover.h.
 * The solver makes decisions and propagates them, recording on a trail each literal assigned and
 * its reason. At a conflict it follows the reasons back to a few literals that cannot all be true,
 * learns a clause that forbids them, and backjumps. */
#pragma once

#include "games/sudoku/solve/cover.h"

enum { CDCL_FIRST_CLAUSE_LIMIT = 2000 };

/* Literal 2 * v says that variable v is true, and 2 * v + 1 that it is false. */
static inline int positive(int variable) {
    return 2 * variable;
}
static inline int negative(int variable) {
    return 2 * variable + 1;
}
static inline int negate(int literal) {
    return literal ^ 1;
}

/* Why a literal was assigned. `index` is the true variable that excludes it, the constraint in
 * which it is the last variable left, or the learnt clause that has become unit. */
struct cdcl_reason {
    enum { REASON_NONE, REASON_EXCLUDED, REASON_CONSTRAINT, REASON_CLAUSE } kind;
    int index;
};
#define NO_REASON ((struct cdcl_reason){.kind = REASON_NONE})

struct cdcl_clause {
    uint16_t length;
    uint16_t lbd; /* literal block distance: its decision levels (Audemard and Simon, 2009) */
    uint16_t literals[]; /* the first two are watched (Moskewicz et al., "Chaff", 2001) */
};

struct cdcl_watch {
    int clause;  /* its offset in the arena */
    int blocker; /* another of its literals: while that is true, the clause need not be read */
};

struct cdcl_watch_list {
    struct cdcl_watch *items;
    size_t count, capacity;
};

struct cdcl_variable {
    struct cdcl_reason reason;
    int level;      /* the decision level at which it was assigned */
    float activity; /* its part in recent conflicts, as in VSIDS */
    bool seen;      /* by the conflict analysis in progress */
};

struct cdcl {
    struct cover cover;
    uint32_t *all_slots; /* by constraint: cover.open before any assignment */
    struct cdcl_variable *variables;
    bool *is_true;                   /* by literal */
    struct cdcl_watch_list *watches; /* by literal */
    uint16_t *trail;                 /* the true literals, in the order assigned */
    int trail_length, propagated;    /* the first `propagated` of them have been propagated */
    int level, *level_starts;        /* the decision level, and where on the trail each starts */
    int root_level;   /* levels up to this one have led to solutions: never backjump below it */
    uint16_t *arena;  /* the learnt clauses, end to end */
    uint16_t *learnt; /* the clause being learnt */
    size_t arena_length, arena_capacity, clause_count, clause_limit;
    float bump;           /* what a conflict adds to a variable's activity */
    int conflict_literal; /* at a conflict, a literal that is implied although it is false */
    struct cdcl_reason conflict_reason;
};

static inline struct cdcl_clause *cdcl_clause_at(const struct cdcl *solver, size_t offset) {
    return (struct cdcl_clause *)&solver->arena[offset];
}

/* cdcl.c. An assignment returns false at a conflict. */
bool cdcl_assign(struct cdcl *solver, int literal, struct cdcl_reason reason);
void cdcl_backtrack(struct cdcl *solver, int level);
void cdcl_attach_clause(struct cdcl *solver, size_t offset);

/* cdcl_learn.c. Learns a clause from the conflict, backjumps, and asserts the clause. */
void cdcl_learn(struct cdcl *solver);

/* Keeps the half of the clauses with the lowest LBD, the newest first. Call it at root_level. */
void cdcl_reduce_clauses(struct cdcl *solver);
