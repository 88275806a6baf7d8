/* Colours, and the palette that maps roles to them. A colour is SCENE_COLOUR(0xRRGGBB), or 0 for
 * none. */
#pragma once

#include "base/text.h"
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

/* A colour with one of these bits is the terminal's default, and its RGB value is an estimate. */
enum { COLOUR_DEFAULT_BACKGROUND = 1 << 25, COLOUR_DEFAULT_FOREGROUND = 1 << 26 };
uint32_t colour_terminal_foreground(uint32_t background);

int colour_luma(uint32_t colour); /* perceived brightness, from 0 to 255 (ITU-R BT.601) */

static inline bool colour_is_dark(uint32_t colour) {
    return colour_luma(colour) <= 140;
}

/* Blends toward black for a shade down to -1, and toward white for one up to 1. */
uint32_t colour_shade(uint32_t colour, float shade);

/* The foreground colour, or black or white if it has too little contrast with the background. */
uint32_t colour_legible(uint32_t foreground, uint32_t background);

/* The index of the nearest of xterm's 256 colours. */
int colour_index(uint32_t colour);
uint32_t colour_from_index(int index); /* from 16 to 255 */

struct palette {
    uint32_t chosen[ROLE_COUNT]; /* by the user; 0 where there was no choice */
};

/* The user's choice, else the game's, else the default. `scene` may be NULL. `heat` is used only
 * for ROLE_HEAT. */
uint32_t palette_colour(const struct palette *palette, const struct scene *scene, enum role role,
                        float heat);

/* The syntax is "ink=blue,mark=#ff8800". Reading changes only the roles that are named. */
bool palette_parse(struct palette *palette, const char *text, struct error *error);
void palette_write(const struct palette *palette, struct text *out);
