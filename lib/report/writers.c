#include "report/writers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/parse.h"
#include "core/record/text.h"
#include "report/escape.h"

const char *const record_formats[] = {"record", "board", "line", "tsv", "json", "summary", NULL};

const char *record_format_heading(enum record_format format) {
    return format == RECORD_FORMAT_TSV
               ? "game\tplayer1\tplayer2\tseed\tscore1\tscore2\twinner\tend\tdetail\tmoves\n"
               : "";
}

static void add_cell(const struct text *cell, struct text *out) {
    const char *text = text_string(cell);
    text_add(out, looks_like_formula(text) || *text == '"' ? "'" : "");
    text_add_printable(out, text, cell->length, "");
    text_add_char(out, '\t');
}

static void add_tsv(const struct record *record, struct text *out) {
    const struct game *game = record->game;
    text_printf(out, "%s\t", game->name);
    add_cell(&record->players[0], out);
    add_cell(&record->players[1], out);
    if (record->has_seed)
        text_printf(out, "%" PRIu64, record->seed);
    text_printf(out, "\t%d\t%d\t", game->score(record->state, 1), game->score(record->state, 2));
    if (record->ending == END_UNFINISHED)
        text_add(out, "\t\t");
    else
        text_printf(out, "%s\t%s\t", winner_names[record->winner], ending_names[record->ending]);
    add_cell(&record->detail, out);
    record_add_moves(record, out);
    text_add_char(out, '\n');
}

/* Appends space-separated words as a JSON array, with `quote` around each. */
static void add_json_list(const char *words, const char *quote, struct text *out) {
    text_add_char(out, '[');
    for (size_t length; (length = strcspn(words, " ")); words += length + (words[length] == ' '))
        text_printf(out, "%s%.*s%s%s", quote, (int)length, words, quote, words[length] ? ", " : "");
    text_add_char(out, ']');
}

/* Jansson is not used, because its integers are signed and cannot hold every seed. */
static void add_json_field(struct text *out, const char *key, const char *value) {
    char *copy = duplicate_string(value);
    escape_json(out, key);
    text_add(out, ": ");
    if (!strcmp(key, "moves") || !strcmp(key, "score"))
        add_json_list(value, strcmp(key, "moves") == 0 ? "\"" : "", out);
    else if (!strcmp(key, "version") || !strcmp(key, "seed") || !strcmp(key, "opening") ||
             (!strcmp(key, "winner") && strcmp(value, winner_names[0]) != 0))
        text_add(out, value);
    else
        escape_json(out, trim(copy)); /* as in a record, the spaces around a value do not count */
    text_add(out, ", ");
    free(copy);
}

static void add_json_remarks(const struct remarks *remarks, struct text *out) {
    for (size_t i = 0; i < remarks->count; i++) {
        const struct remark *remark = &remarks->items[i];
        text_printf(out, "%s{\"move\": %zu, \"player\": %d, \"%s\": ", i ? ", " : "\"remarks\": [",
                    remark->move, remark->player, remark_keys[remark->kind]);
        escape_json(out, remark->line);
        text_add(out, i + 1 < remarks->count ? "}" : "}], ");
    }
}

static void add_json(const struct record *record, struct text *out) {
    struct text position = {0};
    text_add_char(out, '{');
    record_write_fields(record, add_json_field, out);
    add_json_remarks(&record->remarks, out);
    record->game->write(record->state, POSITION_LINE, &position);
    text_add(out, "\"position\": ");
    escape_json(out, text_string(&position));
    text_add(out, "}\n");
    text_free(&position);
}

void record_format_write(const struct record *record, enum record_format format, struct text *out) {
    const enum position_format style =
        format == RECORD_FORMAT_LINE ? POSITION_LINE : POSITION_DIAGRAM;
    if (format == RECORD_FORMAT_RECORD) {
        record_write(record, out);
    } else if (format == RECORD_FORMAT_TSV) {
        add_tsv(record, out);
    } else if (format == RECORD_FORMAT_JSON) {
        add_json(record, out);
    } else if (format != RECORD_FORMAT_SUMMARY) {
        record->game->write(record->state, style, out);
        text_add_char(out, '\n');
    }
}

static void add_trace_remarks(const struct record *record, size_t move, struct text *out) {
    size_t count;
    const struct remark *remarks = remarks_of_move(&record->remarks, move, &count);
    for (size_t i = 0; i < count; i++)
        text_printf(out, "  player %d %ss: %s\n", remarks[i].player, remark_keys[remarks[i].kind],
                    remarks[i].line);
}

void record_format_trace(const struct record *record, const void *before, const char *reason,
                         struct text *out) {
    const struct game *game = record->game;
    const int move = before ? record->moves[record->move_count - 1] : NO_MOVE;
    if (game->trace && game->trace->narrate) {
        text_add_indented(out, "", reason);
        game->trace->narrate(before, move, record->state, out);
    } else if (before) {
        text_printf(out, "Move %zu: player %d plays ", record->move_count, game->turn(before));
        game_add_move(game, move, out);
        text_printf(out, ", %d to %d.%s%s\n", game->score(record->state, 1),
                    game->score(record->state, 2), *reason ? " " : "", reason);
    }
    if (before)
        add_trace_remarks(record, record->move_count, out);
}

void record_format_last_words(const struct record *record, struct text *out) {
    size_t count;
    const struct remark *first = remarks_of_move(&record->remarks, record->move_count + 1, &count);
    if (!first)
        return;
    text_printf(out, "Then player %d makes no move.\n", first->player);
    add_trace_remarks(record, first->move, out);
}
