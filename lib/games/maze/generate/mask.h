/* A mask is a picture that gives a maze its outline: cells go where the picture has ink. */
#pragma once

#include "games/maze/generate/generate.h"

/* Reads a PBM, or text in which anything but a space, '.' or '0' is ink. Ink becomes TILE_WALL. */
bool mask_read(const char *path, struct maze *picture, struct error *error);

/* Scales the picture to the recipe's grid, and sets recipe.mask, which the caller frees. Fails
 * unless the cells are connected. */
bool mask_fit(const struct maze *picture, bool inverted, struct maze_recipe *recipe,
              struct error *error);
