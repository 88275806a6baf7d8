/* Draws scenes and text on a cairo surface. */
#pragma once

#include <pango/pangocairo.h>

#include "draw/palette.h"

struct painter {
    cairo_t *cairo;
    PangoLayout *layouts[2]; /* plain and bold */
    const struct palette *palette;
};

struct painter painter_open(cairo_surface_t *surface, const struct palette *palette);
void painter_close(struct painter *painter);

void painter_set_colour(struct painter *painter, uint32_t colour);

/* Draws one line of untrusted text in the current colour, shrunk to `max_width` if need be. The
 * flags are those of a label shape. */
void painter_draw_text(struct painter *painter, struct point at, double size, double max_width,
                       unsigned flags, const char *text);

/* Draws the scene with its top left corner at `at`, and `scale` surface units per scene unit. */
void painter_draw_scene(struct painter *painter, struct point at, double scale,
                        const struct scene *scene);
