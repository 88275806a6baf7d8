/* Identifies the game of a file, by trying every game's reader on the start of the file. */
#pragma once

#include "base/reader.h"
#include "core/game.h"

/* Consumes no input. *game is NULL if the file is empty, or holds records, which name their game.
 */
bool recognise_game(struct reader *reader, const struct game **game, struct error *error);
