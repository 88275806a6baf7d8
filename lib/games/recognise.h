/* Tells which game a file is of, by trying every game's reader on the start of it. */
#pragma once

#include "base/reader.h"
#include "core/game.h"

/* Consumes nothing. `game` is NULL if the file is empty, or holds records, which name their own. */
bool recognise_game(struct reader *reader, const struct game **game, struct error *error);
