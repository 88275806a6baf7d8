/* The body of every -play tool. */
#pragma once

#include "core/game.h"

int play_main(int argc, char **argv, const struct game *game, const char *examples);
