#include "games/maze/draw/drawing.h"

/* A weave's corridors are narrower than its cells, so that one can be seen to go under another. */
static const float half_corridor = 0.31f;

/* The point `out` from a cell's centre towards a side, and `along` that side, clockwise. */
static struct point toward(struct point centre, int side, float out, float along) {
    const int across = (side == EAST) - (side == WEST), down = (side == SOUTH) - (side == NORTH);
    return (struct point){centre.x + across * out - down * along,
                          centre.y + down * out + across * along};
}

static void weave_shade(const struct drawing *drawing, uint32_t node, float heat) {
    const struct point centre = layout_centre(drawing->maze, node);
    const bool as_text = drawing->view->as_text;
    const float half_gap = 0.5f - half_corridor;
    const struct point reach = {half_corridor - as_text / 6.0f, half_corridor - as_text / 3.0f};
    const struct point joints[] = {{half_corridor, half_gap}, {half_gap, half_corridor}};
    drawing_shade(drawing, centre, reach, heat);
    for (int side = NORTH; side <= WEST && !as_text; side++)
        if (maze_step(drawing->maze, node, side) != MAZE_NONE)
            drawing_shade(drawing, toward(centre, side, 0.5f, 0), joints[side % 2], heat);
}

/* The side on which a start or an end opens to the outside; -1 for any other cell. */
static int weave_door(const struct maze *maze, uint32_t cell) {
    const struct maze_coord at = maze_coord_of(maze, cell);
    const uint32_t columns = maze->size.columns;
    const uint8_t *tile = maze->tiles + cell;
    if (!(*tile & TILE_ENDPOINT))
        return -1;
    const bool outside[] = {at.row == 0 || *(tile - columns) & TILE_WALL,
                            at.column + 1 == columns || tile[1] & TILE_WALL,
                            at.row + 1 == maze->size.rows || tile[columns] & TILE_WALL,
                            at.column == 0 || tile[-1] & TILE_WALL};
    for (int turn = 0; turn < 4; turn++) {
        const int side = ((*tile & TILE_START ? WEST : EAST) + turn) % 4;
        if (outside[side])
            return side;
    }
    return -1;
}

static void weave_walls(const struct drawing *drawing) {
    const struct maze *maze = drawing->maze;
    const float near = half_corridor, far = 1 - half_corridor;
    for (uint32_t cell = 0; cell < maze->node_count; cell++) {
        const struct point centre = layout_centre(maze, cell);
        for (int side = NORTH; side <= WEST && !(maze->tiles[cell] & TILE_WALL); side++) {
            const struct point left = toward(centre, side, near, -near);
            const struct point right = toward(centre, side, near, near);
            if (maze_step(drawing->maze, cell, side) != MAZE_NONE) {
                drawing_wall(drawing, left, toward(centre, side, far, -near));
                drawing_wall(drawing, right, toward(centre, side, far, near));
            } else if (side != weave_door(maze, cell)) {
                drawing_wall(drawing, left, right);
            }
        }
    }
}

/* Each cell draws its own half of a step, so that a path is hidden where it goes under a bridge. */
static void weave_step(const struct drawing *drawing, uint32_t from, uint32_t to) {
    const struct point a = layout_centre(drawing->maze, from), b = layout_centre(drawing->maze, to);
    const int side = maze_direction(drawing->maze, from, to);
    drawing_path(drawing, a, toward(a, side, 0.5f, 0));
    drawing_path(drawing, toward(b, side, -0.5f, 0), b);
}

const struct draw_ops draw_weave_ops = {.columns_per_unit = 6,
                                        .rows_per_unit = 3,
                                        .extent = layout_extent,
                                        .centre = layout_centre,
                                        .shade = weave_shade,
                                        .walls = weave_walls,
                                        .step = weave_step};
