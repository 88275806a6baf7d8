#include "draw/render_blocks.h"

#include <math.h>

#include "base/memory.h"
#include "draw/blocks.h"
#include "draw/contrast.h"
#include "draw/font.h"

static const float epsilon = 0.01f; /* so that halves round one way despite float errors */
enum { ROUND_DISC_MIN = 3 };        /* in pixels: a smaller disc looks rounder as its glyph */

struct renderer {
    struct canvas *canvas;
    const struct scene *scene;
    const struct palette *palette;
    struct point corner; /* of the scene on the canvas, in pixels */
};

struct point render_blocks_pixel(const struct scene *scene, struct point point) {
    const struct zoom *zoom = &scene->zoom;
    return (struct point){
        .x = zoom->before.x + (point.x - zoom->from.x) * scene->columns_per_unit + epsilon,
        .y = zoom->before.y + (point.y - zoom->from.y) * scene->columns_per_unit + epsilon};
}

struct area render_blocks_extent(const struct scene *scene) {
    const struct point end = render_blocks_pixel(scene, scene->zoom.to), after = scene->zoom.after;
    return (struct area){.columns = (int)ceilf(end.x + after.x - 2 * epsilon),
                         .rows = (int)ceilf((end.y + after.y) / 2 - epsilon)};
}

static struct point pixel_of(const struct renderer *renderer, struct point point) {
    const struct point pixel = render_blocks_pixel(renderer->scene, point);
    return (struct point){.x = renderer->corner.x + pixel.x, .y = renderer->corner.y + pixel.y};
}

static uint32_t colour_of(const struct renderer *renderer, const struct shape *shape,
                          enum role role) {
    if (shape->spot && shape->spot == renderer->scene->lit_spot)
        return palette_cursor(renderer->palette, renderer->scene);
    const uint32_t board = renderer->palette->chosen[ROLE_BOARD];
    const bool on_dark = board & COLOUR_DEFAULT_BACKGROUND && colour_is_dark(board);
    return colour_shade(palette_colour(renderer->palette, renderer->scene, role, shape->heat),
                        on_dark ? -shape->shade : shape->shade);
}

/* The whole pixels nearest to a rectangle. Rounding its size, and not each edge, keeps equal shapes
 * equal. */
static struct block_box snap(const struct renderer *renderer, struct point a, struct point b,
                             float radius) {
    const float scale = renderer->scene->columns_per_unit;
    const struct point centre =
        pixel_of(renderer, (struct point){.x = (a.x + b.x) / 2, .y = (a.y + b.y) / 2});
    const int width = MAX((int)roundf(fabsf(b.x - a.x) * scale + epsilon), 1);
    const int height = MAX((int)roundf(fabsf(b.y - a.y) * scale + epsilon), 1);
    return (struct block_box){.left = (int)floorf(centre.x - (width - 1) / 2.0f),
                              .top = (int)floorf(centre.y - (height - 1) / 2.0f),
                              .width = width,
                              .height = height,
                              .radius = radius * scale};
}

/* Draws text in a colour that shows on what is already there. */
static void put_text(const struct renderer *renderer, const struct shape *shape, struct point at,
                     const char *text) {
    struct canvas *canvas = renderer->canvas;
    const int width = canvas_measure(canvas, text);
    const int column = (int)floorf(at.x - (width - 1) / 2.0f), row = (int)floorf(at.y / 2);
    const int height = (int)(shape->size * renderer->scene->columns_per_unit + epsilon);
    const struct canvas_cell *cell = canvas_at(canvas, MIN(MAX((int)at.x, 0), canvas->columns - 1),
                                               MIN(MAX(row, 0), canvas->rows - 1));
    const uint32_t background = cell ? cell->pen.background : 0;
    const struct pen pen = {
        .foreground = colour_readable(colour_of(renderer, shape, shape->fill), background),
        .background = background,
        .flags = shape->flags & SHAPE_BOLD ? PEN_BOLD : 0};
    if (shape->flags & SHAPE_LARGE && font_measure(text, height))
        font_draw(canvas, at, height, pen.foreground, text);
    else
        canvas_put(canvas, column, row, width, pen, text);
}

static void render_label(const struct renderer *renderer, const struct shape *label) {
    const char *text = scene_text(renderer->scene, label);
    const struct point from = renderer->scene->zoom.from;
    struct point at = pixel_of(renderer, label->a);
    if (label->a.x < from.x) /* right-aligned in the first two columns */
        at.x = renderer->corner.x + 2 - canvas_measure(renderer->canvas, text) / 2.0f;
    if (label->a.y < from.y)
        at.y = renderer->corner.y;
    put_text(renderer, label, at, text);
}

static void render_disc(const struct renderer *renderer, const struct shape *disc) {
    const struct point at = disc->a;
    const float radius = disc->radius;
    const struct block_box box =
        snap(renderer, (struct point){.x = at.x - radius, .y = at.y - radius},
             (struct point){.x = at.x + radius, .y = at.y + radius}, 2 * radius);
    if (disc->glyph && box.width < ROUND_DISC_MIN)
        put_text(renderer, disc, pixel_of(renderer, at), disc->glyph);
    else
        blocks_fill(renderer->canvas, box, colour_of(renderer, disc, disc->fill));
}

static void render_line(const struct renderer *renderer, const struct shape *line) {
    const float across = line->a.x == line->b.x ? line->size / 2 : 0;
    const float down = line->size / 2 - across;
    const struct block_box box =
        snap(renderer, (struct point){.x = line->a.x - across, .y = line->a.y - down},
             (struct point){.x = line->b.x + across, .y = line->b.y + down}, 0);
    blocks_fill(renderer->canvas, box, colour_of(renderer, line, line->stroke));
}

static void hatch(struct canvas *canvas, struct block_box box, uint32_t colour) {
    const struct pen pen = {.foreground = colour_shade(colour, 0.6f)};
    for (int row = (box.top + 1) / 2; row < (box.top + box.height) / 2; row++)
        for (int column = box.left; column < box.left + box.width; column++)
            canvas_put(canvas, column, row, 1, pen, "╳");
}

static void render_box(const struct renderer *renderer, const struct shape *shape) {
    const struct block_box box = snap(renderer, shape->a, shape->b, shape->radius);
    const uint32_t colour = colour_of(renderer, shape, shape->fill);
    if (colour)
        blocks_fill(renderer->canvas, box, colour);
    if (shape->flags & SHAPE_HATCHED)
        hatch(renderer->canvas, box, colour);
}

void render_blocks(struct canvas *canvas, int column, int row, const struct scene *scene,
                   const struct palette *palette) {
    const struct renderer renderer = {
        .canvas = canvas, .scene = scene, .palette = palette, .corner = {column, 2 * row}};
    for (size_t i = 0; i < scene->shape_count; i++) {
        const struct shape *shape = &scene->shapes[i];
        const bool is_lit = shape->spot && shape->spot == scene->lit_spot;
        if (shape->flags & SHAPE_TERMINAL_ONLY || !(shape->fill || shape->stroke || is_lit))
            continue;
        if (shape->kind == SHAPE_BOX)
            render_box(&renderer, shape);
        else if (shape->kind == SHAPE_DISC)
            render_disc(&renderer, shape);
        else if (shape->kind == SHAPE_LINE)
            render_line(&renderer, shape);
        else if (shape->kind == SHAPE_LABEL)
            render_label(&renderer, shape);
    }
    blocks_hide_seams(canvas);
}
