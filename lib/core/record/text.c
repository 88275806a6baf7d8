/* A record to and from its `key: value` form. */
#include "core/record.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/parse.h"
#include "core/record/positions.h"

static const char *const known_keys[] = {"game",  "version", "player1", "player2", "seed",
                                         "rules", "limits",  "start",   "opening", "moves",
                                         "score", "winner",  "end",     "detail",  NULL};
static const char *const limit_names[] = {"steps", "game-steps", "load-steps", "memory", NULL};
const char *const winner_names[] = {"draw", "1", "2", NULL};

static uint64_t *limit_at(struct limits *limits, int index) {
    uint64_t *const all[] = {&limits->move_steps, &limits->game_steps, &limits->load_steps,
                             &limits->megabytes};
    return all[index];
}

static void add_limits(struct limits limits, struct text *out) {
    struct limits standard = DEFAULT_LIMITS;
    for (int i = 0; limit_names[i]; i++)
        if (*limit_at(&limits, i) != *limit_at(&standard, i))
            text_printf(out, "%s%s=%" PRIu64, out->length ? " " : "", limit_names[i],
                        *limit_at(&limits, i));
}

static bool read_limits(const char *text, struct limits *limits, struct error *error) {
    char name[32], value[32];
    for (int index; scan_word(&text, "=", name, sizeof name);) {
        scan_word(&text, "=", value, sizeof value);
        if (!parse_choice(name, limit_names, &index, error) ||
            !parse_number(value, 0, UINT64_MAX, limit_at(limits, index), error))
            return false;
    }
    return true;
}

void record_add_moves(const struct record *record, struct text *out) {
    for (size_t i = 0; i < record->move_count; i++) {
        if (i)
            text_add_char(out, ' ');
        game_add_move(record->game, record->moves[i], out);
    }
}

static void add_start(const struct record *record, struct text *out) {
    const struct game *game = record->game;
    void *opening = game_copy(game, NULL);
    game->init(opening, &record->rules, NULL);
    if (game->resample_hidden || memcmp(opening, record->start, game->state_size) != 0)
        game->write(record->start, POSITION_LINE, out);
    free(opening);
}

static void add_unless_empty(struct text *out, const char *key, const struct text *value) {
    if (value->length)
        fields_add_line(out, key, value->bytes);
}

void record_write(const struct record *record, struct text *out) {
    const struct game *game = record->game;
    struct text rules = {0}, limits = {0}, start = {0}, diagram = {0};
    rules_write(game->settings, &record->rules, &rules);
    add_limits(record->limits, &limits);
    add_start(record, &start);
    game->write(record->state, POSITION_DIAGRAM, &diagram);

    text_printf(out, "game: %s\nversion: %d\n", game->name, RECORD_VERSION);
    add_unless_empty(out, "player1", &record->players[0]);
    add_unless_empty(out, "player2", &record->players[1]);
    if (record->has_seed)
        text_printf(out, "seed: %" PRIu64 "\n", record->seed);
    add_unless_empty(out, "rules", &rules);
    add_unless_empty(out, "limits", &limits);
    add_unless_empty(out, "start", &start);
    if (record->opening)
        text_printf(out, "opening: %" PRIu64 "\n", record->opening);
    text_add(out, record->move_count ? "moves: " : "moves:");
    record_add_moves(record, out);
    text_printf(out, "\nscore: %d %d\n", game->score(record->state, 1),
                game->score(record->state, 2));
    if (record->ending < END_UNFINISHED)
        text_printf(out, "winner: %s\nend: %s\n", winner_names[record->winner],
                    ending_names[record->ending]);
    add_unless_empty(out, "detail", &record->detail);
    text_add(out, text_string(&record->others));
    text_add_indented(out, "# ", text_string(&diagram));
    text_add_char(out, '\n');

    text_free(&rules);
    text_free(&limits);
    text_free(&start);
    text_free(&diagram);
}

static bool blame_key(const char *key, struct error *error) {
    return fail(error, "the record's '%s': %s", key, error->cause);
}

static bool read_count(const struct fields *fields, const char *key, uint64_t *count,
                       struct error *error) {
    const char *text = fields_get(fields, key);
    return !text || parse_number(text, 0, UINT64_MAX, count, error) || blame_key(key, error);
}

