#include "report/ledger.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/output.h"
#include "base/parse.h"
#include "report/digest.h"
#include "report/history.h"
#include "report/page.h"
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

static bool add_line(struct ledger *ledger, const struct fields *fields, const char *sought,
                     struct error *error) {
    struct digest digest;
    if (!digest_read(fields, &digest, error))
        return false;
    const char *const texts[] = {digest.date, digest.players[0], digest.players[1]};
    bool is_sought = false;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        is_sought |= strcasestr(texts[i], sought) != NULL;
    if (!is_sought || strcasecmp(digest.game, ledger->game->name) != 0)
        return true;
    const struct ledger_line line = {hash_of(fields), ledger->texts.length, digest.outcome,
                                     fields_get(fields, "helped") != NULL};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        text_add_bytes(&ledger->texts, texts[i], strlen(texts[i]) + 1);
    ledger->lines = reserve(ledger->lines, &ledger->capacity, ledger->count + 1, sizeof line);
    ledger->lines[ledger->count++] = line;
    return true;
}

bool ledger_load(struct ledger *ledger, const char *sought, struct error *error) {
    bool exists;
    struct reader *reader = open_history(&exists, error);
    struct fields fields = {0};
    ledger->count = ledger->damaged = 0;
    text_cut(&ledger->texts, 0);
    if (!reader)
        return !exists;
    enum read_status status;
    while ((status = fields_read(reader, &fields, error)) != READ_END &&
           goes_on(ledger, &fields, error)) {
        if (status == READ_OK && add_line(ledger, &fields, sought, error))
            continue;
        if (status == READ_OK)
            error_locate(error, reader_name(reader), fields.line_number);
        if (ledger->damaged++ == 0)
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
    return digest_winner(&ledger->lines[line].outcome, ledger_text(ledger, line, LEDGER_PLAYER1),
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

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool ledger_export(const struct ledger *ledger, size_t line, size_t count, const char *path,
                   struct error *error) {
    struct output output;
    if (!output_open(&output, path, error))
        return false;
    if (has_extension(path, ".csv") || has_extension(path, ".json")) {
        export_table(ledger, line, count, has_extension(path, ".csv") ? TABLE_CSV : TABLE_JSON,
                     output.stream);
    } else if (!export_games(ledger, line, count, has_extension(path, ".html"), output.stream,
                             error)) {
        output_discard(&output);
        return false;
    }
    return output_commit(&output, error);
}

struct change {
    const struct ledger *ledger;
    uint64_t hash;
    const char *key, *old_name, *new_name; /* no key for everywhere; no names to delete */
    bool made;
};

static bool is_renamed(const struct change *change, const char *key, const char *value) {
    const bool names_player = change->key
                                  ? !strcasecmp(key, change->key)
                                  : !strcasecmp(key, "player1") || !strcasecmp(key, "player2");
    return names_player && strcmp(value, change->old_name) == 0;
}

static bool apply_change(void *context, uint64_t index, const struct fields *fields,
                         struct text *replacement) {
    struct change *change = context;
    bool changed = !change->new_name;
    (void)index;
    goes_on(change->ledger, fields, &(struct error){0}); /* a change is not left half made */
    if ((change->key || !change->new_name) && (change->made || hash_of(fields) != change->hash))
        return false;
    for (const char *key = NULL, *value = NULL;
         change->new_name && fields_next(fields, &key, &value);) {
        changed |= is_renamed(change, key, value);
        fields_add_line(replacement, key,
                        is_renamed(change, key, value) ? change->new_name : value);
    }
    for (const char *line = text_string(&fields->source); change->new_name && *line;
         line = strchr(line, '\n') + 1)
        if (*line == '#')
            text_add_bytes(replacement, line, strcspn(line, "\n") + 1);
    text_add(replacement, change->new_name ? "\n" : "");
    change->made |= changed;
    return changed;
}

static bool make_change(struct change change, struct error *error) {
    return history_edit(apply_change, &change, error) &&
           (change.made || fail(error, "the history no longer holds that"));
}

bool ledger_delete(const struct ledger *ledger, size_t line, struct error *error) {
    return make_change((struct change){ledger, ledger->lines[line].hash}, error);
}

bool ledger_rename(const struct ledger *ledger, size_t line, enum ledger_text player,
                   const char *name, bool everywhere, struct error *error) {
    return make_change((struct change){ledger, ledger->lines[line].hash,
                                       everywhere ? NULL : text_keys[player],
                                       ledger_text(ledger, line, player), name},
                       error);
}
