/* The options and body that the -play tools share, and those of the board games' -solve tools. */
#pragma once

#include "core/game.h"

int play_main(int argc, char **argv, const struct game *game, const char *examples);
int solve_main(int argc, char **argv, const struct game *game, const char *examples);
