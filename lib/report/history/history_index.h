/* One game's part of the history, as a list to look through and to edit. A line holds only what is
 * shown of a record, and finds it again by its hash, whatever other tools have done to the file. */
#pragma once

#include "core/record.h"

enum ledger_text { LEDGER_DATE, LEDGER_PLAYER1, LEDGER_PLAYER2 };

struct ledger_line {
    uint64_t hash;
    size_t texts; /* where they start in ledger.texts */
    struct record_result outcome;
    bool helped; /* the computer played some of it for a person */
};

/* Start one as {game}, or {game, watch, watcher}. */
struct ledger {
    const struct game *game;
    /* Hears of each record that is read, by its line. False stops anything but a change. */
    bool (*watch)(void *watcher, uint64_t line_number);
    void *watcher;
    struct ledger_line *lines;
    size_t count, capacity;
    struct text texts;
    size_t damaged;      /* records, of any game, that cannot be read */
    struct error damage; /* of the first */
};

/* Lists the games whose date or players hold `sought`, in either case. No file is no error. */
bool ledger_load(struct ledger *ledger, const char *sought, struct error *error);
void ledger_free(struct ledger *ledger);

const char *ledger_text(const struct ledger *ledger, size_t line, enum ledger_text which);
const char *ledger_winner(const struct ledger *ledger, size_t line); /* a name, "draw" or "" */

bool ledger_record(const struct ledger *ledger, size_t line, struct record *record,
                   struct error *error);

/* Writes `count` lines' games as the path's extension says: .csv, .json, .html, or else records. */
bool ledger_export(const struct ledger *ledger, size_t line, size_t count, const char *path,
                   struct error *error);

/* After these, load it again. With `everywhere`, a name changes in every record of every game. */
bool ledger_delete(const struct ledger *ledger, size_t line, struct error *error);
bool ledger_rename(const struct ledger *ledger, size_t line, enum ledger_text player,
                   const char *name, bool everywhere, struct error *error);
