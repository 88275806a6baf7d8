/* The history on the screen: step through a game's records, and find, replay, rename, export or
 * delete them. */
#pragma once

#include "core/game.h"
#include "term/terminal.h"

void browse_history(struct terminal *terminal, const struct game *game, double replay_speed);
