/* The learner's search: guessing, starting afresh, and going on from one solution to the next. */
#include "games/sudoku/solve/cdcl.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "games/sudoku/solve/search.h"

enum { RESTART_DEAD_ENDS = 100 };

/* The most active candidate, for how many rivals it has in its cell. -1 if all is solved. */
static int choose_guess(const struct learner *learner) {
    const struct cover *cover = &learner->cover;
    int best = -1;
    float best_score = -1;
    for (int i = 0; i < cover->blank_count; i++) {
        const int need = cover->needs[i];
        uint32_t slots = cover->open[need];
        if (!(slots & (slots - 1)))
            continue;
        const float share = 1.0F / set_size(slots);
        for (; slots; slots &= slots - 1) {
            const int candidate = cover_member(cover, need, slots);
            const float score = learner->about[candidate].activity * share;
            best = score > best_score ? candidate : best;
            best_score = MAX(score, best_score);
        }
    }
    return best;
}

/* All behind the last guess has been seen, so takes the other way. False if there is none. */
static bool reverse_last_guess(struct learner *learner) {
    if (learner->level == 0)
        return false;
    const int guess = learner->trail[learner->level_starts[learner->level - 1]];
    learner_undo_to(learner, learner->level - 1);
    learner->floor = learner->level;
    return learner_conclude(learner, opposite(guess), (struct reason){GUESSED});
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
    learner_undo_to(learner, learner->floor);
    if (learner->clause_count > learner->clause_room)
        learner_forget(learner);
    return !cover_is_crowded(&learner->cover) || reverse_last_guess(learner);
}

static bool run(struct learner *learner, struct sudoku_inquiry *inquiry) {
    uint64_t dead_ends = 0, next_restart = RESTART_DEAD_ENDS;
    for (bool more = true; more;) {
        int guess;
        if (!learner_propagate(learner)) {
            if (learner->level == learner->floor)
                more = reverse_last_guess(learner);
            else if (++dead_ends > inquiry->effort)
                return false;
            else
                learner_learn(learner);
        } else if (dead_ends >= next_restart || learner->clause_count > learner->clause_room) {
            next_restart = dead_ends + RESTART_DEAD_ENDS;
            more = restart(learner);
        } else if ((guess = choose_guess(learner)) >= 0) {
            learner->level_starts[learner->level++] = learner->trail_length;
            learner_conclude(learner, is_right(guess), (struct reason){GUESSED});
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
            learner_conclude(learner, is_wrong(i), (struct reason){GUESSED});
    }
    for (int i = 0; i < cover->need_count; i++) {
        const uint32_t slots = cover->open[cover->needs[i]];
        if (!slots)
            return false;
        if (!(slots & (slots - 1)))
            learner_conclude(learner, is_right(cover_member(cover, cover->needs[i], slots)),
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
