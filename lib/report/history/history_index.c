#include "report/history/history_index.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/guard.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/parse.h"
#include "report/history/history.h"
#include "report/page.h"
#include "report/record_summary.h"
#include "report/replay.h"

/* Hashes only the keys and values, so that comments and line ends do not matter. */
static uint64_t hash_of(const struct fields *fields) {
    return hash_bytes(0, fields->bytes.bytes, fields->bytes.length);
}

static struct reader *open_history(struct error *error) {
    struct text path = {0};
    struct reader *reader =
        history_input_path(&path, error) ? reader_open(path.bytes, error) : NULL;
    text_free(&path);
    return reader;
}

static bool report_progress(const struct history_index *history, const struct fields *fields,
                            struct error *error) {
    return history->progress(history->progress_context, fields->line_number) ||
           fail(error, "reading was stopped before the end of the history");
}

static void add_if_matching(struct history_index *history, const struct fields *fields,
                            const struct record_summary *summary, const char *query) {
    const char *const texts[] = {summary->date, summary->players[0], summary->players[1]};
    bool matches = false;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        matches |= strcasestr(texts[i], query) != NULL;
    if (!matches || strcasecmp(summary->game, history->game->name) != 0)
        return;
    const struct history_entry entry = {.hash = hash_of(fields),
                                        .texts = history->texts.length,
                                        .result = summary->result,
                                        .helped = fields_get(fields, "helped") != NULL};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        text_add_bytes(&history->texts, texts[i], strlen(texts[i]) + 1);
    history->entries =
        reserve(history->entries, &history->capacity, history->count + 1, sizeof entry);
    history->entries[history->count++] = entry;
}

bool history_index_load(struct history_index *history, const char *query, struct error *error) {
    struct reader *reader = open_history(error);
    struct fields fields = {0};
    history->count = history->damaged = 0;
    text_truncate(&history->texts, 0);
    if (!reader)
        return false;
    struct record_summary summary;
    enum read_status status;
    while ((status = record_summary_read(reader, &fields, &summary, error)) != READ_END &&
           report_progress(history, &fields, error)) {
        if (status == READ_OK)
            add_if_matching(history, &fields, &summary, query);
        else if (history->damaged++ == 0)
            history->first_error = *error;
    }
    fields_free(&fields);
    reader_close(reader);
    return status == READ_END;
}

void history_index_free(struct history_index *history) {
    free(history->entries);
    text_free(&history->texts);
}

struct history_row history_index_row(const struct history_index *history, size_t entry) {
    struct history_row row = {.date = history->texts.bytes + history->entries[entry].texts};
    row.players[0] = row.date + strlen(row.date) + 1;
    row.players[1] = row.players[0] + strlen(row.players[0]) + 1;
    row.winner =
        record_summary_winner(&history->entries[entry].result, row.players[0], row.players[1]);
    return row;
}

/* Reads forward to an entry's record. */
static bool seek_entry(const struct history_index *history, size_t entry, struct reader *reader,
                       struct fields *fields, struct error *error) {
    for (enum read_status status; (status = fields_read(reader, fields, error)) != READ_END;) {
        if (!report_progress(history, fields, error))
            return false;
        if (status == READ_OK && hash_of(fields) == history->entries[entry].hash)
            return true;
    }
    return fail(error, "that game is no longer in the history");
}

bool history_index_record(const struct history_index *history, size_t entry, struct record *record,
                          struct error *error) {
    struct reader *reader = open_history(error);
    struct fields fields = {0};
    const bool found = reader && seek_entry(history, entry, reader, &fields, error) &&
                       record_from_fields(record, history->game, &fields, error);
    fields_free(&fields);
    reader_close(reader);
    return found;
}

