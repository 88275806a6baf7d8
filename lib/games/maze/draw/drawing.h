/* What the scenes of all the shapes share. */
#pragma once

#include "games/maze/draw/layout.h"
#include "games/maze/draw/scene.h"

struct drawing {
    const struct maze *maze;
    const struct maze_view *view;
    struct scene *scene;
    const struct look *look;
    float thickness;
};

/* How one shape of maze is drawn. Its top left corner is at 0, 0; margins are added afterwards. */
struct look {
    float columns_per_unit, rows_per_unit;
    struct point (*extent)(const struct maze *maze);
    struct point (*centre)(const struct maze *maze, uint32_t place);
    void (*shade)(const struct drawing *drawing, uint32_t place, float heat);
    void (*walls)(const struct drawing *drawing);
    /* Draws the way from a place to a later neighbour. NULL for a straight line. */
    void (*step)(const struct drawing *drawing, uint32_t from, uint32_t to);
};

/* A square maze has thin walls if it has cells, and else a block for each wall tile. */
extern const struct look look_cells, look_tiles, look_hex, look_circle, look_weave;

struct shape *drawing_wall(const struct drawing *drawing, struct point from, struct point to);
struct shape *drawing_way(const struct drawing *drawing, struct point from, struct point to);

/* Shades a box; in characters, all those that its edges fall in too. */
void drawing_shade(const struct drawing *drawing, struct point centre, struct point reach,
                   float heat);

/* The cell that a passage leads to on that side, or NOWHERE. Not for square mazes. */
uint32_t drawing_passage(const struct drawing *drawing, uint32_t cell, int direction);
