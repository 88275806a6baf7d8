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
