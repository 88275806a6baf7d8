/* A mask is a picture that gives a maze its outline: cells go where the picture has ink. */
#pragma once

#include "games/maze/generate/generate.h"

/* Reads a PBM, or text in which anything but a space, '.' or '0' is ink. Ink becomes TILE_WALL. */
bool mask_read(const char *path, struct maze *picture, struct error *error);

/* Scales the picture to the recipe's grid, and sets recipe.mask, which the caller frees. Scaling
 * can break thin parts, so pieces are then joined; in a picture that is not scaled they are an
 * error. */
bool mask_fit(const struct maze *picture, bool inverted, struct maze_recipe *recipe,
              struct error *error);

/* mask_pieces.c. A speck is a piece with less than a fiftieth of the area of the largest. */
void mask_drop_specks(struct grid *grid);
void mask_join_pieces(struct grid *grid); /* by the shortest bridges */
