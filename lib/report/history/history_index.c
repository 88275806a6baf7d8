#include "report/history/history_index.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/output.h"
#include "base/parse.h"
#include "report/history/history.h"
#include "report/page.h"
#include "report/record_summary.h"
#include "report/replay.h"

static const char *const column_keys[] = {"date", "player1", "player2"};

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
    text_cut(&history->texts, 0);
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

const char *history_index_text(const struct history_index *history, size_t entry,
                               enum history_column column) {
    const char *text = history->texts.bytes + history->entries[entry].texts;
    for (int skipped = 0; skipped < (int)column; skipped++)
        text += strlen(text) + 1;
    return text;
}

const char *history_index_winner(const struct history_index *history, size_t entry) {
    return record_summary_winner(&history->entries[entry].result,
                                 history_index_text(history, entry, HISTORY_PLAYER1),
                                 history_index_text(history, entry, HISTORY_PLAYER2));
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
    const bool good = reader && seek_entry(history, entry, reader, &fields, error) &&
                      record_from_fields(record, history->game, &fields, error);
    fields_free(&fields);
    reader_close(reader);
    return good;
}

static void export_table(const struct history_index *history, size_t first, size_t count,
                         enum table_format format, FILE *out) {
    static const struct table_column columns[] = {
        {"date"}, {"player1"}, {"player2"}, {"score1", true}, {"score2", true}, {"winner"}, {0}};
    struct table *table = table_open(format, columns, out);
    for (size_t entry = first; entry < first + count; entry++) {
        for (size_t i = 0; i < COUNT_OF(column_keys); i++)
            table_cell(table, "%s", history_index_text(history, entry, i));
        for (int i = 0; i < 2; i++)
            table_cell(table, "%d", history->entries[entry].result.scores[i]);
        table_cell(table, "%s", history_index_winner(history, entry));
    }
    table_close(table);
}

static bool export_games(const struct history_index *history, size_t first, size_t count,
                         bool as_page, FILE *out, struct error *error) {
    struct reader *reader = open_history(error);
    struct fields fields = {0};
    struct record record = {0};
    struct text text = {0};
    bool good = reader;
    if (as_page)
        page_begin(&text, history->game->title);
    for (size_t entry = first; good && entry < first + count; entry++) {
        good = seek_entry(history, entry, reader, &fields, error) &&
               (!as_page || record_from_fields(&record, history->game, &fields, error));
        if (good && as_page)
            replay_add_headed(&text, &record);
        else
            text_printf(&text, "%s\n", text_string(&fields.source));
        if (as_page && entry + 1 == first + count)
            page_end(&text);
        text_write(&text, out);
        text_cut(&text, 0);
    }
    text_free(&text);
    record_free(&record);
    fields_free(&fields);
    reader_close(reader);
    return good;
}

bool history_index_export(const struct history_index *history, size_t entry, size_t count,
                          const char *path, struct error *error) {
    struct output output;
    if (!output_open(&output, path, error))
        return false;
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

struct change {
    const struct history_index *history;
    uint64_t hash;
    const char *key; /* the player to rename in that record; NULL for both, in every record */
    const char *old_name, *new_name;
    bool applied;
};

/* Only the first of several identical records is changed. */
static bool is_selected(const struct change *change, const struct fields *fields) {
    return !change->applied && hash_of(fields) == change->hash;
}

static bool delete_record(void *context, const struct fields *fields, struct text *replacement) {
    struct change *change = context;
    const bool deleted = is_selected(change, fields);
    (void)replacement;
    change->history->progress(change->history->progress_context, fields->line_number);
    change->applied |= deleted;
    return deleted;
}

static bool is_renamed(const struct change *change, const char *key, const char *value) {
    const bool names_player = change->key
                                  ? !strcasecmp(key, change->key)
                                  : !strcasecmp(key, "player1") || !strcasecmp(key, "player2");
    return names_player && strcmp(value, change->old_name) == 0;
}

static void add_comments(const struct fields *fields, struct text *out) {
    for (const char *line = text_string(&fields->source); *line; line = strchr(line, '\n') + 1)
        if (*line == '#')
            text_add_bytes(out, line, strcspn(line, "\n") + 1);
}

static bool rename_in_record(void *context, const struct fields *fields, struct text *replacement) {
    struct change *change = context;
    bool changed = false;
    change->history->progress(change->history->progress_context, fields->line_number);
    if (change->key && !is_selected(change, fields))
        return false;
    for (const char *key = NULL, *value = NULL; fields_next(fields, &key, &value);) {
        const bool renamed = is_renamed(change, key, value);
        fields_add_line(replacement, key, renamed ? change->new_name : value);
        changed |= renamed;
    }
    add_comments(fields, replacement);
    text_add_char(replacement, '\n');
    change->applied |= changed;
    return changed;
}

static bool apply_change(history_editor *edit, struct change change, struct error *error) {
    if (!history_edit(edit, &change, error))
        return false;
    return change.applied || fail(error, "that game or player is no longer in the history");
}

bool history_index_delete(const struct history_index *history, size_t entry, struct error *error) {
    const struct change change = {.history = history, .hash = history->entries[entry].hash};
    return apply_change(delete_record, change, error);
}

bool history_index_rename(const struct history_index *history, size_t entry,
                          enum history_column player, const char *name, bool everywhere,
                          struct error *error) {
    const struct change change = {.history = history,
                                  .hash = history->entries[entry].hash,
                                  .key = everywhere ? NULL : column_keys[player],
                                  .old_name = history_index_text(history, entry, player),
                                  .new_name = name};
    return apply_change(rename_in_record, change, error);
}
