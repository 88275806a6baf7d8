#include "grade/rubric/start_positions.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "core/analysis.h"
#include "core/record/positions.h"
#include "core/referee.h"
#include "grade/rubric/rubric_fields.h"

enum { ATTEMPTS_MAX = 100, SOLVER_SECONDS = 60, SOLVER_BYTES = 16 << 20 };

static bool is_move_list(const struct game *game, const char *text) {
    char first[2 * MOVE_NAME_MAX];
    if (strchr(text, '/'))
        return false;
    return !scan_word(&text, ",", first, sizeof first) || game_parse_move(game, first) != NO_MOVE;
}

bool start_read(const struct game *game, const struct rules *rules, uint64_t seed,
                const struct value *given, void *state, struct error *error) {
    struct text text = {0};
    field_add_text(given, &text);
    const char *cursor = text_string(&text);
    bool ok = *skip_space(cursor) && position_from_text(game, rules, cursor, state, error);
    if (!ok && is_move_list(game, cursor)) {
        struct record record = {0};
        record_begin(&record, game, rules, NULL, seed);
        ok = true;
        for (char name[2 * MOVE_NAME_MAX]; ok && scan_word(&cursor, ",", name, sizeof name);)
            ok = record_play_name(&record, name, error);
        memcpy(state, record.state, game->state_size);
        record_free(&record);
    }
    text_free(&text);
    return ok;
}

static bool player_has_choice(const struct game *game, const void *state) {
    const int turn = game->turn(state);
    return (turn == 1 || turn == 2) && game_forced_pass(game, state) == NO_MOVE;
}

bool start_play_randomly(const struct game *game, const struct rules *rules, uint64_t seed,
                         uint64_t moves, void **state, struct error *error) {
    struct player_factory *random = builtin_open(game, "random", error);
    struct record record = {0};
    bool found = false;
    for (int attempt = 0; !found && attempt < ATTEMPTS_MAX; attempt++) {
        struct referee referee;
        record_begin(&record, game, rules, *state, rng_item_seed(seed, attempt));
        referee_begin(&referee, &record, &(struct match_setup){.factories = {random, random}});
        if (moves)
            referee_play_opening(&referee, moves);
        referee_end(&referee);
        found = !moves || player_has_choice(game, record.state);
    }
    free(*state);
    *state = game_copy(game, record.state);
    record_free(&record);
    player_factory_free(random);
    return found || fail(error, "'opening' is longer than the games last");
}

static bool find_best_moves(const struct game *game, const void *state,
                            struct accepted_moves *accepted, struct error *error) {
    if (!game->solver)
        return fail(error, "%s has no solver to find the best moves", game->title);
    void *tables = game->solver->open(SOLVER_BYTES);
    if (!tables)
        return fail(error, "not enough memory for the solver's tables");
    const struct analyser analyser = {
        .game = game, .tables = tables, .search.threads = 1, .seconds = SOLVER_SECONDS};
    int moves[game->max_moves], best = INT_MIN;
    const int count = game->moves(state, moves);
    accepted->moves = allocate(count, sizeof *accepted->moves);
    struct search_result result = {.proven = true};
    for (int i = 0; i < count && result.proven; i++) {
        result = analyse_move(&analyser, state, moves[i]);
        if (result.value > best)
            accepted->count = 0;
        best = MAX(best, result.value);
        if (result.value == best)
            accepted->moves[accepted->count++] = moves[i];
    }
    game->solver->close(tables);
    if (!result.proven)
        return fail(error, "the solver proved no best move in %d seconds: choose a later position",
                    SOLVER_SECONDS);
    return true;
}

bool start_read_accepted(const struct game *game, const void *state, const struct value *accept,
                         struct accepted_moves *accepted, struct error *error) {
    if (!accept || (accept->kind == VALUE_TABLE && (!field_is_list(accept) || !accept->count)))
        return fail(error, "'accept' must be a move, a list of moves or \"best\"");
    if (!player_has_choice(game, state))
        return fail(error, "the player has no move to choose in this position");
    if (strcmp(text_string(&accept->string), "best") == 0)
        return find_best_moves(game, state, accepted, error);
    accepted->count = accept->kind == VALUE_TABLE ? accept->count : 1;
    accepted->moves = allocate(accepted->count, sizeof *accepted->moves);
    bool ok = true;
    for (size_t i = 0; ok && i < accepted->count; i++) {
        struct text name = {0};
        field_add_text(accept->kind == VALUE_TABLE ? &accept->fields[i].value : accept, &name);
        ok = game_read_move(game, state, text_string(&name), &accepted->moves[i], error);
        text_free(&name);
    }
    return ok;
}
