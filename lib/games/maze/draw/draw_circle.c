#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "games/maze/draw/drawing.h"

static struct point middle_of(const struct maze *maze) {
    return layout_centre(maze, 0);
}

/* Bends a line into an arc about the middle, over that share of a cell's span. */
static void bend(struct shape *line, const struct maze *maze, uint32_t cell, float radius,
                 float from, float to) {
    line->kind = SHAPE_ARC;
    line->a = middle_of(maze);
    line->radius = radius;
    line->from = layout_angle(maze, cell, from);
    line->to = layout_angle(maze, cell, to);
}

/* A scene has no wedge, so a cell is shaded with a few arcs side by side. */
static void shade(const struct drawing *drawing, uint32_t place, float heat) {
    enum { ARCS = 6 };
    const uint32_t ring = maze_position(drawing->maze, place).row;
    const struct point centre = layout_centre(drawing->maze, place);
    if (drawing->view->in_characters) {
        drawing_shade(drawing, centre, (struct point){0.25f}, heat);
    } else if (ring == 0) {
        scene_disc(drawing->scene, centre.x, centre.y, 1, ROLE_HEAT)->heat = heat;
    } else {
        for (int i = 0; i < ARCS; i++)
            bend(scene_add(drawing->scene,
                           (struct shape){.stroke = ROLE_HEAT, .size = 1.3f / ARCS, .heat = heat}),
                 drawing->maze, place, ring + (i + 0.5f) / ARCS, 0.04f, 0.96f);
    }
}

static void cell_walls(const struct drawing *drawing, uint32_t cell) {
    const struct maze *maze = drawing->maze;
    const uint32_t ring = maze_position(maze, cell).row;
    const struct point middle = middle_of(maze);
    const bool present = !(maze->tiles[cell] & TILE_WALL);
    struct neighbour around[GRID_NEIGHBOURS_MAX];
    for (int i = grid_neighbours(&(struct grid){GRID_CIRCLE, maze->size}, cell, around); i--;) {
        const uint32_t other = around[i].cell;
        if (maze_joins(maze, cell, other) || (!present && maze->tiles[other] & TILE_WALL))
            continue;
        if (around[i].direction == SOUTH)
            bend(drawing_wall(drawing, middle, middle), maze, cell, ring, 0, 1);
        if (around[i].direction == WEST)
            drawing_wall(drawing, layout_polar(middle, ring, layout_angle(maze, cell, 0)),
                         layout_polar(middle, ring + 1, layout_angle(maze, cell, 0)));
    }
    const bool is_door = ring > 0 && maze->tiles[cell] & (TILE_START | TILE_END);
    if (ring + 1 == maze->size.rows && present && !is_door)
        bend(drawing_wall(drawing, middle, middle), maze, cell, ring + 1, 0, 1);
}

/* A Braille character is two dots wide and four high, so it can follow a curve. */
struct stipple {
    uint8_t *characters;
    int columns, rows;
};

static void stipple_shape(const struct stipple *stipple, const struct scene *scene,
                          const struct shape *shape) {
    enum { SAMPLES = 96 };
    static const uint8_t dots[4][2] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    for (int i = 0; i <= SAMPLES; i++) {
        const float share = (float)i / SAMPLES;
        const struct point a = shape->a, b = shape->b;
        const struct point at =
            shape->kind == SHAPE_ARC
                ? layout_polar(a, shape->radius, shape->from + (shape->to - shape->from) * share)
                : (struct point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
        const int x = (int)lroundf(at.x * scene->columns_per_unit * 2) + 1;
        const int y = (int)lroundf(at.y * scene->rows_per_unit * 4) + 2;
        stipple->characters[y / 4 * stipple->columns + x / 2] |= dots[y % 4][x % 2];
    }
}

/* Replaces the shapes from `first` on with Braille. */
static void stipple_shapes(struct scene *scene, size_t first) {
    struct stipple stipple = {NULL, (int)(scene->width * scene->columns_per_unit) + 2,
                              (int)(scene->height * scene->rows_per_unit) + 2};
    stipple.characters = allocate(stipple.rows, stipple.columns);
    for (size_t i = first; i < scene->shape_count; i++)
        stipple_shape(&stipple, scene, &scene->shapes[i]);
    scene->shape_count = first;
    for (int row = 0; row < stipple.rows; row++) {
        for (int column = 0; column < stipple.columns; column++) {
            const int dots = stipple.characters[row * stipple.columns + column];
            if (dots) /* U+2800 plus the dots, in UTF-8 */
                scene_label(scene, column / scene->columns_per_unit, row / scene->rows_per_unit, 1,
                            ROLE_INK, "\xE2%c%c", 0xA0 + dots / 64, 0x80 + dots % 64)
                    ->ascii = "#";
        }
    }
    free(stipple.characters);
}

static void walls(const struct drawing *drawing) {
    const size_t first = drawing->scene->shape_count;
    for (uint32_t cell = 0; cell < drawing->maze->places; cell++)
        cell_walls(drawing, cell);
    if (drawing->view->in_characters)
        stipple_shapes(drawing->scene, first);
}

static void step(const struct drawing *drawing, uint32_t from, uint32_t to) {
    const struct maze *maze = drawing->maze;
    const int direction = maze_direction(maze, from, to);
    struct shape *line = drawing_way(drawing, layout_centre(maze, from), layout_centre(maze, to));
    if (direction == EAST || direction == WEST)
        bend(line, maze, direction == EAST ? from : to, maze_position(maze, from).row + 0.5f, 0.5f,
             1.5f);
}

const struct look look_circle = {5, 2.5f, layout_extent, layout_centre, shade, walls, step};
