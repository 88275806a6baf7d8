#include "core/record/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/parse.h"
#include "core/record/positions.h"

static const char *const known_keys[] = {"game",  "version", "player1", "player2", "seed",
                                         "rules", "limits",  "start",   "opening", "moves",
                                         "score", "winner",  "end",     "detail",  NULL};
static const char *const limit_names[] = {"steps", "game-steps", "load-steps", "memory", NULL};
const char *const winner_names[] = {"draw", "1", "2", NULL};

/* The limit that is called limit_names[index]. */
static uint64_t *limit_at(struct limits *limits, int index) {
    uint64_t *const all[] = {&limits->move_steps, &limits->game_steps, &limits->load_steps,
                             &limits->megabytes};
    return all[index];
}

/* Appends the limits that differ from the defaults. */
static void write_limits(struct limits limits, struct text *out) {
    struct limits defaults = DEFAULT_LIMITS;
    for (int i = 0; limit_names[i]; i++)
        if (*limit_at(&limits, i) != *limit_at(&defaults, i))
            text_printf(out, "%s%s=%" PRIu64, out->length ? " " : "", limit_names[i],
                        *limit_at(&limits, i));
}

/* Appends the first position, unless the rules alone determine it. */
static void write_start(const struct record *record, struct text *out) {
    const struct game *game = record->game;
    void *opening = game_copy(game, NULL);
    game->init(opening, &record->rules, NULL);
    if (game->resample_hidden || memcmp(opening, record->start, game->state_size) != 0)
        game->write(record->start, POSITION_LINE, out);
    free(opening);
}

void record_add_moves(const struct record *record, struct text *out) {
    for (size_t i = 0; i < record->move_count; i++) {
        if (i)
            text_add_char(out, ' ');
        game_add_move(record->game, record->moves[i], out);
    }
}

/* Writes the value, unless it is empty, and clears it for the next field. */
static void flush_field(field_writer *write, struct text *out, const char *key,
                        struct text *value) {
    if (value->length)
        write(out, key, value->bytes);
    text_truncate(value, 0);
}

void record_write_fields(const struct record *record, field_writer *write, struct text *out) {
    const struct game *game = record->game;
    struct text buffer = {0}, *value = &buffer;
    write(out, "game", game->name);
    text_printf(value, "%d", RECORD_VERSION);
    flush_field(write, out, "version", value);
    for (int i = 0; i < 2; i++)
        if (record->players[i].length)
            write(out, i ? "player2" : "player1", record->players[i].bytes);
    if (record->has_seed)
        text_printf(value, "%" PRIu64, record->seed);
    flush_field(write, out, "seed", value);
    rules_write(game->settings, &record->rules, value);
    flush_field(write, out, "rules", value);
    write_limits(record->limits, value);
    flush_field(write, out, "limits", value);
    write_start(record, value);
    flush_field(write, out, "start", value);
    if (record->opening)
        text_printf(value, "%" PRIu64, record->opening);
    flush_field(write, out, "opening", value);
    record_add_moves(record, value);
    write(out, "moves", text_string(value));
    text_truncate(value, 0);
    text_printf(value, "%d %d", game->score(record->state, 1), game->score(record->state, 2));
    flush_field(write, out, "score", value);
    if (record->ending < END_UNFINISHED) {
        write(out, "winner", winner_names[record->winner]);
        write(out, "end", ending_names[record->ending]);
    }
    if (record->detail.length)
        write(out, "detail", record->detail.bytes);
    for (const char *key = NULL, *text = NULL; fields_next(&record->extra, &key, &text);)
        write(out, key, text);
    text_free(value);
}

static void write_remarks(const struct remarks *remarks, struct text *out) {
    struct text value = {0};
    for (size_t i = 0; i < remarks->count; i++) {
        remark_write(&remarks->items[i], &value);
        flush_field(fields_add_line, out, remark_keys[remarks->items[i].kind], &value);
    }
    text_free(&value);
}

void record_write(const struct record *record, struct text *out) {
    struct text diagram = {0};
    record_write_fields(record, fields_add_line, out);
    write_remarks(&record->remarks, out);
    record->game->write(record->state, POSITION_DIAGRAM, &diagram);
    text_add_indented(out, "# ", text_string(&diagram));
    text_add_char(out, '\n');
    text_free(&diagram);
}

/* Names the key in the error, and returns false. */
static bool fail_at_key(const char *key, struct error *error) {
    return fail(error, "the record's '%s': %s", key, error->cause);
}

/* Leaves *number unchanged if the key is absent. */
static bool read_number(const struct fields *fields, const char *key, uint64_t *number,
                        struct error *error) {
    const char *text = fields_get(fields, key);
    if (text && !parse_number(text, 0, UINT64_MAX, number, error))
        return fail_at_key(key, error);
    return true;
}

bool record_check_header(const struct fields *fields, struct error *error) {
    uint64_t version = RECORD_VERSION;
    if (!*fields_text(fields, "game"))
        return fail(error, "the record has no 'game'");
    if (!read_number(fields, "version", &version, error))
        return false;
    if (version > RECORD_VERSION)
        return fail(error, "the record is of version %" PRIu64 ", which needs a later Gamebox",
                    version);
    return true;
}

