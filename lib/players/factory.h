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

/* Makes a script's factory find out which options its players read and, if `profiles` is set, where
 * their steps go. This changes none of their moves or steps. Other factories are left alone. */
void player_factory_inspect(struct player_factory *factory, bool profiles);

/* Call these two after the games. The error is a warning that names the options never read. */
bool player_factory_check_options(const struct player_factory *factory, struct error *error);
void player_factory_add_profile(const struct player_factory *factory, struct text *out);

/* Whether bubblewrap is installed and works on this machine. Check before confining a program. */
bool program_can_confine(struct error *error);
