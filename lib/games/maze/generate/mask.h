/* A mask is a picture that gives a maze its outline: cells go where the picture has ink. */
#pragma once

#include "games/maze/generate/generate.h"

/* Reads a PBM, or text in which anything but a space, '.' or '0' is ink. Ink comes back as wall. */
bool mask_read(const char *path, struct maze *picture, struct error *error);

/* Stretches the picture over the recipe's grid, and sets recipe.mask, which the caller frees.
 * Fails unless that leaves the cells in one piece. */
bool mask_fit(const struct maze *picture, bool inverted, struct maze_recipe *recipe,
              struct error *error);