static void export_table(const struct history_index *history, size_t first, size_t count,
                         enum table_format format, FILE *out) {
    static const struct table_column columns[] = {
        {"date"}, {"player1"}, {"player2"}, {"score1", true}, {"score2", true}, {"winner"}, {0}};
    struct table *table = table_open(format, columns, out);
    for (size_t entry = first; entry < first + count; entry++) {
        const struct history_row row = history_index_row(history, entry);
        table_cell(table, "%s", row.date);
        for (int i = 0; i < 2; i++)
            table_cell(table, "%s", row.players[i]);
        for (int i = 0; i < 2; i++)
            table_cell(table, "%d", history->entries[entry].result.scores[i]);
        table_cell(table, "%s", row.winner);
    }
    table_close(table);
}

static bool export_games(const struct history_index *history, size_t first, size_t count,
                         bool as_page, FILE *out, struct error *error) {
    struct reader *reader = open_history(error);
    struct fields fields = {0};
    struct record record = {0};
    struct text text = {0};
    bool found = reader;
    if (as_page)
        page_begin(&text, history->game->title);
    for (size_t entry = first; found && entry < first + count; entry++) {
        found = seek_entry(history, entry, reader, &fields, error) &&
                (!as_page || record_from_fields(&record, history->game, &fields, error));
        if (found && as_page)
            replay_add_headed(&text, &record);
        else
            text_printf(&text, "%s\n", text_string(&fields.source));
        if (as_page && entry + 1 == first + count)
            page_end(&text);
        text_write(&text, out);
        text_truncate(&text, 0);
    }
    text_free(&text);
    record_free(&record);
    fields_free(&fields);
    reader_close(reader);
    return found;
}

bool history_index_export(const struct history_index *history, size_t entry, size_t count,
                          const char *path, struct error *error) {
    struct output output;
    if (!output_open(&output, path, error))
        return false;
    guard_release(path); /* a person may export to the same file again */
    if (ends_with(path, ".csv") || ends_with(path, ".json")) {
        export_table(history, entry, count, ends_with(path, ".csv") ? TABLE_CSV : TABLE_JSON,
                     output.stream);
    } else if (!export_games(history, entry, count, ends_with(path, ".html"), output.stream,
                             error)) {
        output_discard(&output);
        return false;
    }
    return output_commit(&output, error);
}

struct edit {
    const struct history_index *history;
    struct history_change change;
    bool applied;
};

/* Writes the record with the new name. Returns whether the old name was in it. */
static bool rename_player(const struct edit *edit, const struct fields *fields, struct text *out) {
    static const char *const keys[] = {"player1", "player2"};
    const struct history_change *change = &edit->change;
    const int side = change->player - 1;
    const char *old_name = history_index_row(edit->history, change->entry).players[side];
    bool changed = false;
    for (const char *key = NULL, *value = NULL; fields_next(fields, &key, &value);) {
        const bool is_target =
            !strcasecmp(key, keys[side]) || (change->everywhere && !strcasecmp(key, keys[!side]));
        const bool renamed = is_target && strcmp(value, old_name) == 0;
        fields_add_line(out, key, renamed ? change->name : value);
        changed |= renamed;
    }
    for (const char *line = text_string(&fields->source); *line; line = strchr(line, '\n') + 1)
        if (*line == '#') /* keep the comments */
            text_add_bytes(out, line, strcspn(line, "\n") + 1);
    text_add_char(out, '\n');
    return changed;
}

static bool edit_record(void *context, const struct fields *fields, struct text *replacement) {
    struct edit *edit = context;
    const struct history_index *history = edit->history;
    history->progress(history->progress_context, fields->line_number);
    /* Only the first of several identical records is changed. */
    const bool is_selected =
        !edit->applied && hash_of(fields) == history->entries[edit->change.entry].hash;
    if (!is_selected && !edit->change.everywhere)
        return false;
    const bool changed = !edit->change.name || rename_player(edit, fields, replacement);
    edit->applied |= changed;
    return changed;
}

bool history_index_change(const struct history_index *history, struct history_change change,
                          struct error *error) {
    struct edit edit = {.history = history, .change = change};
    if (!history_edit(edit_record, &edit, error))
        return false;
    return edit.applied || fail(error, "that game or player is no longer in the history");
}