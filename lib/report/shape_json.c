#include "report/shape_json.h"

#include <math.h>

#include "draw/palette.h"
#include "report/escape.h"

static double rounded(double value) {
    return round(value * 1000) / 1000;
}

static void add_point(struct text *out, const char *command, struct point centre, double radius,
                      double angle) {
    text_printf(out, "%s%g %g", command, rounded(centre.x + radius * cos(angle)),
                rounded(centre.y + radius * sin(angle)));
}

/* Draws clockwise from the current point. One SVG arc cannot be a full circle, so any arc of more
 * than a quarter turn is drawn in two halves. */
static void add_arc(struct text *out, struct point centre, double radius, double from, double to) {
    for (int half = to - from > M_PI / 2 + 0.01 ? 1 : 2; half <= 2; half++) {
        text_printf(out, "A%g %g 0 0 1", rounded(radius), rounded(radius));
        add_point(out, " ", centre, radius, from + (to - from) * half / 2);
    }
}

static void add_box(struct text *out, const struct shape *box) {
    const float radius = box->radius;
    for (int corner = 0; corner < 4; corner++) {
        const struct point centre = {corner % 3 ? box->a.x + radius : box->b.x - radius,
                                     corner / 2 ? box->a.y + radius : box->b.y - radius};
        add_point(out, corner ? "L" : "M", centre, radius, corner * M_PI / 2);
        if (radius > 0)
            add_arc(out, centre, radius, corner * M_PI / 2, (corner + 1) * M_PI / 2);
    }
}

static void add_outline(struct text *out, const struct shape *shape) {
    text_add_char(out, '"');
    if (shape->kind == SHAPE_BOX)
        add_box(out, shape);
    else
        add_point(out, "M", shape->a, shape->radius, shape->from);
    if (shape->kind == SHAPE_LINE)
        add_point(out, "L", shape->b, 0, 0);
    if (shape->kind == SHAPE_DISC || shape->kind == SHAPE_ARC)
        add_arc(out, shape->a, shape->radius, shape->from,
                shape->kind == SHAPE_ARC ? shape->to : shape->from + 2 * M_PI);
    for (int i = 1; shape->kind == SHAPE_POLYGON && i < shape->corners; i++)
        add_point(out, "L", shape->a, shape->radius, shape->from + 2 * M_PI * i / shape->corners);
    text_add(out, shape->kind == SHAPE_LINE || shape->kind == SHAPE_ARC ? "\"" : "Z\"");
}

static void add_colour(struct text *out, const struct scene *scene, enum role role, float heat) {
    if (role)
        text_printf(out, ",\"#%06x\"",
                    palette_colour(&(struct palette){0}, scene, role, heat) & 0xFFFFFF);
    else
        text_add(out, ",0");
}

void shape_add_json(struct text *out, const struct scene *scene, const struct shape *shape) {
    text_add_char(out, '[');
    if (shape->kind == SHAPE_LABEL)
        escape_json(out, scene_text(scene, shape));
    else
        add_outline(out, shape);
    add_colour(out, scene, shape->fill, shape->heat);
    add_colour(out, scene, shape->stroke, shape->heat);
    text_printf(out, ",%g", rounded(shape->size));
    if (shape->kind == SHAPE_LABEL)
        text_printf(out, ",%g,%g,%d,%d", rounded(shape->a.x), rounded(shape->a.y),
                    shape->flags & SHAPE_BOLD, shape->flags & SHAPE_FROM_LEFT);
    text_add_char(out, ']');
}
