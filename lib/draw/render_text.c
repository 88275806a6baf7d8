#include "draw/render_text.h"

#include <ctype.h>
#include <math.h>

#include "base/memory.h"
#include "core/describe.h"
#include "draw/font.h"
#include "draw/render_blocks.h"

enum { BAND_CELLS = 1 << 20, UNLIMITED = 1 << 20 };

struct renderer {
    struct canvas *canvas;
    const struct scene *scene;
    const struct palette *palette;
};

int render_column(const struct scene *scene, float x) {
    if (scene_is_zoomed(scene))
        return (int)floorf(render_blocks_pixel(scene, (struct point){.x = x}).x);
    return (int)lroundf(x * scene->columns_per_unit);
}

int render_row(const struct scene *scene, float y) {
    if (scene_is_zoomed(scene))
        return (int)floorf(render_blocks_pixel(scene, (struct point){.y = y}).y / 2);
    return (int)lroundf(y * scene->rows_per_unit);
}

/* The text to draw for the shape, or NULL if the shape is drawn as lines. */
static const char *glyph_of(const struct scene *scene, const struct shape *shape, bool ascii) {
    if (shape->ascii && (ascii || (!shape->glyph && shape->kind != SHAPE_LABEL)))
        return shape->ascii;
    if (shape->glyph)
        return shape->glyph;
    if (shape->kind == SHAPE_DISC && shape->fill)
        return ascii ? "*" : "●";
    if (shape->kind == SHAPE_DISC)
        return ascii ? "o" : "○";
    return shape->kind == SHAPE_LABEL ? scene_text(scene, shape) : NULL;
}

static struct area area_between(const struct scene *scene, struct point a, struct point b) {
    const int left = render_column(scene, MIN(a.x, b.x)), top = render_row(scene, MIN(a.y, b.y));
    return (struct area){.column = left,
                         .row = top,
                         .columns = render_column(scene, MAX(a.x, b.x)) - left + 1,
                         .rows = render_row(scene, MAX(a.y, b.y)) - top + 1};
}

static struct area area_of(const struct canvas *canvas, const struct scene *scene,
                           const struct shape *shape) {
    const char *glyph = glyph_of(scene, shape, canvas->ascii);
    const bool spans = shape->kind == SHAPE_BOX || shape->kind == SHAPE_LINE;
    const struct point a = shape->a, b = spans ? shape->b : a;
    if (!glyph)
        return area_between(scene, a, b);
    const int width = canvas_measure(canvas, glyph);
    const int lead = shape->flags & SHAPE_FROM_LEFT ? 0 : width / 2;
    return (struct area){.column = render_column(scene, (a.x + b.x) / 2) - lead,
                         .row = render_row(scene, (a.y + b.y) / 2),
                         .columns = width,
                         .rows = 1};
}

struct area render_extent(const struct scene *scene) {
    if (scene_is_zoomed(scene))
        return render_blocks_extent(scene);
    struct area extent = {0};
    for (size_t i = 0; i < scene->shape_count; i++) {
        const struct shape *shape = &scene->shapes[i];
        if (shape->flags & SHAPE_PICTURE_ONLY)
            continue;
        const struct area area = area_of(&(struct canvas){0}, scene, shape);
        const int edge = shape->kind == SHAPE_BOX && !shape->stroke && !shape->glyph;
        extent.columns = MAX(extent.columns, area.column + area.columns - edge);
        extent.rows = MAX(extent.rows, area.row + area.rows - edge);
    }
    return extent;
}

struct area render_margins(const struct scene *scene) {
    if (scene_is_zoomed(scene))
        return (struct area){.columns = (int)scene->zoom.before.x,
                             .rows = (int)(scene->zoom.before.y / 2)};
    struct area board = {.column = UNLIMITED, .row = UNLIMITED},
                labels = board; /* their top left corners */
    for (size_t i = 0; i < scene->shape_count; i++) {
        const struct shape *shape = &scene->shapes[i];
        if (shape->flags & SHAPE_PICTURE_ONLY || shape->fill == ROLE_BOARD)
            continue;
        const struct area area = area_of(&(struct canvas){0}, scene, shape);
        struct area *corner =
            shape->kind == SHAPE_LABEL && shape->fill == ROLE_FAINT ? &labels : &board;
        corner->column = MIN(corner->column, area.column);
        corner->row = MIN(corner->row, area.row);
    }
    return (struct area){.columns = labels.column < board.column ? board.column : 0,
                         .rows = labels.row < board.row ? board.row : 0};
}

/* The terminal's default background may be dark or light, so ink on it is the default foreground.
 */
static struct pen pen_at(const struct renderer *renderer, int column, int row,
                         const struct shape *shape, enum role role) {
    const struct canvas_cell *cell = canvas_at(renderer->canvas, column, row);
    const uint32_t background = cell ? cell->pen.background : 0;
    uint32_t foreground = palette_colour(renderer->palette, renderer->scene, role, shape->heat);
    if (!background && (role == ROLE_INK || role == ROLE_PAPER) && !renderer->palette->chosen[role])
        foreground = 0;
    else if (background &&
             (shape->kind == SHAPE_LABEL || role == ROLE_INK || foreground == background))
        foreground = colour_legible(foreground, background);
    return (struct pen){.foreground = foreground,
                        .flags = shape->flags & SHAPE_BOLD ? PEN_BOLD : 0};
}

