/* A solver for any size that learns from each dead end (Marques-Silva and Sakallah, 1996).
 *
 * It guesses and draws what follows, as any solver does, but it notes the reason for each fact. At
 * a dead end it traces the reasons back to a few facts that cannot all hold, and keeps that lesson
 * as a clause: a list of facts of which at least one is true. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "sudoku/cover.h"
#include "sudoku/search.h"

enum {
    RESTART_DEAD_ENDS = 100,
    FIRST_CLAUSE_ROOM = 2000,
    CLAUSE_ROOM_MAX = 30000,
    SPREAD_MAX = 64
};

/* Fact 2 * c says that candidate c is right, and 2 * c + 1 that it is wrong. */
static int is_right(int candidate) {
    return 2 * candidate;
}
static int is_wrong(int candidate) {
    return 2 * candidate + 1;
}
static int opposite(int fact) {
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

static struct clause *clause_at(const struct learner *learner, size_t offset) {
    return (struct clause *)&learner->store[offset];
}

static size_t words_of(const struct clause *clause) {
    return sizeof *clause / sizeof(uint16_t) + clause->length;
}

/* Drawing consequences */

/* False at a dead end. */
static inline bool conclude(struct learner *learner, int fact, struct reason reason) {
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
            if (!conclude(learner, is_wrong(cover_member(cover, need, slots)),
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
            !conclude(learner, is_right(slots ? cover_member(cover, need, slots) : lost),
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
        } else if (!conclude(learner, other, (struct reason){LAST_IN_CLAUSE, item->clause})) {
            return false;
        }
    }
    return true;
}

static bool propagate(struct learner *learner) {
    while (learner->followed < learner->trail_length) {
        const int fact = learner->trail[learner->followed++], candidate = fact / 2;
        const bool good = fact == is_right(candidate) ? rule_out_rivals(learner, candidate)
                                                      : take_last_members(learner, candidate);
        if (!good || !visit_clauses(learner, opposite(fact)))
            return false;
    }
    return true;
}

static void undo_to(struct learner *learner, int level) {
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

/* Learning */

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

/* Takes a failed fact into the lesson. Returns 1 if it is of the last level, to be traced further.
 */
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

static void watch_clause(struct learner *learner, size_t offset) {
    const uint16_t *facts = clause_at(learner, offset)->facts;
    watch(learner, facts[0], (struct watch){offset, facts[1]});
    watch(learner, facts[1], (struct watch){offset, facts[0]});
    learner->clause_count++;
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
    watch_clause(learner, offset);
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

/* Learns the lesson, and goes back to where it would first have helped. */
static void learn(struct learner *learner) {
    const int length = shorten_lesson(learner, trace_lesson(learner));
    struct reason reason = {GUESSED};
    int level = 0;
    if (length > 1) {
        reason = (struct reason){LAST_IN_CLAUSE, store_lesson(learner, length)};
        level = learner->about[learner->lesson[1] / 2].level;
    }
    undo_to(learner, MAX(level, learner->floor));
    conclude(learner, learner->lesson[0], reason);
    age_activity(learner);
}

/* Keeps the more useful half of the clauses, and of equals the newer. Call it at the floor. */
static void forget(struct learner *learner) {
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
            watch_clause(learner, learner->store_length);
            learner->store_length += words;
        }
    }
    learner->clause_room = MIN(learner->clause_room + FIRST_CLAUSE_ROOM / 8, CLAUSE_ROOM_MAX);
}

/* Searching */

/* The candidate that is most active, for how many rivals it has in its cell. -1 if all is solved.
 */
static int choose_guess(const struct learner *learner) {
    const struct cover *cover = &learner->cover;
    int best = -1;
    float best_score = -1;
    for (int i = 0; i < cover->blank_count; i++) {
        const int need = cover->needs[i];
        uint32_t slots = cover->open[need];
        if (!(slots & (slots - 1)))
            continue;
        const float share = 1.0F / cover_count(slots);
        for (; slots; slots &= slots - 1) {
            const int candidate = cover_member(cover, need, slots);
            const float score = learner->about[candidate].activity * share;
            best = score > best_score ? candidate : best;
            best_score = MAX(score, best_score);
        }
    }
    return best;
}

/* All that lies behind the last guess has been seen: takes the other way. False if there is none.
 */
static bool reverse_last_guess(struct learner *learner) {
    if (learner->level == 0)
        return false;
    const int guess = learner->trail[learner->level_starts[learner->level - 1]];
    undo_to(learner, learner->level - 1);
    learner->floor = learner->level;
    return conclude(learner, opposite(guess), (struct reason){GUESSED});
}

static void record_solution(const struct learner *learner, struct sudoku_inquiry *inquiry) {
    if (inquiry->count++ > 0)
        return;
    memcpy(inquiry->first, inquiry->puzzle->cells, sudoku_cell_count(inquiry->puzzle));
    for (int i = 0; i < learner->cover.candidate_count; i++)
        if (learner->holds[is_right(i)])
            inquiry->first[learner->cover.candidates[i].cell] = learner->cover.candidates[i].digit;
}

/* Starts afresh with what has been learned, so that an unlucky early guess does not last. */
static bool restart(struct learner *learner) {
    undo_to(learner, learner->floor);
    if (learner->clause_count > learner->clause_room)
        forget(learner);
    return !cover_is_crowded(&learner->cover) || reverse_last_guess(learner);
}

static bool run(struct learner *learner, struct sudoku_inquiry *inquiry) {
    uint64_t dead_ends = 0, next_restart = RESTART_DEAD_ENDS;
    for (bool more = true; more;) {
        int guess;
        if (!propagate(learner)) {
            if (learner->level == learner->floor)
                more = reverse_last_guess(learner);
            else if (++dead_ends > inquiry->effort)
                return false;
            else
                learn(learner);
        } else if (dead_ends >= next_restart || learner->clause_count > learner->clause_room) {
            next_restart = dead_ends + RESTART_DEAD_ENDS;
            more = restart(learner);
        } else if ((guess = choose_guess(learner)) >= 0) {
            learner->level_starts[learner->level++] = learner->trail_length;
            conclude(learner, is_right(guess), (struct reason){GUESSED});
        } else {
            record_solution(learner, inquiry);
            dead_ends = 0;
            next_restart = RESTART_DEAD_ENDS;
            more = inquiry->count < inquiry->limit && reverse_last_guess(learner);
        }
    }
    return true;
}

/* Notes what holds before any guess. False if that is a dead end already. */
static bool take_first_facts(struct learner *learner, const struct sudoku_inquiry *inquiry) {
    const struct cover *cover = &learner->cover;
    for (int i = 0; i < cover->candidate_count; i++) {
        learner->about[i].activity = 1;
        if (cover->candidates[i].cell == inquiry->banned_cell &&
            cover->candidates[i].digit == inquiry->banned_digit)
            conclude(learner, is_wrong(i), (struct reason){GUESSED});
    }
    for (int i = 0; i < cover->need_count; i++) {
        const uint32_t slots = cover->open[cover->needs[i]];
        if (!slots)
            return false;
        if (!(slots & (slots - 1)))
            conclude(learner, is_right(cover_member(cover, cover->needs[i], slots)),
                     (struct reason){GUESSED});
    }
    return true;
}

bool sudoku_search_learning(struct sudoku_inquiry *inquiry) {
    struct learner learner = {.clause_room = FIRST_CLAUSE_ROOM, .bump = 1};
    inquiry->count = 0;
    if (!cover_build(&learner.cover, inquiry->puzzle))
        return true;
    const size_t candidates = learner.cover.candidate_count + 1;
    const size_t needs = COVER_NEED_KINDS * sudoku_cell_count(inquiry->puzzle);
    learner.all_slots = duplicate(learner.cover.open, needs * sizeof *learner.all_slots);
    learner.about = allocate(candidates, sizeof *learner.about);
    learner.holds = allocate(2 * candidates, sizeof *learner.holds);
    learner.watches = allocate(2 * candidates, sizeof *learner.watches);
    learner.trail = allocate(candidates, sizeof *learner.trail);
    learner.lesson = allocate(candidates, sizeof *learner.lesson);
    learner.level_starts = allocate(learner.cover.blank_count + 1, sizeof *learner.level_starts);

    const bool finished = !take_first_facts(&learner, inquiry) || run(&learner, inquiry);

    for (size_t fact = 0; fact < 2 * candidates; fact++)
        free(learner.watches[fact].items);
    void *blocks[] = {learner.all_slots, learner.about,  learner.holds,        learner.watches,
                      learner.trail,     learner.lesson, learner.level_starts, learner.store};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        free(blocks[i]);
    cover_free(&learner.cover);
    return finished;
}
