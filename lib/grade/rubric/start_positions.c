#include "grade/rubric/start_positions.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/machine.h"
#include "base/memory.h"
#include "base/parse.h"
#include "core/record/positions.h"
#include "core/referee.h"
#include "grade/rubric/rubric_fields.h"

enum { WANDERINGS_MAX = 100, SOLVER_SECONDS = 60, SOLVER_BYTES = 16 << 20 };

static bool play_names(struct record *record, const char *names, struct error *error) {
    char name[2 * MOVE_NAME_MAX];
    while (scan_word(&names, ",", name, sizeof name))
        if (!record_play_name(record, name, error))
            return false;
    return true;
}

bool start_read(const struct game *game, const struct rules *rules, const struct value *given,
                struct trial *trial, struct error *error) {
    struct text text = {0};
    value_add_plainly(given, &text);
    const char *words = text_string(&text), *cursor = words;
    char first[2 * MOVE_NAME_MAX];
    trial->start = game_copy(game, NULL);
    bool good = *skip_space(words) && position_from_text(game, rules, words, trial->start, error);
    if (!good && !strchr(words, '/') &&
        (!scan_word(&cursor, ",", first, sizeof first) ||
         game_parse_move(game, first) != NO_MOVE)) {
        struct record record = {0};
        record_begin(&record, game, rules, NULL, trial->seed);
        good = play_names(&record, words, error);
        memcpy(trial->start, record.state, game->state_size);
        record_free(&record);
    }
    text_free(&text);
    return good && (!trial->side || game->turn(trial->start) != TURN_OVER ||
                    fail(error, "the game is already over"));
}

static bool offers_choice(const struct game *game, const void *state) {
    const int turn = game->turn(state);
    return (turn == 1 || turn == 2) && game_forced_pass(game, state) == NO_MOVE;
}

bool start_wander(const struct game *game, const struct rules *rules, uint64_t moves,
                  struct trial *trial, struct error *error) {
    struct player_factory *random = builtin_open(game, "random", error);
    struct record record = {0};
    bool good = false;
    for (int attempt = 0; !good && attempt < WANDERINGS_MAX; attempt++) {
        struct referee referee;
        record_begin(&record, game, rules, trial->start, rng_item_seed(trial->seed, attempt));
        referee_begin(&referee, &record, &(struct match_setup){{random, random}});
        if (moves)
            referee_open(&referee, moves);
        referee_end(&referee);
        good = !moves || offers_choice(game, record.state);
    }
    free(trial->start);
    trial->start = game_copy(game, record.state);
    record_free(&record);
    player_factory_free(random);
    return good || fail(error, "games do not last as long as its 'opening'");
}

/* The mover's final lead after this move and perfect play. False if that is not proven in time. */
static bool solve_move(const struct game *game, void *tables, const void *state, int move,
                       const struct search_options *search, int *lead) {
    const struct solver *solver = game->solver;
    const int mover = game->turn(state);
    void *after = game_copy(game, state);
    game->play(after, move);
    struct search_result verdict = {.proven = true};
    if (game->turn(after) == TURN_OVER) {
        *lead =
            solver->final_lead ? solver->final_lead(after, mover) : game_lead(game, after, mover);
    } else {
        verdict = solver->solve(tables, after, search);
        *lead = game->turn(after) == mover ? verdict.value : -verdict.value;
    }
    free(after);
    return verdict.proven;
}

static bool accept_best(const struct game *game, struct trial *trial, struct error *error) {
    if (!game->solver)
        return fail(error, "%s has no solver to find the best moves", game->title);
    void *tables = game->solver->open(SOLVER_BYTES);
    if (!tables)
        return fail(error, "there is no room for the solver's tables");
    const struct search_options search = {{machine_seconds() + SOLVER_SECONDS}, .threads = 1};
    int moves[game->max_moves], best = INT_MIN, lead;
    const int count = game->moves(trial->start, moves);
    trial->accepted = allocate(count, sizeof *trial->accepted);
    bool proven = true;
    for (int i = 0;
         i < count && (proven = solve_move(game, tables, trial->start, moves[i], &search, &lead));
         i++) {
        if (lead > best)
            trial->accepted_count = 0;
        best = MAX(best, lead);
        if (lead == best)
            trial->accepted[trial->accepted_count++] = moves[i];
    }
    game->solver->close(tables);
    return proven ||
           fail(error,
                "the solver cannot prove the best move in %d seconds: choose a later position",
                SOLVER_SECONDS);
}

bool start_accept(const struct game *game, const struct value *accept, struct trial *trial,
                  struct error *error) {
    if (!accept || (accept->kind == VALUE_TABLE && (!value_is_list(accept) || !accept->count)))
        return fail(error, "it needs moves to 'accept': one, a list of them, or \"best\"");
    if (!offers_choice(game, trial->start))
        return fail(error, "the player has no move to choose in its position");
    if (strcmp(text_string(&accept->string), "best") == 0)
        return accept_best(game, trial, error);
    const size_t count = accept->kind == VALUE_TABLE ? accept->count : 1;
    trial->accepted = allocate(count, sizeof *trial->accepted);
    bool good = true;
    for (size_t i = 0; good && i < count; i++) {
        struct text name = {0};
        value_add_plainly(accept->kind == VALUE_TABLE ? &accept->fields[i].value : accept, &name);
        good = game_read_move(game, trial->start, text_string(&name),
                              &trial->accepted[trial->accepted_count++], error);
        text_free(&name);
    }
    return good;
}