static void render_box(const struct renderer *renderer, const struct shape *box, struct area area) {
    const struct area inside = {.column = area.column + 1,
                                .row = area.row + 1,
                                .columns = area.columns - 2,
                                .rows = area.rows - 2};
    const uint32_t background =
        palette_colour(renderer->palette, renderer->scene, box->fill, box->heat);
    if (box->fill)
        canvas_fill(renderer->canvas, inside, (struct pen){.background = background});
    for (int i = 0; box->flags & SHAPE_HATCHED && i < inside.columns * inside.rows; i++)
        canvas_put(renderer->canvas, inside.column + i % inside.columns,
                   inside.row + i / inside.columns, 1,
                   (struct pen){.foreground = colour_legible(background, background)},
                   renderer->canvas->ascii ? "/" : "╳");
    if (box->stroke)
        canvas_border(renderer->canvas, area,
                      pen_at(renderer, MAX(area.column, 0), MAX(area.row, 0), box, box->stroke),
                      box->radius > 0);
}

static void render_line(const struct renderer *renderer, const struct shape *line,
                        struct area area) {
    const int right = area.column + area.columns - 1, bottom = area.row + area.rows - 1;
    const struct pen pen = pen_at(renderer, MAX((area.column + right) / 2, 0),
                                  MAX((area.row + bottom) / 2, 0), line, line->stroke);
    if (area.columns == 1 || area.rows == 1) {
        canvas_line(renderer->canvas, area.column, area.row, right, bottom, pen);
        return;
    }
    const bool descends = (line->a.x < line->b.x) == (line->a.y < line->b.y);
    for (int step = 0; step < area.rows; step++) {
        const int offset = step * (area.columns - 1) / (area.rows - 1);
        canvas_put(renderer->canvas, descends ? area.column + offset : right - offset,
                   area.row + step, 1, pen, descends ? "\\" : "/");
    }
}

/* Returns false if the label is to be ordinary text. */
static bool render_large(const struct renderer *renderer, const struct shape *label,
                         struct area area) {
    const char *text = scene_text(renderer->scene, label);
    const int height = (int)(label->size * renderer->scene->columns_per_unit);
    if (!font_measure(text, height))
        return false;
    const struct point centre = {.x = area.column + area.columns / 2.0f, .y = 2 * area.row + 1};
    const struct pen pen = pen_at(renderer, area.column, area.row, label, label->fill);
    font_draw(renderer->canvas, centre, height, pen.foreground, text);
    return true;
}

void render_scene(struct canvas *canvas, int column, int row, const struct scene *scene,
                  const struct palette *palette) {
    if (scene_is_zoomed(scene)) {
        render_blocks(canvas, column, row, scene, palette);
        return;
    }
    const struct renderer renderer = {.canvas = canvas, .scene = scene, .palette = palette};
    for (size_t i = 0; i < scene->shape_count; i++) {
        const struct shape *shape = &scene->shapes[i];
        if (shape->flags & SHAPE_PICTURE_ONLY || !(shape->fill || shape->stroke))
            continue;
        const char *glyph = glyph_of(scene, shape, canvas->ascii);
        struct area area = area_of(canvas, scene, shape);
        area.column += column;
        area.row += row;
        if (shape->flags & SHAPE_LARGE && render_large(&renderer, shape, area))
            continue;
        if (glyph)
            canvas_put(canvas, area.column, area.row, UNLIMITED,
                       pen_at(&renderer, area.column, area.row, shape,
                              shape->fill ? shape->fill : shape->stroke),
                       glyph);
        else if (shape->kind == SHAPE_BOX)
            render_box(&renderer, shape, area);
        else if (shape->kind == SHAPE_LINE)
            render_line(&renderer, shape, area);
    }
}

struct record render_with_initials(const struct record *record, bool ascii) {
    const struct initials initials = describe_initials(record);
    struct record shown = *record;
    for (int i = 0; i < 2; i++)
        if (ascii && !isascii(initials.of[i][0]))
            shown.players[i] = (struct text){0};
    return shown;
}

/* Draws a band of rows at a time, so that a huge maze needs no huge canvas. */
void render_text(const struct scene *scene, const struct render_style *style, struct text *out) {
    const struct area extent = render_extent(scene);
    const int band = MAX(BAND_CELLS / (extent.columns + 1), 1);
    struct canvas canvas = {0};
    for (int row = 0; row < extent.rows; row += band) {
        canvas_begin(&canvas, extent.columns, MIN(band, extent.rows - row), style->ascii);
        render_scene(&canvas, 0, -row, scene, &style->palette);
        canvas_write(&canvas, style->colour, out);
    }
    canvas_free(&canvas);
}
