#include "report/history/history_index.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/output.h"
#include "base/parse.h"
#include "report/history/history.h"
#include "report/page.h"
#include "report/record_summary.h"
#include "report/replay.h"

static const char *const text_keys[] = {"date", "player1", "player2"};

/* Of the keys and values alone, so that comments and line ends do not matter. */
static uint64_t hash_of(const struct fields *fields) {
    return hash_bytes(0, fields->bytes.bytes, fields->bytes.length);
}

static struct reader *open_history(bool *exists, struct error *error) {
    struct text path = {0};
    struct reader *reader =
        data_file_path(HISTORY_FILE, &path, error) ? reader_open(path.bytes, error) : NULL;
    *exists = access(text_string(&path), F_OK) == 0;
    text_free(&path);
    return reader;
}

/* Tells the watcher where the reading is. */
static bool goes_on(const struct ledger *ledger, const struct fields *fields, struct error *error) {
    return !ledger->watch || ledger->watch(ledger->watcher, fields->line_number) ||
           fail(error, "the reading was stopped before the end of the history");
}

static void add_if_sought(struct ledger *ledger, const struct fields *fields,
                          const struct record_summary *digest, const char *sought) {
    const char *const texts[] = {digest->date, digest->players[0], digest->players[1]};
    bool is_sought = false;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        is_sought |= strcasestr(texts[i], sought) != NULL;
    if (!is_sought || strcasecmp(digest->game, ledger->game->name) != 0)
        return;
    const struct ledger_line line = {hash_of(fields), ledger->texts.length, digest->outcome,
                                     fields_get(fields, "helped") != NULL};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        text_add_bytes(&ledger->texts, texts[i], strlen(texts[i]) + 1);
    ledger->lines = reserve(ledger->lines, &ledger->capacity, ledger->count + 1, sizeof line);
    ledger->lines[ledger->count++] = line;
}

bool ledger_load(struct ledger *ledger, const char *sought, struct error *error) {
    bool exists;
    struct reader *reader = open_history(&exists, error);
    struct fields fields = {0};
    ledger->count = ledger->damaged = 0;
    text_cut(&ledger->texts, 0);
    if (!reader)
        return !exists;
    struct record_summary digest;
    enum read_status status;
    while ((status = record_summary_read(reader, &fields, &digest, error)) != READ_END &&
           goes_on(ledger, &fields, error)) {
        if (status == READ_OK)
            add_if_sought(ledger, &fields, &digest, sought);
        else if (ledger->damaged++ == 0)
            ledger->damage = *error;
    }
    fields_free(&fields);
    reader_close(reader);
    return status == READ_END;
}

void ledger_free(struct ledger *ledger) {
    free(ledger->lines);
    text_free(&ledger->texts);
}

const char *ledger_text(const struct ledger *ledger, size_t line, enum ledger_text which) {
    const char *text = ledger->texts.bytes + ledger->lines[line].texts;
    for (int skipped = 0; skipped < (int)which; skipped++)
        text += strlen(text) + 1;
    return text;
}

const char *ledger_winner(const struct ledger *ledger, size_t line) {
    return record_summary_winner(&ledger->lines[line].outcome,
                                 ledger_text(ledger, line, LEDGER_PLAYER1),
                                 ledger_text(ledger, line, LEDGER_PLAYER2));
}

/* Reads on to a line's record. */
static bool seek_line(const struct ledger *ledger, size_t line, struct reader *reader,
                      struct fields *fields, struct error *error) {
    for (enum read_status status; (status = fields_read(reader, fields, error)) != READ_END;) {
        if (!goes_on(ledger, fields, error))
            return false;
        if (status == READ_OK && hash_of(fields) == ledger->lines[line].hash)
            return true;
    }
    return fail(error, "that game is no longer in the history");
}

bool ledger_record(const struct ledger *ledger, size_t line, struct record *record,
                   struct error *error) {
    bool exists;
    struct reader *reader = open_history(&exists, error);
    struct fields fields = {0};
    const bool good = reader && seek_line(ledger, line, reader, &fields, error) &&
                      record_from_fields(record, ledger->game, &fields, error);
    fields_free(&fields);
    reader_close(reader);
    return good;
}