static bool read_start(struct record *record, const struct game *game, const struct fields *fields,
                       struct error *error) {
    struct rules rules = rules_default(game->settings);
    if (!rules_read(game->settings, fields_text(fields, "rules"), &rules, error))
        return fail_at_key("rules", error);
    const char *text = fields_get(fields, "start");
    void *start = game_copy(game, NULL);
    game->init(start, &rules, NULL);
    const bool valid = !text || position_from_text(game, &rules, text, start, error);
    if (valid)
        record_begin(record, game, &rules, start, 0);
    free(start);
    return valid ? true : fail_at_key("start", error);
}

static bool read_limits(const char *text, struct limits *limits, struct error *error) {
    char name[32], value[32];
    for (int index; scan_word(&text, "=", name, sizeof name);) {
        scan_word(&text, "=", value, sizeof value);
        if (!parse_choice(name, limit_names, &index, error))
            return false;
        if (!parse_number(value, 0, UINT64_MAX, limit_at(limits, index), error))
            return false;
    }
    return true;
}

static bool read_moves(struct record *record, const char *names, struct error *error) {
    for (char name[48]; scan_word(&names, ",", name, sizeof name);)
        if (!record_play_name(record, name, error))
            return fail(error, "the record's move %zu: %s", record->move_count + 1, error->cause);
    return true;
}

bool record_read_result(const struct fields *fields, struct record_result *result,
                        struct error *error) {
    const char *score = fields_get(fields, "score");
    const char *winner = fields_get(fields, "winner");
    const char *end = fields_get(fields, "end");
    int ending = winner ? END_NORMAL : END_UNFINISHED;
    *result = (struct record_result){.has_score = score != NULL};
    for (int i = 0; score && i < 2; i++) {
        uint64_t points;
        if (!scan_number(&score, INT32_MAX, &points) || (i == 1 && *score))
            return fail(error, "the record's 'score' is not two numbers");
        result->scores[i] = (int)points;
    }
    if (winner && !parse_choice(winner, winner_names, &result->winner, error))
        return fail_at_key("winner", error);
    if (end && !parse_choice(end, ending_names, &ending, error))
        return fail_at_key("end", error);
    if (end && (!winner || (ending != END_NORMAL && result->winner == 0)))
        return fail(error, "the record ends by '%s', but names no winner", end);
    result->ending = ending;
    return true;
}

/* Checks the stated result against the replayed moves, and applies a stated forfeit. */
static bool read_ending(struct record *record, const struct fields *fields, struct error *error) {
    const int first = record->game->score(record->state, 1);
    const int second = record->game->score(record->state, 2);
    struct record_result stated;
    if (!record_read_result(fields, &stated, error))
        return false;
    if (stated.has_score && (stated.scores[0] != first || stated.scores[1] != second))
        return fail(error, "the record's score is %d %d, but its moves give %d %d",
                    stated.scores[0], stated.scores[1], first, second);
    if (stated.ending == END_UNFINISHED)
        return true;
    if (stated.ending != END_NORMAL)
        record_forfeit(record, opponent_of(stated.winner), stated.ending,
                       fields_text(fields, "detail"));
    else if (record->ending != END_NORMAL)
        return fail(error, "the record names a winner, but its moves do not finish the game");
    else if (stated.winner != record->winner)
        return fail(error, "the record's winner is %s, but its moves give %s",
                    winner_names[stated.winner], winner_names[record->winner]);
    return true;
}

bool record_from_fields(struct record *record, const struct game *game, const struct fields *fields,
                        struct error *error) {
    if (!record_check_header(fields, error))
        return false;
    if (strcasecmp(fields_text(fields, "game"), game->name) != 0)
        return fail(error, "this is a record of %.40s, not of %s", fields_text(fields, "game"),
                    game->name);
    if (!read_start(record, game, fields, error))
        return false;

    text_add(&record->players[0], fields_text(fields, "player1"));
    text_add(&record->players[1], fields_text(fields, "player2"));
    uint32_t seen = 0;
    for (const char *key = NULL, *value = NULL; fields_next(fields, &key, &value);) {
        if (remarks_read(&record->remarks, key, value))
            continue;
        const int index = find_word(key, known_keys);
        if (index < 0)
            fields_add(&record->extra, key, value);
        else if (seen >> index & 1)
            return fail(error, "the record has more than one '%s'", known_keys[index]);
        else
            seen |= 1u << index;
    }
    record->has_seed = fields_get(fields, "seed") != NULL;
    if (!read_number(fields, "seed", &record->seed, error))
        return false;
    if (!read_number(fields, "opening", &record->opening, error))
        return false;
    if (!read_limits(fields_text(fields, "limits"), &record->limits, error))
        return fail_at_key("limits", error);

    if (!read_moves(record, fields_text(fields, "moves"), error))
        return false;
    return read_ending(record, fields, error);
}

bool record_from_text(struct record *record, const struct game *game, const char *text,
                      struct error *error) {
    struct reader *reader = reader_from_bytes("record", text, strlen(text));
    struct fields fields = {0};
    bool valid = fields_read(reader, &fields, error) != READ_BAD;
    if (valid)
        valid = record_from_fields(record, game, &fields, error);
    fields_free(&fields);
    reader_close(reader);
    return valid;
}
