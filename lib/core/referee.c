#include "core/referee.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/parse.h"

void referee_begin(struct referee *referee, struct record *record,
                   const struct match_setup *match) {
    const struct game *game = record->game;
    *referee =
        (struct referee){.match = *match, .record = record, .scratch = game_copy(game, NULL)};
    referee->dice = rng_stream(record->seed, STREAM_DICE);
    referee->pass = game_parse_move(game, "pass");
    referee->opening = rng_stream(record->seed, STREAM_OPENING);
    for (int i = 0; i < 2; i++) {
        referee->resamplers[i] = rng_stream(record->seed, STREAM_RESAMPLE1 + i);
        referee->seats[i] =
            (struct seat){.game = game,
                          .side = i + 1,
                          .seed = rng_stream(record->seed, STREAM_PLAYER1 + i).state,
                          .limits = record->limits,
                          .seconds = match->seconds,
                          .stop = match->stop,
                          .log = match->logs[i],
                          .notes = match->logs[i] ? &referee->notes : NULL,
                          .search = &referee->search,
                          .reason = match->explain ? &referee->reason : NULL};
        text_truncate(&record->players[i], 0);
        text_add(&record->players[i], i < game->seats ? match->factories[i]->name : "house");
    }
}

void referee_end(struct referee *referee) {
    for (int i = 0; i < 2; i++)
        if (referee->players[i])
            referee->players[i]->destroy(referee->players[i]);
    free(referee->scratch);
    text_free(&referee->reason);
    text_free(&referee->printed);
    text_free(&referee->notes);
    text_free(&referee->search);
}

static int current_turn(const struct referee *referee) {
    const struct record *record = referee->record;
    return record->ending == END_UNFINISHED ? record->game->turn(record->state) : TURN_OVER;
}

/* Moves what the player to move has said into the record. */
static void keep_remarks(struct referee *referee) {
    struct record *record = referee->record;
    struct text *said[] = {[REMARK_PRINT] = &referee->printed, [REMARK_NOTE] = &referee->notes};
    if (referee->printed.length + referee->notes.length == 0)
        return;
    remarks_truncate(&record->remarks, record->move_count);
    for (enum remark_kind kind = REMARK_PRINT; kind <= REMARK_NOTE; kind++) {
        const struct remark source = {
            .kind = kind, .move = record->move_count + 1, .player = current_turn(referee)};
        remarks_add(&record->remarks, source, said[kind]->bytes, said[kind]->length);
        text_truncate(said[kind], 0);
    }
}

void referee_play(struct referee *referee, int move) {
    struct record *record = referee->record;
    const struct match_setup *match = &referee->match;
    if (match->watch)
        memcpy(referee->scratch, record->state, record->game->state_size);
    keep_remarks(referee);
    record_play(record, move);
    if (match->watch)
        match->watch(match->context, record, referee->scratch, text_string(&referee->reason));
    text_truncate(&referee->reason, 0);
}

void referee_forfeit(struct referee *referee, enum ending ending) {
    keep_remarks(referee);
    record_forfeit(referee->record, current_turn(referee), ending, referee->cause.cause);
}

static int random_move(const struct record *record, struct rng *rng) {
    return choose_random(record->game, record->state, &(struct search_context){.rng = rng});
}

static enum ending ask_player(struct referee *referee, int side, struct turn *turn, int *move) {
    const struct game *game = referee->record->game;
    const struct player_factory *factory = referee->match.factories[side - 1];
    struct player **player = &referee->players[side - 1];
    if (!*player)
        *player = factory->create(factory, &referee->seats[side - 1]);
    if (game->resample_hidden && !factory->is_builtin) {
        memcpy(referee->scratch, turn->state, game->state_size);
        game->resample_hidden(referee->scratch, side, &referee->resamplers[side - 1]);
        turn->state = referee->scratch;
    }
    const struct text *log = referee->match.keeps_prints ? referee->match.logs[side - 1] : NULL;
    const size_t logged = log ? log->length : 0;
    const enum ending ending = (*player)->choose(*player, turn, move, &referee->cause);
    if (log)
        text_add_bytes(&referee->printed, text_string(log) + logged, log->length - logged);
    if (ending != END_NORMAL || game_is_legal(game, referee->record->state, *move))
        return ending;
    error_set(&referee->cause, "the move chosen is not legal");
    return END_ILLEGAL;
}

