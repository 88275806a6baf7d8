/* What follows from a fact: by the rules of Sudoku, and by the clauses learned. */
#include "base/memory.h"
#include "games/sudoku/solve/cdcl.h"

inline bool learner_conclude(struct learner *learner, int fact, struct reason reason) {
    if (learner->holds[opposite(fact)]) {
        learner->conflict = reason;
        learner->denied = fact;
        return false;
    }
    if (!learner->holds[fact]) {
        learner->holds[fact] = true;
        learner->about[fact / 2].reason = reason;
        learner->about[fact / 2].level = learner->level;
        learner->trail[learner->trail_length++] = fact;
        if (fact == is_wrong(fact / 2))
            cover_toggle(&learner->cover, fact / 2);
    }
    return true;
}

static bool rule_out_rivals(struct learner *learner, int candidate) {
    const struct cover *cover = &learner->cover;
    for (int kind = 0; kind < COVER_NEED_KINDS; kind++) {
        const int need = cover->candidates[candidate].needs[kind];
        uint32_t slots = cover->open[need] & ~(1U << cover->candidates[candidate].slots[kind]);
        for (; slots; slots &= slots - 1)
            if (!learner_conclude(learner, is_wrong(cover_member(cover, need, slots)),
                                  (struct reason){RIVAL_IS_RIGHT, candidate}))
                return false;
    }
    return true;
}

static bool take_last_members(struct learner *learner, int lost) {
    const struct cover *cover = &learner->cover;
    for (int kind = 0; kind < COVER_NEED_KINDS; kind++) {
        const int need = cover->candidates[lost].needs[kind];
        const uint32_t slots = cover->open[need];
        if (!(slots & (slots - 1)) &&
            !learner_conclude(learner, is_right(slots ? cover_member(cover, need, slots) : lost),
                              (struct reason){LAST_FOR_NEED, need}))
            return false;
    }
    return true;
}

static void watch(struct learner *learner, int fact, struct watch item) {
    struct watch_list *list = &learner->watches[fact];
    if (list->count == list->capacity)
        list->items = reserve(list->items, &list->capacity, list->count + 1, sizeof item);
    list->items[list->count++] = item;
}

void learner_watch_clause(struct learner *learner, size_t offset) {
    const uint16_t *facts = clause_at(learner, offset)->facts;
    watch(learner, facts[0], (struct watch){offset, facts[1]});
    watch(learner, facts[1], (struct watch){offset, facts[0]});
    learner->clause_count++;
}

/* Moves each watch on a fact that has failed to another. Where there is none, one fact is left. */
static bool visit_clauses(struct learner *learner, int failed_fact) {
    struct watch_list *list = &learner->watches[failed_fact];
    const bool *holds = learner->holds;
    for (size_t i = 0; i < list->count; i++) {
        struct watch *item = &list->items[i];
        if (holds[item->witness])
            continue;
        struct clause *clause = clause_at(learner, item->clause);
        const int other = item->witness = clause->facts[0] ^ clause->facts[1] ^ failed_fact;
        if (holds[other])
            continue;
        int spare = 2;
        while (spare < clause->length && holds[opposite(clause->facts[spare])])
            spare++;
        if (spare < clause->length) {
            clause->facts[0] = other;
            clause->facts[1] = clause->facts[spare];
            clause->facts[spare] = failed_fact;
            watch(learner, clause->facts[1], *item);
            list->items[i--] = list->items[--list->count];
        } else if (!learner_conclude(learner, other,
                                     (struct reason){LAST_IN_CLAUSE, item->clause})) {
            return false;
        }
    }
    return true;
}

bool learner_propagate(struct learner *learner) {
    while (learner->followed < learner->trail_length) {
        const int fact = learner->trail[learner->followed++], candidate = fact / 2;
        const bool good = fact == is_right(candidate) ? rule_out_rivals(learner, candidate)
                                                      : take_last_members(learner, candidate);
        if (!good || !visit_clauses(learner, opposite(fact)))
            return false;
    }
    return true;
}

void learner_undo_to(struct learner *learner, int level) {
    if (learner->level <= level)
        return;
    while (learner->trail_length > learner->level_starts[level]) {
        const int fact = learner->trail[--learner->trail_length];
        learner->holds[fact] = false;
        if (fact == is_wrong(fact / 2))
            cover_toggle(&learner->cover, fact / 2);
    }
    learner->followed = learner->trail_length;
    learner->level = level;
}
