#include "games/maze/draw/drawing.h"

enum { SIDES = 6, EAST_SIDE = 1, WEST_SIDE = 4 };

/* Side 0 runs clockwise from corner 0, which is the top. */
static struct point corner(struct point centre, int number) {
    return layout_polar(centre, LAYOUT_HEX_RADIUS, (number / (float)SIDES - 0.25f) * LAYOUT_TURN);
}

static void shade(const struct drawing *drawing, uint32_t node, float heat) {
    const struct point centre = layout_centre(drawing->maze, node);
    if (drawing->view->as_text)
        drawing_shade(drawing, centre, (struct point){0.25f}, heat);
    else
        scene_add(drawing->scene, (struct shape){.kind = SHAPE_POLYGON,
                                                 .a = centre,
                                                 .fill = ROLE_HEAT,
                                                 .heat = heat,
                                                 .radius = LAYOUT_HEX_RADIUS,
                                                 .from = LAYOUT_TURN / 4,
                                                 .corners = SIDES});
}

static void cell_walls(const struct drawing *drawing, uint32_t cell) {
    static const char *const glyphs[] = {"╲", "│", "╱"}, *const ascii[] = {"\\", "|", "/"};
    const struct maze *maze = drawing->maze;
    struct grid_neighbour adjacent[GRID_NEIGHBOURS_MAX];
    uint32_t beyond[SIDES] = {MAZE_NONE, MAZE_NONE, MAZE_NONE, MAZE_NONE, MAZE_NONE, MAZE_NONE};
    const struct grid grid = {.shape = GRID_HEX, .size = maze->size};
    for (int i = grid_neighbours(&grid, cell, adjacent); i--;)
        if (!(maze->tiles[adjacent[i].cell] & TILE_WALL))
            beyond[adjacent[i].direction] = adjacent[i].cell;

    const struct point centre = layout_centre(maze, cell);
    bool needs_door = maze->tiles[cell] & TILE_ENDPOINT;
    for (int turn = 0; turn < SIDES; turn++) {
        const int side = ((cell == maze->start ? WEST_SIDE : EAST_SIDE) + turn) % SIDES;
        if (beyond[side] == MAZE_NONE && needs_door) {
            needs_door = false;
        } else if (beyond[side] > cell && !maze_has_passage(maze, cell, beyond[side])) {
            struct shape *wall =
                drawing_wall(drawing, corner(centre, side), corner(centre, side + 1));
            wall->glyph = glyphs[side % 3];
            wall->ascii = ascii[side % 3];
        }
    }
}

static void walls(const struct drawing *drawing) {
    for (uint32_t cell = 0; cell < drawing->maze->node_count; cell++)
        if (!(drawing->maze->tiles[cell] & TILE_WALL))
            cell_walls(drawing, cell);
}

const struct draw_ops draw_hex_ops = {.columns_per_unit = 4,
                                      .rows_per_unit = 2 / (1.5f * LAYOUT_HEX_RADIUS),
                                      .extent = layout_extent,
                                      .centre = layout_centre,
                                      .shade = shade,
                                      .walls = walls};
