#include "core/game.h"

#include <assert.h>
#include <strings.h>

#include "base/memory.h"
#include "base/parse.h"

enum { MOVES_SHOWN = 40 };

void *game_copy(const struct game *game, const void *state) {
    return state ? duplicate(state, game->state_size) : allocate(1, game->state_size);
}

uint64_t game_hash(const struct game *game, const void *state) {
    return game->hash ? game->hash(state) : hash_bytes(0, state, game->state_size);
}

void game_name_move(const struct game *game, int move, char name[static MOVE_NAME_MAX]) {
    if (game->name_move)
        game->name_move(move, name);
    else
        snprintf(name, MOVE_NAME_MAX, "%d", move);
}

int game_parse_move(const struct game *game, const char *name) {
    if (game->parse_move)
        return game->parse_move(name);
    if (!game->name_move) {
        uint64_t number;
        return scan_number(&name, MOVE_CODES - 1, &number) && !*name ? (int)number : NO_MOVE;
    }
    assert(game->max_moves > 0);
    for (int move = 0; move < game->max_moves; move++) {
        char candidate[MOVE_NAME_MAX];
        game->name_move(move, candidate);
        if (strcasecmp(candidate, name) == 0)
            return move;
    }
    return NO_MOVE;
}

void game_observe(const struct game *game, const void *state, struct observer *out) {
    if (game->observe) {
        game->observe(state, out);
        return;
    }
    struct text line = {0};
    game->write(state, POSITION_LINE, &line);
    out->open(out, NULL, 0);
    out->string(out, "position", text_string(&line));
    out->close(out);
    text_free(&line);
}

int game_winner(const struct game *game, const void *state) {
    if (game->winner)
        return game->winner(state);
    const int lead = game_lead(game, state, 1);
    if (lead == 0)
        return 0;
    return lead > 0 ? 1 : 2;
}

const struct chance_terms *game_chance_terms(const struct game *game) {
    static const struct chance_terms defaults = {
        .player = "Chance", .move = "chance", .action = "let chance move"};
    return game->chance_terms ? game->chance_terms : &defaults;
}

int game_forced_pass(const struct game *game, const void *state) {
    const int pass = game_parse_move(game, "pass");
    if (pass == NO_MOVE || !game_is_legal(game, state, pass))
        return NO_MOVE;
    int moves[game->max_moves];
    return game->moves(state, moves) == 1 ? pass : NO_MOVE;
}

bool game_read_move(const struct game *game, const void *state, const char *name, int *move,
                    struct error *error) {
    const int code = game_parse_move(game, name);
    if (game_is_legal(game, state, code)) {
        *move = code;
        return true;
    }
    if (game->turn(state) == TURN_OVER)
        return fail(error, "'%.40s' cannot be played: the game is over", name);
    struct text legal = {0};
    game_add_legal_moves(game, state, &legal);
    error_set(error, "'%.40s' is not a legal move; legal: %s", name, text_string(&legal));
    text_free(&legal);
    return false;
}

void game_add_move(const struct game *game, int move, struct text *out) {
    char name[MOVE_NAME_MAX];
    game_name_move(game, move, name);
    text_add(out, name);
}

void game_add_legal_moves(const struct game *game, const void *state, struct text *out) {
    int moves[game->max_moves];
    const int count = game->moves(state, moves);
    for (int i = 0; i < count; i++) {
        if (count > MOVES_SHOWN && i == MOVES_SHOWN / 4) {
            text_add(out, " ...");
            i = count - 1;
        }
        text_add(out, i ? " " : "");
        game_add_move(game, moves[i], out);
    }
    if (count > MOVES_SHOWN)
        text_printf(out, " (%d in all)", count);
}

void game_add_turn(int turn, struct text *out) {
    if (turn == TURN_OVER)
        text_add(out, "game over\n");
    else
        text_printf(out, "player %d to move\n", turn);
}

bool game_scan_turn(const char **cursor, int *turn) {
    const char *at = *cursor;
    uint64_t player = TURN_OVER;
    if (!scan_phrase(&at, "game over")) {
        if (!scan_phrase(&at, "player") || !scan_number(&at, 2, &player))
            return false;
        if (player == 0 || !scan_phrase(&at, "to move"))
            return false;
    }
    *cursor = at;
    *turn = (int)player;
    return true;
}
