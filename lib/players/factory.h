/* Turns a PLAYER, as written on the command line or in a rubric, into a player factory. */
#pragma once

#include "core/player.h"
#include "players/lua/script.h"
#include "players/program.h"

/* A built-in name, FILE.lua[:key=value,...], exec:COMMAND or gtp:COMMAND. NULL on failure. */
struct player_factory *player_factory_open(const struct game *game, const char *player,
                                           struct error *error);

/* Each factory keeps a copy of its script or program. A program is started again for each game. */
struct player_factory *player_factory_from_script(const char *name, const struct script *script);
struct player_factory *player_factory_from_program(const char *name, const struct program *program);

/* Whether bubblewrap is installed and works on this machine. Check before confining a program. */
bool program_can_confine(struct error *error);
