/* An index of one game's records in the history, for browsing and editing. An entry holds only the
 * displayed columns, and finds its record by hash, even after other tools have changed the file. */
#pragma once

#include "core/record/text.h"

struct history_entry {
    uint64_t hash;
    size_t texts; /* the offset of its columns in history_index.texts */
    struct record_result result;
    bool helped; /* the computer played part of the game for a person */
};

/* The caller sets the first three fields. */
struct history_index {
    const struct game *game;
    /* Called for each record read. Returning false cancels any operation except an edit. */
    bool (*progress)(void *context, uint64_t line_number);
    void *progress_context;
    struct history_entry *entries;
    size_t count, capacity;
    struct text texts;
    size_t damaged; /* how many records, of any game, cannot be read */
    struct error first_error;
};

/* Lists the games whose date or players contain `query`, ignoring case. */
bool history_index_load(struct history_index *history, const char *query, struct error *error);
void history_index_free(struct history_index *history);

/* An entry's columns. The strings are valid until the index is reloaded. */
struct history_row {
    const char *date, *players[2], *winner;
};
struct history_row history_index_row(const struct history_index *history, size_t entry);
bool history_index_record(const struct history_index *history, size_t entry, struct record *record,
                          struct error *error);

/* Writes `count` games in the format of the path's extension: .csv, .json, .html, else records. */
bool history_index_export(const struct history_index *history, size_t entry, size_t count,
                          const char *path, struct error *error);

/* With a NULL `name`, deletes the entry's record. Otherwise renames player 1 or 2, in that record
 * or `everywhere`: in every record of every game. Reload the index afterwards. */
struct history_change {
    size_t entry;
    const char *name;
    int player;
    bool everywhere;
};
bool history_index_change(const struct history_index *history, struct history_change change,
                          struct error *error);