/* --dice and --deal: luck that the user gives in a file. Bad files end the tool. */
#pragma once

#include "core/player.h"

/* Rolls the file's numbers in turn, and stops the game when they run out. */
struct player *luck_read_dice(const struct game *game, const char *path);

/* The opening that the file's deck gives. Free it. */
void *luck_read_deal(const struct game *game, const struct rules *rules, const char *path);
