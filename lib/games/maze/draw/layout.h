/* Where a maze's cells lie in a drawing, in units of one cell's width. */
#pragma once

#include "core/scene.h"
#include "games/maze/maze.h"

#define LAYOUT_TURN 6.2831853f       /* radians */
#define LAYOUT_HEX_RADIUS 0.5773503f /* from a hexagon's centre to a corner */

/* The gap between levels, which are drawn side by side. */
enum { LAYOUT_LEVEL_GAP = 2 };

/* These need only the maze's shape and size. */
struct point layout_centre(const struct maze *maze, uint32_t node);
struct point layout_extent(const struct maze *maze);

/* The point at that distance from another, at an angle clockwise from the x axis. */
struct point layout_polar(struct point centre, float radius, float angle);

/* The angle at fraction `share` of a circle's cell. A ring's first cell begins at the top. */
float layout_angle(const struct maze *maze, uint32_t node, float share);