enum ending referee_ask(struct referee *referee, int *move) {
    const struct record *record = referee->record;
    const struct game *game = record->game;
    struct turn turn = {.state = record->state,
                        .start = game->resample_hidden ? NULL : record->start,
                        .moves = record->moves,
                        .move_count = record->move_count};
    struct player *dice = referee->match.dice;
    const int side = game->turn(record->state);
    referee->cause.cause[0] = '\0';
    text_truncate(&referee->reason, 0);
    text_truncate(&referee->printed, 0);
    text_truncate(&referee->notes, 0);
    if (side == TURN_CHANCE && dice)
        return dice->choose(dice, &turn, move, &referee->cause);
    *move = side == TURN_CHANCE ? random_move(record, &referee->dice) : NO_MOVE;
    if (side != TURN_CHANCE && referee->pass != NO_MOVE &&
        game_is_legal(game, record->state, referee->pass))
        *move = game_forced_pass(game, record->state);
    return *move == NO_MOVE ? ask_player(referee, side, &turn, move) : END_NORMAL;
}

static enum ending take_turn(struct referee *referee) {
    int move;
    const enum ending ending = referee_ask(referee, &move);
    if (ending == END_NORMAL)
        referee_play(referee, move);
    else if (ending < END_UNFINISHED)
        referee_forfeit(referee, ending);
    return ending;
}

static enum ending play_chance_moves(struct referee *referee) {
    enum ending ending = END_NORMAL;
    while (ending == END_NORMAL && current_turn(referee) == TURN_CHANCE)
        ending = take_turn(referee);
    return ending;
}

/* Copies the next name in a list of moves. Two-character names need no separator: a1b2c3. */
static bool scan_move(const struct game *game, const char **names, char *name, size_t size) {
    const char *start = *names + strspn(*names, ", \t\n\v\f\r");
    if (!scan_word(names, ",", name, size))
        return false;
    if (strlen(name) <= 2 || !isalpha((unsigned char)name[2]))
        return true;
    const char pair[] = {name[0], name[1], '\0'};
    if (game_parse_move(game, name) == NO_MOVE && game_parse_move(game, pair) != NO_MOVE) {
        name[2] = '\0';
        *names = start + 2;
    }
    return true;
}

bool referee_play_names(struct referee *referee, const char *names, struct error *error) {
    const struct record *record = referee->record;
    const struct game *game = record->game;
    size_t count = 1;
    for (char name[48]; scan_move(game, &names, name, sizeof name); count++) {
        int move = game_parse_move(game, name);
        if (!game_is_legal(game, record->state, move)) {
            const int pass = game_forced_pass(game, record->state);
            if (pass != NO_MOVE)
                referee_play(referee, pass);
            if (play_chance_moves(referee) != END_NORMAL)
                return fail(error, "move %zu: %s", count, referee->cause.cause);
        }
        if (!game_read_move(game, record->state, name, &move, error))
            return fail(error, "move %zu: %s", count, error->cause);
        referee_play(referee, move);
    }
    return true;
}

void referee_play_opening(struct referee *referee, uint64_t count) {
    for (; count > 0; count--) {
        if (play_chance_moves(referee) != END_NORMAL || current_turn(referee) == TURN_OVER)
            return;
        referee_play(referee, random_move(referee->record, &referee->opening));
        referee->record->opening++;
    }
}

enum ending referee_run(struct referee *referee, uint64_t limit) {
    enum ending ending = limit > 0 ? play_chance_moves(referee) : END_NORMAL;
    for (; limit > 0 && ending == END_NORMAL && current_turn(referee) != TURN_OVER; limit--) {
        ending = take_turn(referee);
        if (ending == END_NORMAL)
            ending = play_chance_moves(referee);
    }
    return ending == END_NORMAL ? referee->record->ending : ending;
}