bool record_check_head(const struct fields *fields, struct error *error) {
    uint64_t version = RECORD_VERSION;
    if (!*fields_text(fields, "game"))
        return fail(error, "the record has no 'game'");
    if (!read_count(fields, "version", &version, error))
        return false;
    if (version > RECORD_VERSION)
        return fail(error, "the record is of version %" PRIu64 ", which needs a later Gamebox",
                    version);
    return true;
}

static bool read_start(struct record *record, const struct game *game, const struct fields *fields,
                       struct error *error) {
    struct rules rules = rules_default(game->settings);
    const char *text = fields_get(fields, "start");
    if (!rules_read(game->settings, fields_text(fields, "rules"), &rules, error))
        return blame_key("rules", error);
    void *start = game_copy(game, NULL);
    game->init(start, &rules, NULL);
    const bool good = !text || position_from_text(game, &rules, text, start, error);
    if (good)
        record_begin(record, game, &rules, start, 0);
    free(start);
    return good || blame_key("start", error);
}

static bool read_moves(struct record *record, const char *names, struct error *error) {
    for (char name[48]; scan_word(&names, ",", name, sizeof name);)
        if (!record_play_name(record, name, error))
            return fail(error, "the record's move %zu: %s", record->move_count + 1, error->cause);
    return true;
}

bool record_read_result(const struct fields *fields, struct record_result *outcome,
                        struct error *error) {
    const char *score = fields_get(fields, "score"), *winner = fields_get(fields, "winner"),
               *end = fields_get(fields, "end");
    int ending = winner ? END_NORMAL : END_UNFINISHED;
    *outcome = (struct record_result){.has_score = score != NULL};
    for (int i = 0; score && i < 2; i++) {
        uint64_t points;
        if (!scan_number(&score, INT32_MAX, &points) || (i == 1 && *score))
            return fail(error, "the record's 'score' is not two numbers");
        outcome->scores[i] = (int)points;
    }
    if (winner && !parse_choice(winner, winner_names, &outcome->winner, error))
        return blame_key("winner", error);
    if (end && !parse_choice(end, ending_names, &ending, error))
        return blame_key("end", error);
    if (end && (!winner || (ending != END_NORMAL && outcome->winner == 0)))
        return fail(error, "the record ends by '%s', but names no winner", end);
    outcome->ending = ending;
    return true;
}

static bool read_ending(struct record *record, const struct fields *fields, struct error *error) {
    const int first = record->game->score(record->state, 1),
              second = record->game->score(record->state, 2);
    struct record_result said;
    if (!record_read_result(fields, &said, error))
        return false;
    if (said.has_score && (said.scores[0] != first || said.scores[1] != second))
        return fail(error, "the record's score is %d %d, but its moves give %d %d", said.scores[0],
                    said.scores[1], first, second);
    if (said.ending == END_UNFINISHED)
        return true;
    if (said.ending != END_NORMAL)
        record_forfeit(record, opponent_of(said.winner), said.ending,
                       fields_text(fields, "detail"));
    else if (record->ending != END_NORMAL)
        return fail(error, "the record names a winner, but its moves do not finish the game");
    else if (said.winner != record->winner)
        return fail(error, "the record's winner is %s, but its moves give %s",
                    winner_names[said.winner], winner_names[record->winner]);
    return true;
}

static void keep_unknown_keys(struct record *record, const struct fields *fields) {
    for (const char *key = NULL, *value = NULL; fields_next(fields, &key, &value);) {
        const char *const *known = known_keys;
        while (*known && strcasecmp(*known, key) != 0)
            known++;
        if (!*known)
            fields_add_line(&record->others, key, value);
    }
}

bool record_from_fields(struct record *record, const struct game *game, const struct fields *fields,
                        struct error *error) {
    if (!record_check_head(fields, error))
        return false;
    if (strcasecmp(fields_text(fields, "game"), game->name) != 0)
        return fail(error, "this is a record of %.40s, not of %s", fields_text(fields, "game"),
                    game->name);
    if (!read_start(record, game, fields, error))
        return false;
    text_add(&record->players[0], fields_text(fields, "player1"));
    text_add(&record->players[1], fields_text(fields, "player2"));
    keep_unknown_keys(record, fields);
    record->has_seed = fields_get(fields, "seed") != NULL;
    return read_count(fields, "seed", &record->seed, error) &&
           read_count(fields, "opening", &record->opening, error) &&
           (read_limits(fields_text(fields, "limits"), &record->limits, error) ||
            blame_key("limits", error)) &&
           read_moves(record, fields_text(fields, "moves"), error) &&
           read_ending(record, fields, error);
}
