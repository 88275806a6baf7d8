/* The body of the -solve tools of the board games. */
#pragma once

#include "core/game.h"

int solve_main(int argc, char **argv, const struct game *game, const char *examples);
