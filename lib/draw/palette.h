/* The colour of each role: the user's if one was chosen, else the game's, else Gamebox's own. */
#pragma once

#include "base/text.h"
#include "game/scene.h"

/* Colours are SCENE_COLOUR(0xRRGGBB), and 0 is none. Start a palette as {0}. */
struct palette {
    uint32_t chosen[ROLE_COUNT];
};

struct named_colour {
    const char *name;
    uint32_t colour;
};
extern const struct named_colour named_colours[]; /* ended by {0} */

/* `scene` may be NULL. `heat` matters to ROLE_HEAT alone. */
uint32_t palette_colour(const struct palette *palette, const struct scene *scene, enum role role,
                        float heat);

/* "ink=blue,mark=#ff8800": changes the roles that are named. */
bool palette_read(struct palette *palette, const char *text, struct error *error);
void palette_write(const struct palette *palette, struct text *out);

bool colour_parse(const char *text, uint32_t *colour, struct error *error); /* a name or #RRGGBB */

/* Red is channel 0, green 1 and blue 2. */
static inline int colour_channel(uint32_t colour, int channel) {
    return colour >> (16 - 8 * channel) & 0xFF;
}

int colour_brightness(uint32_t colour); /* to the eye, from 0 to 255 */
uint32_t colour_blend(uint32_t from, uint32_t to, float share);

/* The ink, or black or white if it could not be read on that ground. */
uint32_t colour_legible(uint32_t ink, uint32_t ground);

/* The nearest of a terminal's 256 colours. */
int colour_index(uint32_t colour);
