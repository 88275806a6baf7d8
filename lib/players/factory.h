/* Turns a PLAYER, as the command line or a rubric writes it, into a contestant. */
#pragma once

#include "core/player.h"
#include "players/lua/script.h"

/* A built-in name, FILE.lua[:key=value,...], exec:COMMAND or gtp:COMMAND. NULL on failure. */
struct player_factory *player_factory_open(const struct game *game, const char *player,
                                           struct error *error);

/* Keeps its own copy of the script. */
struct player_factory *player_factory_from_script(const char *name, const struct script *script);

/* An outside program, started afresh for each game. */
struct program {
    const char *command;  /* for /bin/sh */
    const char *folder;   /* where it starts; NULL for the tool's own */
    bool confined;        /* by bubblewrap: no network, and only the system and a copy of folder */
    uint64_t cpu_seconds; /* for a game; 0 for no limit */
};

/* It speaks the protocol of gamebox-exec(5). Keeps its own copy of the strings. */
struct player_factory *player_factory_from_program(const char *name, const struct program *program);

/* Whether bubblewrap is there and works on this machine. Ask before confining anything. */
bool program_can_confine(struct error *error);
