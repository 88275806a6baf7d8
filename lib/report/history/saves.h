/* Games that are to be taken up again. Each is a record in a file of its own, with a few more keys,
 * so that no game is saved over another. */
#pragma once

#include "core/record.h"
#include "draw/palette.h"

/* What a record does not hold: each side's PLAYER, as the command line gives it, and its colour. */
struct seating {
    struct text players[2];
    struct palette palette;
};

enum { SAVES_LISTED_MAX = 20 };

/* Fills in the paths of a game's latest saves, newest first, and returns how many. Free each. */
int saves_list(const struct game *game, struct text paths[static SAVES_LISTED_MAX]);

/* `path` is that of the game's last save, which this replaces, or is empty. It gets the new one. */
bool save_write(struct text *path, const struct record *record, const struct seating *seating,
                struct error *error);
bool save_read(const char *path, const struct game *game, struct record *record,
               struct seating *seating, struct error *error);
void save_remove(struct text *path); /* and empties the path */

void seating_free(struct seating *seating);
