/* A solver for any size that learns from each dead end (Marques-Silva and Sakallah, 1996).
 *
 * It guesses and draws what follows, as any solver does, but it notes the reason for each fact. At
 * a dead end it traces the reasons back to a few facts that cannot all hold, and keeps that lesson
 * as a clause: a list of facts of which at least one is true. */
#pragma once

#include "games/sudoku/solve/cover.h"

enum { FIRST_CLAUSE_ROOM = 2000 };

/* Fact 2 * c says that candidate c is right, and 2 * c + 1 that it is wrong. */
static inline int is_right(int candidate) {
    return 2 * candidate;
}
static inline int is_wrong(int candidate) {
    return 2 * candidate + 1;
}
static inline int opposite(int fact) {
    return fact ^ 1;
}

struct reason {
    enum { GUESSED, RIVAL_IS_RIGHT, LAST_FOR_NEED, LAST_IN_CLAUSE } kind;
    int which; /* the rival, the need or the clause */
};

/* A clause's facts follow it in the store. It is looked at only when one of the first two fails. */
struct clause {
    uint16_t length, spread; /* over how many guesses: the fewer, the more useful */
    uint16_t facts[];
};

struct watch {
    int clause;
    int witness; /* another of its facts: while that holds, there is no need to look */
};

struct watch_list {
    struct watch *items;
    size_t count, capacity;
};

struct knowledge {
    struct reason reason;
    int level;      /* how many guesses stood when it was decided */
    float activity; /* how much it has had to do with dead ends lately */
    bool marked;
};

struct learner {
    struct cover cover;
    uint32_t *all_slots;        /* by need */
    struct knowledge *about;    /* by candidate */
    bool *holds;                /* by fact */
    struct watch_list *watches; /* by fact */
    uint16_t *trail;            /* the facts that hold, in the order found */
    int trail_length, followed; /* the consequences of the first `followed` are drawn */
    int *level_starts, level;
    int floor; /* guesses up to here have solutions behind them, so they are undone one by one */
    uint16_t *store, *lesson;
    size_t store_length, store_capacity, clause_count, clause_room;
    float bump;
    struct reason conflict; /* at a dead end, the reason for `denied` */
    int denied;             /* a fact that must hold, though its opposite does */
};

static inline struct clause *clause_at(const struct learner *learner, size_t offset) {
    return (struct clause *)&learner->store[offset];
}

static inline size_t words_of(const struct clause *clause) {
    return sizeof *clause / sizeof(uint16_t) + clause->length;
}

/* learner_facts.c: drawing consequences. The first two are false at a dead end. */
bool learner_conclude(struct learner *learner, int fact, struct reason reason);
bool learner_propagate(struct learner *learner);
void learner_undo_to(struct learner *learner, int level);
void learner_watch_clause(struct learner *learner, size_t offset);

/* learner_lessons.c. Learns from a dead end, and goes back to where that would have helped. */
void learner_learn(struct learner *learner);

/* Keeps the more useful half of the clauses, and of equals the newer. Call it at the floor. */
void learner_forget(struct learner *learner);
