#include "draw/render_cairo.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

/* Text is laid out at one size and scaled, so that it is never rounded to a scene's units. */
static const double layout_size = 100;
static const double capital_height = 0.73; /* as a fraction of the font size */
enum { PATH_SHAPES_MAX = 512 };            /* longer paths slow every renderer down */

static PangoLayout *open_layout(const char *font_name) {
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    PangoLayout *layout = pango_layout_new(context);
    PangoFontDescription *font = pango_font_description_from_string(font_name);
    pango_font_description_set_absolute_size(font, layout_size * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    cairo_font_options_destroy(options);
    g_object_unref(context);
    return layout;
}

struct painter painter_open(cairo_surface_t *surface, const struct palette *palette) {
    return (struct painter){
        .cairo = cairo_create(surface),
        .layouts = {open_layout("DejaVu Sans,Sans"), open_layout("DejaVu Sans,Sans Bold")},
        .palette = palette};
}

void painter_close(struct painter *painter) {
    g_object_unref(painter->layouts[0]);
    g_object_unref(painter->layouts[1]);
    cairo_destroy(painter->cairo);
}

void painter_set_colour(struct painter *painter, uint32_t colour) {
    cairo_set_source_rgb(painter->cairo, colour_channel(colour, 0) / 255.0,
                         colour_channel(colour, 1) / 255.0, colour_channel(colour, 2) / 255.0);
}

void painter_draw_text(struct painter *painter, struct point at, double size, double max_width,
                       unsigned flags, const char *text) {
    PangoLayout *layout = painter->layouts[flags & SHAPE_BOLD ? 1 : 0];
    struct text printable = {0};
    int width;
    text_add_printable(&printable, text, strlen(text), "");
    pango_layout_set_text(layout, text_string(&printable), -1);
    pango_layout_get_pixel_size(layout, &width, NULL);
    text_free(&printable);
    if (width <= 0 || size <= 0)
        return;
    const double scale = fmin(size / layout_size, max_width / width);
    cairo_save(painter->cairo);
    cairo_translate(painter->cairo, at.x, at.y);
    cairo_scale(painter->cairo, scale, scale);
    cairo_move_to(painter->cairo, flags & SHAPE_FROM_LEFT ? 0 : -width / 2.0,
                  layout_size * capital_height / 2);
    pango_cairo_show_layout_line(painter->cairo, pango_layout_get_line_readonly(layout, 0));
    cairo_restore(painter->cairo);
    cairo_new_path(painter->cairo);
}

static void add_box_to_path(cairo_t *cairo, const struct shape *box) {
    const double radius = box->radius;
    if (radius <= 0) {
        cairo_rectangle(cairo, box->a.x, box->a.y, box->b.x - box->a.x, box->b.y - box->a.y);
        return;
    }
    cairo_arc(cairo, box->b.x - radius, box->b.y - radius, radius, 0, M_PI / 2);
    cairo_arc(cairo, box->a.x + radius, box->b.y - radius, radius, M_PI / 2, M_PI);
    cairo_arc(cairo, box->a.x + radius, box->a.y + radius, radius, M_PI, 1.5 * M_PI);
    cairo_arc(cairo, box->b.x - radius, box->a.y + radius, radius, 1.5 * M_PI, 2 * M_PI);
}

static bool is_open(const struct shape *shape) {
    return shape->kind == SHAPE_LINE || shape->kind == SHAPE_ARC;
}

static void add_to_path(cairo_t *cairo, const struct shape *shape) {
    const struct point a = shape->a;
    cairo_new_sub_path(cairo);
    switch (shape->kind) {
    case SHAPE_BOX:
        add_box_to_path(cairo, shape);
        break;
    case SHAPE_DISC:
        cairo_arc(cairo, a.x, a.y, shape->radius, 0, 2 * M_PI);
        break;
    case SHAPE_POLYGON:
        for (int i = 0; i < shape->corners; i++) {
            const double angle = shape->from + 2 * M_PI * i / shape->corners;
            cairo_line_to(cairo, a.x + shape->radius * cos(angle),
                          a.y + shape->radius * sin(angle));
        }
        break;
    case SHAPE_ARC:
        cairo_arc(cairo, a.x, a.y, shape->radius, shape->from, shape->to);
        break;
    default:
        cairo_move_to(cairo, a.x, a.y);
        cairo_line_to(cairo, shape->b.x, shape->b.y);
    }
    if (!is_open(shape))
        cairo_close_path(cairo);
}

/* Shapes in one colour can share a path: that makes a maze's file several times smaller. */
static bool can_share_path(const struct shape *first, const struct shape *next) {
    return first->kind == next->kind && first->fill == next->fill &&
           first->stroke == next->stroke && first->size == next->size &&
           first->heat == next->heat && first->flags == next->flags &&
           !(first->fill && first->stroke);
}

static void paint_path(struct painter *painter, const struct scene *scene,
                       const struct shape *shape, double scale) {
    cairo_t *cairo = painter->cairo;
    if (shape->fill && !is_open(shape)) {
        painter_set_colour(painter,
                           palette_colour(painter->palette, scene, shape->fill, shape->heat));
        cairo_fill_preserve(cairo);
    }
    if (shape->stroke && shape->size > 0) {
        painter_set_colour(painter,
                           palette_colour(painter->palette, scene, shape->stroke, shape->heat));
        cairo_set_line_width(cairo, shape->size);
        cairo_stroke(cairo);
    } else if (shape->fill == ROLE_HEAT) { /* a hairline hides the seams between neighbours */
        cairo_set_line_width(cairo, fmin(0.7 / scale, 0.1));
        cairo_stroke(cairo);
    }
    cairo_new_path(cairo);
}

void painter_draw_scene(struct painter *painter, struct point at, double scale,
                        const struct scene *scene) {
    cairo_t *cairo = painter->cairo;
    cairo_save(cairo);
    cairo_translate(cairo, at.x, at.y);
    cairo_scale(cairo, scale, scale);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    for (size_t i = 0; i < scene->shape_count; i++) {
        const struct shape *shape = &scene->shapes[i];
        if (shape->flags & SHAPE_TERMINAL_ONLY || !(shape->fill || shape->stroke))
            continue;
        if (shape->kind == SHAPE_LABEL) {
            painter_set_colour(painter,
                               palette_colour(painter->palette, scene, shape->fill, shape->heat));
            painter_draw_text(painter, shape->a, shape->size, INFINITY, shape->flags,
                              scene_text(scene, shape));
            continue;
        }
        add_to_path(cairo, shape);
        if (i + 1 == scene->shape_count || (i + 1) % PATH_SHAPES_MAX == 0 ||
            !can_share_path(shape, shape + 1))
            paint_path(painter, scene, shape, scale);
    }
    cairo_restore(cairo);
}
