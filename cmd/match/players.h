/* Enters the players that the command line names in a tournament. These exit on bad usage. */
#pragma once

#include "cli/options.h"
#include "match/tournament.h"

/* Takes the factory. A repeated name becomes "NAME #2", so that records distinguish the two. */
void players_enter(struct tournament *tournament, struct player_factory *factory);

/* Enters each word's player, and returns how many the first word gave: `sweep`, unless it is NULL,
 * replaces that player by one version for each of its values. */
int players_enter_named(struct tournament *tournament, struct cli_operands words,
                        const char *sweep);

/* After the games, warns of each option that a named player never read. */
void players_check_options(const struct tournament *tournament);
