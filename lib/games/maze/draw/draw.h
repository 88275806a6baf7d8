/* Draws a maze as a scene, with its marked path and any explored nodes. */
#pragma once

#include "core/scene.h"
#include "games/maze/maze.h"

enum { MAZE_DRAWN_NODES_MAX = 4100000 };

/* The defaults, all zero, give a plain picture. */
struct maze_view {
    bool as_text;              /* for draw/render_text.h rather than a picture */
    bool heat_as_digits;       /* for text without colour */
    const uint32_t *distances; /* for a heat map: see maze_distances */
    float thickness;           /* of walls, as a fraction of a cell; 0 for the default */
    bool with_posts;           /* for ASCII, where the end of a wall looks like its middle */
};

/* Fails for a maze that is too large, or has no shape. */
bool maze_draw(const struct maze *maze, const struct maze_view *view, struct scene *scene,
               struct error *error);

/* layout.c: where a maze's cells lie in a drawing, in units of one cell's width. */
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
