#include "core/scene.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { LABEL_MAX = 256 };

void scene_begin(struct scene *scene, float width, float height, float columns_per_unit,
                 float rows_per_unit) {
    scene->width = width;
    scene->height = height;
    scene->columns_per_unit = columns_per_unit;
    scene->rows_per_unit = rows_per_unit;
    scene->shape_count = scene->spot_count = scene->text_length = 0;
    scene->frames = scene->panels = 0;
    scene->legible_scale = scene->panel_step = 0;
    scene->focus = (struct point){0};
    scene->zoom = (struct zoom){0};
    scene->key_action = NULL;
    scene->lit_spot = 0;
    scene->plain_spots = false;
    memset(scene->colours, 0, sizeof scene->colours);
}

void scene_zoom(struct scene *scene, const struct draw_request *request, struct zoom zoom) {
    if (!request->blocks)
        return;
    const float across =
        (request->columns - zoom.before.x - zoom.after.x) / (zoom.to.x - zoom.from.x);
    const float down =
        (2 * request->rows - zoom.before.y - zoom.after.y) / (zoom.to.y - zoom.from.y);
    const int fitting = MIN((int)(MIN(across, down) + 0.001f), zoom.max);
    scene->zoom = zoom;
    if (fitting >= zoom.min)
        scene->columns_per_unit = fitting - fitting % zoom.step;
    scene->rows_per_unit = scene->columns_per_unit / 2;
}

void scene_free(struct scene *scene) {
    free(scene->shapes);
    free(scene->spots);
    free(scene->texts);
    *scene = (struct scene){0};
}

void scene_copy(struct scene *to, const struct scene *from) {
    scene_begin(to, from->width, from->height, from->columns_per_unit, from->rows_per_unit);
    to->zoom = from->zoom;
    to->legible_scale = from->legible_scale;
    to->panels = from->panels;
    to->panel_step = from->panel_step;
    memcpy(to->colours, from->colours, sizeof to->colours);
    to->shapes =
        reserve(to->shapes, &to->shape_capacity, from->shape_count + 1, sizeof *to->shapes);
    to->texts = reserve(to->texts, &to->text_capacity, from->text_length + 1, 1);
    to->shape_count = from->shape_count;
    to->text_length = from->text_length;
    if (from->shape_count)
        memcpy(to->shapes, from->shapes, from->shape_count * sizeof *to->shapes);
    if (from->text_length)
        memcpy(to->texts, from->texts, from->text_length);
}

struct shape *scene_add(struct scene *scene, struct shape shape) {
    scene->shapes =
        reserve(scene->shapes, &scene->shape_capacity, scene->shape_count + 1, sizeof shape);
    scene->shapes[scene->shape_count] = shape;
    return &scene->shapes[scene->shape_count++];
}

struct shape *scene_box(struct scene *scene, float x, float y, float width, float height,
                        enum role fill) {
    const struct point corner = {x + width, y + height};
    return scene_add(scene, (struct shape){SHAPE_BOX, .a = {x, y}, .b = corner, .fill = fill});
}

struct shape *scene_disc(struct scene *scene, float x, float y, float radius, enum role fill) {
    return scene_add(scene,
                     (struct shape){SHAPE_DISC, .a = {x, y}, .fill = fill, .radius = radius});
}

struct shape *scene_line(struct scene *scene, float x, float y, float to_x, float to_y,
                         float thickness, enum role stroke) {
    return scene_add(scene, (struct shape){SHAPE_LINE, .a = {x, y}, .b = {to_x, to_y},
                                           .stroke = stroke, .size = thickness});
}

struct shape *scene_label(struct scene *scene, float x, float y, float size, enum role fill,
                          const char *format, ...) {
    const size_t start = scene->text_length;
    scene->texts = reserve(scene->texts, &scene->text_capacity, start + LABEL_MAX, 1);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(scene->texts + start, LABEL_MAX, format, arguments);
    va_end(arguments);
    scene->text_length += strlen(scene->texts + start) + 1;
    return scene_add(
        scene, (struct shape){SHAPE_LABEL, .a = {x, y}, .fill = fill, .size = size, .text = start});
}

uint16_t scene_spot(struct scene *scene, float x, float y, float width, float height, int move) {
    scene->spots =
        reserve(scene->spots, &scene->spot_capacity, scene->spot_count + 1, sizeof *scene->spots);
    scene->spots[scene->spot_count++] =
        (struct spot){.a = {x, y}, .b = {x + width, y + height}, .move = move};
    return (uint16_t)scene->spot_count;
}
