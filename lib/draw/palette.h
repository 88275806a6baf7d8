/* Maps a scene's roles to colours: the user's choice if any, else the game's, else the default. */
#pragma once

#include "base/text.h"
#include "draw/colour.h"

struct palette {
    uint32_t chosen[ROLE_COUNT]; /* by the user; 0 where there was no choice */
};

/* `scene` may be NULL. `heat` is used only for ROLE_HEAT. */
uint32_t palette_colour(const struct palette *palette, const struct scene *scene, enum role role,
                        float heat);

/* The syntax is "ink=blue,mark=#ff8800". Reading changes only the roles that are named. */
bool palette_parse(struct palette *palette, const char *text, struct error *error);
void palette_write(const struct palette *palette, struct text *out);
