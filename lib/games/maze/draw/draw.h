/* What a maze looks like, with its marked way and any places that are marked as explored. */
#pragma once

#include "core/scene.h"
#include "games/maze/maze.h"

enum { MAZE_DRAWN_NODES_MAX = 4100000 };

/* {0} is a plain picture. */
struct maze_view {
    bool as_text;              /* for draw/sketch.h, not for a picture */
    bool heat_as_digits;       /* for characters that have no colour */
    const uint32_t *distances; /* for a heat map: see maze_distances */
    float thickness;           /* of walls, as a share of a cell; 0 for the usual */
    bool with_posts;           /* for ASCII, where the end of a wall looks like its middle */
};

/* Fails for a maze that is too large, or has no shape. */
bool maze_draw(const struct maze *maze, const struct maze_view *view, struct scene *scene,
               struct error *error);
