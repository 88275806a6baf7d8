/* The colour of each role: the user's if one was chosen, else the game's, else Gamebox's own. */
#pragma once

#include "base/text.h"
#include "draw/colour.h"

/* Start one as {0}. */
struct palette {
    uint32_t chosen[ROLE_COUNT];
};

/* `scene` may be NULL. `heat` matters to ROLE_HEAT alone. */
uint32_t palette_colour(const struct palette *palette, const struct scene *scene, enum role role,
                        float heat);

/* "ink=blue,mark=#ff8800": changes the roles that are named. */
bool palette_read(struct palette *palette, const char *text, struct error *error);
void palette_write(const struct palette *palette, struct text *out);