static void export_table(const struct ledger *ledger, size_t first, size_t count,
                         enum table_format format, FILE *out) {
    static const struct table_column columns[] = {
        {"date"}, {"player1"}, {"player2"}, {"score1", true}, {"score2", true}, {"winner"}, {0}};
    struct table *table = table_open(format, columns, out);
    for (size_t line = first; line < first + count; line++) {
        for (size_t i = 0; i < COUNT_OF(text_keys); i++)
            table_cell(table, "%s", ledger_text(ledger, line, i));
        for (int i = 0; i < 2; i++)
            table_cell(table, "%d", ledger->lines[line].outcome.scores[i]);
        table_cell(table, "%s", ledger_winner(ledger, line));
    }
    table_close(table);
}

static bool export_games(const struct ledger *ledger, size_t first, size_t count, bool as_page,
                         FILE *out, struct error *error) {
    bool exists;
    struct reader *reader = open_history(&exists, error);
    struct fields fields = {0};
    struct record record = {0};
    struct text text = {0};
    bool good = reader;
    if (as_page)
        page_begin(&text, ledger->game->title);
    for (size_t line = first; good && line < first + count; line++) {
        good = seek_line(ledger, line, reader, &fields, error) &&
               (!as_page || record_from_fields(&record, ledger->game, &fields, error));
        if (good && as_page)
            replay_add_headed(&text, &record);
        else
            text_printf(&text, "%s\n", text_string(&fields.source));
        if (as_page && line + 1 == first + count)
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

bool ledger_export(const struct ledger *ledger, size_t line, size_t count, const char *path,
                   struct error *error) {
    struct output output;
    if (!output_open(&output, path, error))
        return false;
    if (ends_with(path, ".csv") || ends_with(path, ".json")) {
        export_table(ledger, line, count, ends_with(path, ".csv") ? TABLE_CSV : TABLE_JSON,
                     output.stream);
    } else if (!export_games(ledger, line, count, ends_with(path, ".html"), output.stream, error)) {
        output_discard(&output);
        return false;
    }
    return output_commit(&output, error);
}

struct change {
    const struct ledger *ledger;
    uint64_t hash;
    const char *key; /* of the player to rename in that record; NULL for either, in every record */
    const char *old_name, *new_name;
    bool made;
};

/* Of records that are the same, only the first is changed. */
static bool is_chosen(const struct change *change, const struct fields *fields) {
    return !change->made && hash_of(fields) == change->hash;
}

/* The watcher cannot stop a change, which would be left half made. */
static void tell_watcher(const struct change *change, const struct fields *fields) {
    goes_on(change->ledger, fields, &(struct error){0});
}

static bool delete_record(void *context, const struct fields *fields, struct text *replacement) {
    struct change *change = context;
    const bool deleted = is_chosen(change, fields);
    (void)replacement;
    tell_watcher(change, fields);
    change->made |= deleted;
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
    tell_watcher(change, fields);
    if (change->key && !is_chosen(change, fields))
        return false;
    for (const char *key = NULL, *value = NULL; fields_next(fields, &key, &value);) {
        const bool renamed = is_renamed(change, key, value);
        fields_add_line(replacement, key, renamed ? change->new_name : value);
        changed |= renamed;
    }
    add_comments(fields, replacement);
    text_add_char(replacement, '\n');
    change->made |= changed;
    return changed;
}

static bool make_change(history_editor *edit, struct change change, struct error *error) {
    return history_edit(edit, &change, error) &&
           (change.made || fail(error, "the history no longer holds that"));
}

bool ledger_delete(const struct ledger *ledger, size_t line, struct error *error) {
    return make_change(delete_record, (struct change){ledger, ledger->lines[line].hash}, error);
}

bool ledger_rename(const struct ledger *ledger, size_t line, enum ledger_text player,
                   const char *name, bool everywhere, struct error *error) {
    const struct change change = {ledger, ledger->lines[line].hash,
                                  everywhere ? NULL : text_keys[player],
                                  ledger_text(ledger, line, player), name};
    return make_change(rename_in_record, change, error);
}
