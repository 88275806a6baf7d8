/* Turns a PLAYER, as the command line or a rubric writes it, into a contestant. */
#pragma once

#include "game/player.h"

/* A built-in name, FILE.lua[:key=value,...], exec:COMMAND or gtp:COMMAND. NULL on failure. */
struct contestant *contestant_open(const struct game *game, const char *player,
                                   struct error *error);
