#include "games/sudoku/solve/recurse.h"

#include <stdlib.h>

#include "base/memory.h"
#include "games/sudoku/solve/cover.h"

struct recursion {
    struct cover cover;
    struct sudoku grid, *solution;
    const struct sudoku_watcher *watcher;
    uint64_t count, limit;
    uint16_t *ruled_out; /* candidates, as a stack */
    int ruled_out_count;
    bool met[COVER_NEED_KINDS * SUDOKU_CELLS_MAX];
    uint64_t failures[COVER_NEED_KINDS * SUDOKU_CELLS_MAX];
};

/* The need to work on next, or -1 if all are met. One with no choice comes first. After that, few
 * choices are good, and so is having failed before: a hopeless corner is then met at once, and not
 * again under every way to fill the rest of the grid. */
static int choose_need(const struct recursion *recursion) {
    int best = -1;
    uint64_t best_choices = 1, best_weight = 0;
    for (int i = 0; i < recursion->cover.need_count; i++) {
        const int need = recursion->cover.needs[i];
        if (recursion->met[need])
            continue;
        const uint64_t choices = set_size(recursion->cover.open[need]);
        const uint64_t weight = recursion->failures[need] + 1;
        if (choices <= 1)
            return need;
        if (choices * best_weight < best_choices * weight) {
            best = need;
            best_choices = choices;
            best_weight = weight;
        }
    }
    return best;
}

static bool tell(const struct recursion *recursion, enum sudoku_action move,
                 const struct cover_candidate *candidate) {
    const struct sudoku_watcher *watcher = recursion->watcher;
    return !watcher || watcher->moved(watcher->context, &recursion->grid, move, candidate->cell,
                                      candidate->digit);
}

/* Writes the digit, and rules out all that meets the same needs. */
static bool try(struct recursion *recursion, const struct cover_candidate *candidate) {
    struct cover *cover = &recursion->cover;
    for (int kind = 0; kind < COVER_NEED_KINDS; kind++) {
        const int need = candidate->needs[kind];
        recursion->met[need] = true;
        while (cover->open[need]) {
            const int rival = cover_member(cover, need, cover->open[need]);
            recursion->ruled_out[recursion->ruled_out_count++] = rival;
            cover_toggle(cover, rival);
        }
    }
    recursion->grid.cells[candidate->cell] = candidate->digit;
    return tell(recursion, SUDOKU_TRY, candidate);
}

static bool back_up(struct recursion *recursion, const struct cover_candidate *candidate,
                    int ruled_out_before) {
    while (recursion->ruled_out_count > ruled_out_before)
        cover_toggle(&recursion->cover, recursion->ruled_out[--recursion->ruled_out_count]);
    for (int kind = 0; kind < COVER_NEED_KINDS; kind++)
        recursion->met[candidate->needs[kind]] = false;
    recursion->grid.cells[candidate->cell] = SUDOKU_BLANK;
    return tell(recursion, SUDOKU_BACK_UP, candidate);
}

/* Returns whether the search should go on. It goes no deeper than there are cells. */
static bool fill_the_rest(struct recursion *recursion) {
    struct cover *cover = &recursion->cover;
    const int need = choose_need(recursion);
    if (need < 0) {
        if (recursion->count++ == 0 && recursion->solution)
            *recursion->solution = recursion->grid;
        return recursion->count < recursion->limit;
    }
    const int ruled_out_before = recursion->ruled_out_count;
    const uint64_t count_before = recursion->count;
    recursion->failures[need] += !cover->open[need];
    for (uint32_t slots = cover->open[need]; slots;) {
        const struct cover_candidate *candidate =
            &cover->candidates[cover_member(cover, need, slots)];
        if (!try(recursion, candidate) || !fill_the_rest(recursion) ||
            !back_up(recursion, candidate, ruled_out_before))
            return false;
        slots &= slots - 1;
        if (slots && recursion->count == count_before && cover_is_crowded(cover))
            break;
    }
    return true;
}

uint64_t sudoku_recurse(const struct sudoku *puzzle, uint64_t limit, struct sudoku *solution,
                        const struct sudoku_watcher *watcher) {
    struct recursion recursion = {
        .grid = *puzzle, .solution = solution, .watcher = watcher, .limit = limit};
    if (!cover_build(&recursion.cover, puzzle))
        return 0;
    recursion.ruled_out = allocate(recursion.cover.candidate_count + 1, sizeof(uint16_t));
    if (!cover_is_crowded(&recursion.cover))
        fill_the_rest(&recursion);
    free(recursion.ruled_out);
    cover_free(&recursion.cover);
    return recursion.count;
}
