/* The interface between draw.c and the code that draws each shape of grid. */
#pragma once

#include "games/maze/draw/draw.h"

struct drawing {
    const struct maze *maze;
    const struct maze_view *view;
    struct scene *scene;
    const struct draw_ops *ops;
    float thickness;
};

/* How to draw one shape, with its top left corner at 0, 0. Margins are added afterwards. */
struct draw_ops {
    float columns_per_unit, rows_per_unit;
    struct point (*extent)(const struct maze *maze);
    struct point (*centre)(const struct maze *maze, uint32_t node);
    void (*shade)(const struct drawing *drawing, uint32_t node, float heat);
    void (*walls)(const struct drawing *drawing);
    /* Draws the path from a node to a higher-numbered neighbour. NULL means a straight line. */
    void (*step)(const struct drawing *drawing, uint32_t from, uint32_t to);
};

/* A square maze is drawn with thin walls if it has cells, or else with a block for each wall. */
extern const struct draw_ops draw_cells_ops, draw_tiles_ops, draw_hex_ops, draw_circle_ops,
    draw_weave_ops;

struct shape *drawing_wall(const struct drawing *drawing, struct point from, struct point to);
struct shape *drawing_path(const struct drawing *drawing, struct point from, struct point to);

/* Shades a box. In text this includes the characters that its edges fall in. */
void drawing_shade(const struct drawing *drawing, struct point centre, struct point reach,
                   float heat);
