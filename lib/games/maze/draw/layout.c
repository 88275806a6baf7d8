#include "games/maze/draw/draw.h"

#include <math.h>

struct point layout_polar(struct point centre, float radius, float angle) {
    return (struct point){centre.x + radius * cosf(angle), centre.y + radius * sinf(angle)};
}

float layout_angle(const struct maze *maze, uint32_t node, float share) {
    const struct grid_layer ring = grid_layer_of(&(struct grid){.shape = maze->shape}, node);
    return ((node - ring.first + share) / ring.count - 0.25f) * LAYOUT_TURN;
}

struct point layout_centre(const struct maze *maze, uint32_t node) {
    const struct maze_coord at = maze_coord_of(maze, node);
    const float rings = maze->size.rows;
    switch (maze->shape) {
    case GRID_CIRCLE:
        return layout_polar((struct point){rings, rings}, at.row ? at.row + 0.5f : 0,
                            layout_angle(maze, node, 0.5f));
    case GRID_HEX:
        return (struct point){at.column + (at.row % 2 ? 1 : 0.5f),
                              (at.row * 1.5f + 1) * LAYOUT_HEX_RADIUS};
    default:
        return (struct point){at.level * (maze->size.columns + LAYOUT_LEVEL_GAP) + at.column + 0.5f,
                              at.row + 0.5f};
    }
}

struct point layout_extent(const struct maze *maze) {
    const struct size size = maze->size;
    switch (maze->shape) {
    case GRID_CIRCLE:
        return (struct point){2.0f * size.rows, 2.0f * size.rows};
    case GRID_HEX:
        return (struct point){size.columns + (size.rows > 1 ? 0.5f : 0),
                              (size.rows * 1.5f + 0.5f) * LAYOUT_HEX_RADIUS};
    default:
        return (struct point){size.levels * (size.columns + LAYOUT_LEVEL_GAP) - LAYOUT_LEVEL_GAP,
                              size.rows};
    }
}
