/* Colour names and arithmetic. A colour is SCENE_COLOUR(0xRRGGBB), or 0 for none. */
#pragma once

#include "base/error.h"
#include "core/scene.h"

struct named_colour {
    const char *name;
    uint32_t colour;
};
extern const struct named_colour named_colours[]; /* terminated by {0} */

bool colour_parse(const char *text, uint32_t *colour, struct error *error); /* a name or #RRGGBB */

/* Red is channel 0, green 1 and blue 2. */
static inline int colour_channel(uint32_t colour, int channel) {
    return colour >> (16 - 8 * channel) & 0xFF;
}

/* Linear interpolation. */
uint32_t colour_blend(uint32_t from, uint32_t to, float fraction);

/* The foreground colour, or black or white if it has too little contrast with the background. */
uint32_t colour_legible(uint32_t foreground, uint32_t background);

/* The index of the nearest of xterm's 256 colours. */
int colour_index(uint32_t colour);
