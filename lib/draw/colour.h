/* Colours, which are SCENE_COLOUR(0xRRGGBB) or 0 for none: their names, and sums on them. */
#pragma once

#include "base/error.h"
#include "core/scene.h"

struct named_colour {
    const char *name;
    uint32_t colour;
};
extern const struct named_colour named_colours[]; /* ended by {0} */

bool colour_parse(const char *text, uint32_t *colour, struct error *error); /* a name or #RRGGBB */

/* Red is channel 0, green 1 and blue 2. */
static inline int colour_channel(uint32_t colour, int channel) {
    return colour >> (16 - 8 * channel) & 0xFF;
}

uint32_t colour_blend(uint32_t from, uint32_t to, float share);

/* The ink, or black or white if it could not be read on that ground. */
uint32_t colour_legible(uint32_t ink, uint32_t ground);

/* The nearest of a terminal's 256 colours. */
int colour_index(uint32_t colour);
