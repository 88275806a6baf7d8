/* A position in which the player must choose one of the accepted moves. */
#include <limits.h>
#include <string.h>

#include "base/memory.h"
#include "core/analysis.h"
#include "grade/rubric/test.h"

enum { SOLVER_SECONDS = 60, SOLVER_BYTES = 16 << 20 };

static bool is_position(const struct test *test) {
    const struct value *table = test->table;
    return field_get(table, "accept") || field_get(table, "positions") ||
           field_get(table, "position") || field_get(table, "cases");
}

static bool find_best_moves(const struct game *game, struct trial *trial, struct error *error) {
    if (!game->solver)
        return fail(error, "%s has no solver to find the best moves", game->title);
    void *tables = game->solver->open(SOLVER_BYTES);
    if (!tables)
        return fail(error, "not enough memory for the solver's tables");
    const struct analyser analyser = {
        .game = game, .tables = tables, .search.threads = 1, .seconds = SOLVER_SECONDS};
    int moves[game->max_moves], best = INT_MIN;
    const int count = game->moves(trial->start, moves);
    trial->accepted = allocate(count, sizeof *trial->accepted);
    struct search_result result = {.proven = true};
    for (int i = 0; i < count && result.proven; i++) {
        result = analyse_move(&analyser, trial->start, moves[i]);
        if (result.value > best)
            trial->accepted_count = 0;
        best = MAX(best, result.value);
        if (result.value == best)
            trial->accepted[trial->accepted_count++] = moves[i];
    }
    game->solver->close(tables);
    if (!result.proven)
        return fail(error, "the solver proved no best move in %d seconds: choose a later position",
                    SOLVER_SECONDS);
    return true;
}

static bool read_accepted(const struct test *test, struct trial *trial, struct error *error) {
    const struct game *game = test->subject->game;
    const struct value *accept = trial_field(test, trial, "accept");
    if (!accept || (accept->kind == VALUE_TABLE && (!field_is_list(accept) || !accept->count)))
        return fail(error, "'accept' must be a move, a list of moves or \"best\"");
    if (!start_has_choice(game, trial->start))
        return fail(error, "the player has no move to choose in this position");
    if (strcmp(text_string(&accept->string), "best") == 0)
        return find_best_moves(game, trial, error);
    trial->accepted_count = accept->kind == VALUE_TABLE ? accept->count : 1;
    trial->accepted = allocate(trial->accepted_count, sizeof *trial->accepted);
    bool ok = true;
    for (size_t i = 0; ok && i < trial->accepted_count; i++) {
        struct text name = {0};
        field_add_text(accept->kind == VALUE_TABLE ? &accept->fields[i].value : accept, &name);
        ok = game_read_move(game, trial->start, text_string(&name), &trial->accepted[i], error);
        text_free(&name);
    }
    return ok;
}

static void run_position(struct trial_outcome *outcome) {
    const struct game *game = outcome->test->subject->game;
    const struct trial *trial = outcome->trial;
    trial_play(outcome, outcome->code->factory, game->turn(trial->start), 1);
    if (outcome->status != GRADE_OK)
        return;
    const int move = outcome->record.move_count ? outcome->record.moves[0] : NO_MOVE;
    struct text message = {0};
    text_add(&message, move == NO_MOVE ? "resigned" : "played ");
    if (move != NO_MOVE)
        game_add_move(game, move, &message);
    text_add(&message, ", not ");
    for (size_t i = 0; i < trial->accepted_count; i++) {
        if (i > 0)
            text_add(&message, i + 1 < trial->accepted_count ? ", " : " or ");
        game_add_move(game, trial->accepted[i], &message);
        if (trial->accepted[i] == move)
            outcome->credit = CREDIT_FULL;
    }
    if (outcome->credit != CREDIT_FULL)
        error_set(&outcome->cause, "%s", message.bytes);
    text_free(&message);
}

const struct test_kind position_test = {
    .claims = is_position,
    .case_keys = (const struct field[]){{"accept"}, {0}},
    .has_start = true,
    .read_case = read_accepted,
    .run = run_position,
};
