/* Turning a dead end into a clause, and keeping the clauses few. */
#include <string.h>

#include "base/memory.h"
#include "games/sudoku/solve/cdcl.h"

enum { CLAUSE_ROOM_MAX = 30000, SPREAD_MAX = 64 };

/* A reason as a clause: the fact that it proves, if any, and others that all fail. */
static const uint16_t *spell_out(const struct learner *learner, struct reason reason,
                                 uint16_t room[SUDOKU_SIDE_MAX], int *length) {
    *length = 0;
    if (reason.kind == LAST_IN_CLAUSE) {
        *length = clause_at(learner, reason.which)->length;
        return clause_at(learner, reason.which)->facts;
    }
    if (reason.kind == RIVAL_IS_RIGHT)
        room[(*length)++] = is_wrong(reason.which);
    if (reason.kind == LAST_FOR_NEED)
        for (uint32_t slots = learner->all_slots[reason.which]; slots; slots &= slots - 1)
            room[(*length)++] = is_right(cover_member(&learner->cover, reason.which, slots));
    return room;
}

/* Takes a failed fact into the lesson. Returns 1 if it is of the last level: trace it on. */
static int blame(struct learner *learner, int fact, int *length) {
    struct knowledge *about = &learner->about[fact / 2];
    if (about->marked || about->level == 0)
        return 0;
    about->marked = true;
    about->activity += learner->bump;
    if (about->level == learner->level)
        return 1;
    learner->lesson[(*length)++] = fact;
    return 0;
}

/* Traces the dead end back until one fact of the last level is left. That goes first. */
static int trace_lesson(struct learner *learner) {
    int length = 1, next = learner->trail_length, traced = learner->denied / 2;
    int untraced = blame(learner, learner->denied, &length);
    for (struct reason reason = learner->conflict;; reason = learner->about[traced].reason) {
        uint16_t room[SUDOKU_SIDE_MAX];
        int count;
        const uint16_t *facts = spell_out(learner, reason, room, &count);
        for (int i = 0; i < count; i++)
            if (facts[i] / 2 != traced)
                untraced += blame(learner, facts[i], &length);
        do
            traced = learner->trail[--next] / 2;
        while (!learner->about[traced].marked);
        learner->about[traced].marked = false;
        if (--untraced == 0)
            break;
    }
    learner->lesson[0] = opposite(learner->trail[next]);
    return length;
}

/* Whether the marked facts of the lesson already account for this candidate's state. */
static bool is_implied(const struct learner *learner, int candidate, int depth) {
    uint16_t room[SUDOKU_SIDE_MAX];
    int count;
    const uint16_t *facts = spell_out(learner, learner->about[candidate].reason, room, &count);
    for (int i = 0; i < count; i++) {
        const int cause = facts[i] / 2;
        if (cause != candidate && !learner->about[cause].marked && learner->about[cause].level &&
            (depth == 0 || !is_implied(learner, cause, depth - 1)))
            return false;
    }
    return count > 0;
}

/* Drops the facts that add nothing, and puts the latest of the rest second. */
static int shorten_lesson(struct learner *learner, int length) {
    uint16_t *lesson = learner->lesson;
    int kept = 1;
    for (int i = 1; i < length; i++)
        if (!is_implied(learner, lesson[i] / 2, 2)) {
            const uint16_t fact = lesson[i];
            const bool latest =
                learner->about[fact / 2].level > learner->about[lesson[1] / 2].level;
            lesson[i] = lesson[kept];
            lesson[kept++] = latest ? lesson[1] : fact;
            lesson[1] = latest ? fact : lesson[1];
        }
    for (int i = 1; i < length; i++)
        learner->about[lesson[i] / 2].marked = false;
    return kept;
}

static int store_lesson(struct learner *learner, int length) {
    uint64_t levels = 0;
    for (int i = 1; i < length; i++)
        levels |= UINT64_C(1) << learner->about[learner->lesson[i] / 2].level % SPREAD_MAX;
    const struct clause head = {length, __builtin_popcountll(levels)};
    const size_t offset = learner->store_length;
    learner->store_length += words_of(&head);
    learner->store =
        reserve(learner->store, &learner->store_capacity, learner->store_length, sizeof(uint16_t));
    *clause_at(learner, offset) = head;
    memcpy(clause_at(learner, offset)->facts, learner->lesson, length * sizeof(uint16_t));
    learner_watch_clause(learner, offset);
    return offset;
}

/* Makes later dead ends count for more than earlier ones. */
static void age_activity(struct learner *learner) {
    learner->bump *= 1.03F;
    if (learner->bump < 1e15F)
        return;
    for (int i = 0; i < learner->cover.candidate_count; i++)
        learner->about[i].activity = learner->about[i].activity / learner->bump + 1e-15F;
    learner->bump = 1;
}

void learner_learn(struct learner *learner) {
    const int length = shorten_lesson(learner, trace_lesson(learner));
    struct reason reason = {GUESSED};
    int level = 0;
    if (length > 1) {
        reason = (struct reason){LAST_IN_CLAUSE, store_lesson(learner, length)};
        level = learner->about[learner->lesson[1] / 2].level;
    }
    learner_undo_to(learner, MAX(level, learner->floor));
    learner_conclude(learner, learner->lesson[0], reason);
    age_activity(learner);
}

void learner_forget(struct learner *learner) {
    size_t with_spread[SPREAD_MAX + 1] = {0}, unwanted = learner->clause_count / 2;
    for (size_t at = 0; at < learner->store_length; at += words_of(clause_at(learner, at)))
        with_spread[clause_at(learner, at)->spread]++;
    int worst = SPREAD_MAX;
    while (with_spread[worst] < unwanted)
        unwanted -= with_spread[worst--];

    for (int i = 0; i < learner->trail_length; i++)
        learner->about[learner->trail[i] / 2].reason = (struct reason){GUESSED};
    for (int fact = 0; fact < 2 * learner->cover.candidate_count; fact++)
        learner->watches[fact].count = 0;
    const size_t end = learner->store_length;
    learner->store_length = learner->clause_count = 0;
    for (size_t at = 0, words; at < end; at += words) {
        const struct clause *clause = clause_at(learner, at);
        words = words_of(clause);
        if (clause->spread == worst && unwanted > 0) {
            unwanted--;
        } else if (clause->spread <= worst) {
            memmove(clause_at(learner, learner->store_length), clause, words * sizeof(uint16_t));
            learner_watch_clause(learner, learner->store_length);
            learner->store_length += words;
        }
    }
    learner->clause_room = MIN(learner->clause_room + FIRST_CLAUSE_ROOM / 8, CLAUSE_ROOM_MAX);
}
