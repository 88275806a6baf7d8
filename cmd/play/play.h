/* The options and body that all -play tools share. */
#pragma once

#include "core/game.h"

int play_main(int argc, char **argv, const struct game *game, const char *examples);
