#include "core/record.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* Derives the ending, the winner and the detail from the current position. */
static void update_result(struct record *record) {
    const struct game *game = record->game;
    const bool over = game->turn(record->state) == TURN_OVER;
    record->ending = over ? END_NORMAL : END_UNFINISHED;
    record->winner = over ? game_winner(game, record->state) : 0;
    text_truncate(&record->detail, 0);
    if (over && game->trace && game->trace->write_detail)
        game->trace->write_detail(record->start, record->moves, record->move_count, record->state,
                                  &record->detail);
}

void record_begin(struct record *record, const struct game *game, const struct rules *rules,
                  const void *start, uint64_t seed) {
    void *first = game_copy(game, start);
    struct rng deal = rng_stream(seed, STREAM_DEAL);
    if (!start)
        game->init(first, rules, &deal);
    free(record->start);
    free(record->state);
    record->game = game;
    record->rules = *rules;
    record->start = first;
    record->state = game_copy(game, first);
    record->has_seed = true;
    record->seed = seed;
    record->opening = record->move_count = 0;
    record->limits = DEFAULT_LIMITS;
    text_truncate(&record->players[0], 0);
    text_truncate(&record->players[1], 0);
    remarks_truncate(&record->remarks, 0);
    fields_clear(&record->extra);
    update_result(record);
}

static struct text copy_text(const struct text *text) {
    struct text copy = {0};
    text_add_bytes(&copy, text->bytes, text->length);
    return copy;
}

void record_copy(struct record *to, const struct record *from) {
    record_free(to);
    *to = *from;
    to->players[0] = copy_text(&from->players[0]);
    to->players[1] = copy_text(&from->players[1]);
    to->detail = copy_text(&from->detail);
    to->remarks = remarks_copy(&from->remarks);
    to->extra = (struct fields){.bytes = copy_text(&from->extra.bytes)};
    to->start = game_copy(from->game, from->start);
    to->state = game_copy(from->game, from->state);
    to->moves = duplicate(from->moves, from->move_count * sizeof *from->moves);
    to->move_capacity = from->move_count;
}

void record_free(struct record *record) {
    text_free(&record->players[0]);
    text_free(&record->players[1]);
    text_free(&record->detail);
    remarks_free(&record->remarks);
    fields_free(&record->extra);
    free(record->start);
    free(record->state);
    free(record->moves);
    *record = (struct record){0};
}

void record_play(struct record *record, int move) {
    record->moves =
        reserve(record->moves, &record->move_capacity, record->move_count + 1, sizeof move);
    record->moves[record->move_count++] = move;
    record->game->play(record->state, move);
    update_result(record);
}

void record_rewind(struct record *record, size_t kept) {
    record->move_count = MIN(kept, record->move_count);
    remarks_truncate(&record->remarks, record->move_count);
    memcpy(record->state, record->start, record->game->state_size);
    for (size_t i = 0; i < record->move_count; i++)
        record->game->play(record->state, record->moves[i]);
    update_result(record);
}

void record_forfeit(struct record *record, int loser, enum ending ending, const char *detail) {
    record->ending = ending;
    record->winner = opponent_of(loser);
    text_truncate(&record->detail, 0);
    text_add_printable(&record->detail, detail, strcspn(detail, "\n"), "");
}

bool record_play_name(struct record *record, const char *name, struct error *error) {
    const struct game *game = record->game;
    int move = game_parse_move(game, name);
    if (!game_is_legal(game, record->state, move)) {
        const int pass = game_forced_pass(game, record->state);
        if (pass != NO_MOVE)
            record_play(record, pass);
        if (!game_read_move(game, record->state, name, &move, error))
            return false;
    }
    record_play(record, move);
    return true;
}

struct record_walk record_walk(const struct record *record) {
    return (struct record_walk){.record = record,
                                .before = game_copy(record->game, record->start),
                                .state = game_copy(record->game, record->start),
                                .move = NO_MOVE};
}

bool record_step(struct record_walk *walk) {
    const struct record *record = walk->record;
    if (walk->played == record->move_count) {
        record_walk_end(walk);
        return false;
    }
    memcpy(walk->before, walk->state, record->game->state_size);
    walk->move = record->moves[walk->played++];
    record->game->play(walk->state, walk->move);
    return true;
}

void record_walk_end(struct record_walk *walk) {
    free(walk->before);
    free(walk->state);
    walk->before = walk->state = NULL;
}
