/* Scenes and text on a cairo surface. */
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

/* One line of users' text in the current colour, shrunk if it is wider than `room`. The flags are
 * a label's. */
void painter_draw_text(struct painter *painter, struct point at, double size, double room,
                       unsigned flags, const char *text);

/* With its corner at `at`, and each of its units `scale` long. */
void painter_draw_scene(struct painter *painter, struct point at, double scale,
                        const struct scene *scene);
