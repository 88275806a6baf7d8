#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "games/maze/draw/drawing.h"

/* Turns a line into an arc about the centre, between two fractions of a cell's span. */
static void bend(struct shape *line, const struct maze *maze, uint32_t cell, float radius,
                 float from, float to) {
    line->kind = SHAPE_ARC;
    line->a = layout_centre(maze, 0);
    line->radius = radius;
    line->from = layout_angle(maze, cell, from);
    line->to = layout_angle(maze, cell, to);
}

/* A scene has no wedge, so a cell is shaded with a few arcs side by side. */
static void shade(const struct drawing *drawing, uint32_t node, float heat) {
    enum { ARCS = 6 };
    const uint32_t ring = maze_coord_of(drawing->maze, node).row;
    const struct point centre = layout_centre(drawing->maze, node);
    if (drawing->view->as_text) {
        drawing_shade(drawing, centre, (struct point){0.25f}, heat);
    } else if (ring == 0) {
        scene_disc(drawing->scene, centre.x, centre.y, 1, ROLE_HEAT)->heat = heat;
    } else {
        for (int i = 0; i < ARCS; i++)
            bend(scene_add(drawing->scene,
                           (struct shape){.stroke = ROLE_HEAT, .size = 1.3f / ARCS, .heat = heat}),
                 drawing->maze, node, ring + (i + 0.5f) / ARCS, 0.04f, 0.96f);
    }
}

static void cell_walls(const struct drawing *drawing, uint32_t cell) {
    const struct maze *maze = drawing->maze;
    const uint32_t ring = maze_coord_of(maze, cell).row;
    const struct point middle = layout_centre(maze, 0);
    const bool present = !(maze->tiles[cell] & TILE_WALL);
    struct grid_neighbour adjacent[GRID_NEIGHBOURS_MAX];
    const struct grid grid = {.shape = GRID_CIRCLE, .size = maze->size};
    for (int i = grid_neighbours(&grid, cell, adjacent); i--;) {
        const uint32_t other = adjacent[i].cell;
        if (maze_has_passage(maze, cell, other) || (!present && maze->tiles[other] & TILE_WALL))
            continue;
        if (adjacent[i].direction == SOUTH)
            bend(drawing_wall(drawing, middle, middle), maze, cell, ring, 0, 1);
        if (adjacent[i].direction == WEST)
            drawing_wall(drawing, layout_polar(middle, ring, layout_angle(maze, cell, 0)),
                         layout_polar(middle, ring + 1, layout_angle(maze, cell, 0)));
    }
    const bool is_door = ring > 0 && maze->tiles[cell] & TILE_ENDPOINT;
    if (ring + 1 == maze->size.rows && present && !is_door)
        bend(drawing_wall(drawing, middle, middle), maze, cell, ring + 1, 0, 1);
}

/* A Braille character is two dots wide and four high, so it can follow a curve. */
static void plot_shape(uint8_t *characters, int columns, const struct scene *scene,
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
        characters[y / 4 * columns + x / 2] |= dots[y % 4][x % 2];
    }
}

/* Replaces the shapes from `first` on with Braille. */
static void convert_to_braille(struct scene *scene, size_t first) {
    const int columns = (int)(scene->width * scene->columns_per_unit) + 2;
    const int rows = (int)(scene->height * scene->rows_per_unit) + 2;
    uint8_t *characters = allocate(rows, columns);
    for (size_t i = first; i < scene->shape_count; i++)
        plot_shape(characters, columns, scene, &scene->shapes[i]);
    scene->shape_count = first;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            const int dots = characters[row * columns + column];
            if (dots) /* U+2800 plus the dots, in UTF-8 */
                scene_label(scene, column / scene->columns_per_unit, row / scene->rows_per_unit, 1,
                            ROLE_INK, "\xE2%c%c", 0xA0 + dots / 64, 0x80 + dots % 64)
                    ->ascii = "#";
        }
    }
    free(characters);
}

static void walls(const struct drawing *drawing) {
    const size_t first = drawing->scene->shape_count;
    for (uint32_t cell = 0; cell < drawing->maze->node_count; cell++)
        cell_walls(drawing, cell);
    if (drawing->view->as_text)
        convert_to_braille(drawing->scene, first);
}

static void step(const struct drawing *drawing, uint32_t from, uint32_t to) {
    const struct maze *maze = drawing->maze;
    const int direction = maze_direction(maze, from, to);
    struct shape *line = drawing_path(drawing, layout_centre(maze, from), layout_centre(maze, to));
    if (direction == EAST || direction == WEST)
        bend(line, maze, direction == EAST ? from : to, maze_coord_of(maze, from).row + 0.5f, 0.5f,
             1.5f);
}

const struct draw_ops draw_circle_ops = {.columns_per_unit = 5,
                                         .rows_per_unit = 2.5f,
                                         .extent = layout_extent,
                                         .centre = layout_centre,
                                         .shade = shade,
                                         .walls = walls,
                                         .step = step};
