/* Reads the files of --dice and --deal, which replace the seed. A bad file ends the tool. */
#pragma once

#include "core/player.h"

/* A chance player that rolls the file's numbers in order, and stops the game when they run out. */
struct player *chance_file_read_dice(const struct game *game, const char *path);

/* The opening that the file's deck gives. The caller frees it. */
void *chance_file_read_deal(const struct game *game, const struct rules *rules, const char *path);
