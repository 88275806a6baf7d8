/* Saved games. Each is a record with a few extra keys, in its own file, so that no game overwrites
 * another. */
#pragma once

#include "core/record.h"
#include "draw/palette.h"

/* What a record lacks: each side's PLAYER argument, the colours and the clock. */
struct player_setup {
    struct text specs[2];
    struct palette palette;
    uint64_t clock; /* the seconds spent on a puzzle */
};

enum { SAVES_LISTED_MAX = 20 };

struct save_list {
    struct text paths[SAVES_LISTED_MAX]; /* newest first */
    int count;
};
struct save_list saves_list(const struct game *game);
void save_list_free(struct save_list *saves);

/* `path` names the game's previous save, which is replaced, or is empty. It is set to the new path.
 */
bool saves_write(struct text *path, const struct record *record, const struct player_setup *players,
                 struct error *error);
bool saves_read(const char *path, const struct game *game, struct record *record,
                struct player_setup *players, struct error *error);
void saves_remove(struct text *path); /* and empties the path */

void player_setup_free(struct player_setup *players);
