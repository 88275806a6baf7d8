/* Two passes: a quick search of each of the loser's choices, and then a longer search of the few
 * that look worst. Every search aims for the end of the game, so endgames are exact. */
#include "core/blunder.h"

#include <stdlib.h>

#include "base/memory.h"
#include "core/analysis.h"

enum {
    TABLE_BYTES = 1 << 20,
    CHOICES_MAX = 60, /* of a longer game, only the last are searched */
    SUSPECTS_MAX = 4,
    /* The length of a search in each pass, in checks of its deadline. */
    QUICK_CHECKS = 2,
    LONG_CHECKS = 16,
};

struct choice {
    void *state;
    struct blunder blunder;
};

/* Lists the last moves at which the loser had a choice, in no order. */
static size_t list_choices(const struct record *record, struct choice choices[CHOICES_MAX]) {
    const struct game *game = record->game;
    int moves[game->max_moves];
    size_t count = 0;
    for (struct record_walk walk = record_walk(record); record_step(&walk);) {
        if (walk.played <= record->opening || game->turn(walk.before) == record->winner ||
            game->moves(walk.before, moves) == 1)
            continue;
        struct choice *choice = &choices[count++ % CHOICES_MAX];
        free(choice->state);
        *choice = (struct choice){.state = game_copy(game, walk.before),
                                  .blunder = {.number = walk.played, .move = walk.move}};
    }
    return MIN(count, CHOICES_MAX);
}

/* Estimates favour one side to move (the odd-even effect), so they are compared like for like:
 * after the best move, and after the move that was played. */
static void measure(const struct analyser *analyser, int checks, struct choice *choice) {
    struct blunder *blunder = &choice->blunder;
    int *checks_left = analyser->search.deadline.checks_left;
    *checks_left = checks;
    struct search_result best = analyse_state(analyser, choice->state);
    blunder->better = best.move;
    blunder->cost = 0;
    if (best.move == blunder->move)
        return;
    *checks_left = checks;
    if (!best.proven)
        best = analyse_move(analyser, choice->state, best.move);
    *checks_left = checks;
    const struct search_result played = analyse_move(analyser, choice->state, blunder->move);
    blunder->cost = best.value - played.value;
    blunder->proven = best.proven && played.proven;
}

/* The costliest first, and of equals the earliest. */
static int compare_choices(const void *first, const void *second) {
    const struct blunder *a = &((const struct choice *)first)->blunder;
    const struct blunder *b = &((const struct choice *)second)->blunder;
    if (a->cost != b->cost)
        return b->cost - a->cost;
    return (a->number > b->number) - (a->number < b->number);
}

static void rank(const struct analyser *analyser, int checks, struct choice *choices,
                 size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!choices[i].blunder.proven)
            measure(analyser, checks, &choices[i]);
    qsort(choices, count, sizeof *choices, compare_choices);
}

struct blunder blunder_find(const struct record *record) {
    const struct solver *solver = record->game->solver;
    if (!solver || record->ending != END_NORMAL || !record->winner)
        return (struct blunder){0};
    struct choice choices[CHOICES_MAX] = {0};
    const size_t count = list_choices(record, choices);
    int checks_left;
    /* New tables, since what an earlier game left in them would change where a search stops. */
    const struct analyser analyser = {
        .game = record->game,
        .tables = check_allocation(solver->open(TABLE_BYTES)),
        .search = {.threads = 1, .deadline.checks_left = &checks_left}};
    rank(&analyser, QUICK_CHECKS, choices, count);
    rank(&analyser, LONG_CHECKS, choices, MIN(count, SUSPECTS_MAX));
    for (size_t i = SUSPECTS_MAX; i < count; i++) /* a quick result counts only if it is exact */
        if (choices[i].blunder.proven && compare_choices(&choices[i], &choices[0]) < 0)
            choices[0].blunder = choices[i].blunder;
    solver->close(analyser.tables);
    for (size_t i = 0; i < count; i++)
        free(choices[i].state);
    return choices[0].blunder.cost > 0 ? choices[0].blunder : (struct blunder){0};
}
