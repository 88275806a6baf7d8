/* Adapts a palette to the full screen, where the background may be dark or light and the user may
 * choose colours that hide each other. */
#pragma once

#include "draw/palette.h"

/* The colour, made lighter or darker if it could not be read on the background. */
uint32_t colour_readable(uint32_t colour, uint32_t background);

/* A palette in which the two players, the board and the background all differ. */
struct palette palette_for_screen(const struct palette *palette, const struct scene *scene,
                                  uint32_t terminal_background);

/* The colour behind the scene: the board's, unless the scene draws its own board or has none. */
uint32_t palette_backdrop(const struct palette *palette, const struct scene *scene,
                          uint32_t terminal_background);

/* A colour for the cursor that is neither a player's nor the board's. */
uint32_t palette_cursor(const struct palette *palette, const struct scene *scene);
