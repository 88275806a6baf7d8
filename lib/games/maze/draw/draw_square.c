#include "base/memory.h"
#include "games/maze/draw/drawing.h"

/* When the maze has cells, a unit is two tiles, and even tiles lie on whole coordinates. */
static struct point cells_centre(const struct maze *maze, uint32_t node) {
    const struct maze_coord at = maze_coord_of(maze, node);
    const uint32_t left = at.level * (maze->size.columns / 2 + LAYOUT_LEVEL_GAP);
    return (struct point){left + at.column / 2.0f, at.row / 2.0f};
}

static struct point cells_extent(const struct maze *maze) {
    return cells_centre(maze, maze->node_count - 1);
}

static void cells_shade(const struct drawing *drawing, uint32_t node, float heat) {
    const struct maze_coord at = maze_coord_of(drawing->maze, node);
    const struct point centre = cells_centre(drawing->maze, node);
    if (drawing->view->as_text)
        drawing_shade(drawing, centre, (struct point){at.column % 2 ? 0.25f : 0}, heat);
    else if (at.column % 2 && at.row % 2)
        drawing_shade(drawing, centre, (struct point){0.5f, 0.5f}, heat);
}

/* Draws the walls along one line of posts, merging each unbroken run into one line. The cells on
 * either side are `before` and `after` tiles away. There is no wall between two masked-out
 * cells. */
static void cells_wall_line(const struct drawing *drawing, uint32_t post, uint32_t stride,
                            uint32_t cells, uint32_t before, uint32_t after) {
    const struct maze *maze = drawing->maze;
    uint32_t from = MAZE_NONE;
    for (uint32_t i = 0; i <= cells; i++, post += 2 * stride) {
        const uint32_t at = post + stride;
        const bool drawn = i < cells && maze->tiles[at] & TILE_WALL &&
                           !(maze->tiles[at - before] & maze->tiles[at + after] & TILE_WALL);
        if (!drawn && from != MAZE_NONE)
            drawing_wall(drawing, cells_centre(maze, from), cells_centre(maze, post));
        from = drawn ? MIN(from, post) : MAZE_NONE;
    }
}

static void cells_walls(const struct drawing *drawing) {
    const uint32_t columns = drawing->maze->size.columns, rows = drawing->maze->size.rows;
    for (uint32_t first = 0; first < drawing->maze->node_count; first += columns * rows) {
        for (uint32_t y = 0; y < rows; y += 2)
            cells_wall_line(drawing, first + y * columns, 1, columns / 2, y > 0 ? columns : 0,
                            y + 1 < rows ? columns : 0);
        for (uint32_t x = 0; x < columns; x += 2)
            cells_wall_line(drawing, first + x, columns, rows / 2, x > 0, x + 1 < columns);
    }
    for (uint32_t node = 0; drawing->view->with_posts && node < drawing->maze->node_count; node++) {
        const struct maze_coord at = maze_coord_of(drawing->maze, node);
        const bool is_cell =
            at.column % 2 && at.row % 2 && !(drawing->maze->tiles[node] & TILE_WALL);
        const struct point centre = cells_centre(drawing->maze, node);
        for (int corner = 0; is_cell && corner < 4; corner++)
            scene_label(drawing->scene, centre.x - 0.5f + corner % 2,
                        centre.y - 0.5f + (corner > 1), 1, ROLE_INK, "+");
    }
}

const struct draw_ops draw_cells_ops = {.columns_per_unit = 4,
                                        .rows_per_unit = 2,
                                        .extent = cells_extent,
                                        .centre = cells_centre,
                                        .shade = cells_shade,
                                        .walls = cells_walls};

/* A point on the boundary of two text rows falls in the lower row, so stay just above it. */
static struct point tiles_centre(const struct maze *maze, uint32_t node) {
    const struct point centre = layout_centre(maze, node);
    return (struct point){centre.x, centre.y - 0.01f};
}

static void tiles_shade(const struct drawing *drawing, uint32_t node, float heat) {
    const struct point centre = tiles_centre(drawing->maze, node);
    if (drawing->view->as_text)
        drawing_shade(drawing, (struct point){centre.x - 0.25f, centre.y}, (struct point){0.25f},
                      heat);
    else
        drawing_shade(drawing, centre, (struct point){0.5f, 0.5f}, heat);
}

static void tiles_walls(const struct drawing *drawing) {
    const struct maze *maze = drawing->maze;
    for (uint32_t level = 0; level < maze->size.levels;
         level++) { /* a frame, as there may be no outer wall */
        const float left = level * (maze->size.columns + LAYOUT_LEVEL_GAP);
        scene_add(drawing->scene, (struct shape){.kind = SHAPE_BOX,
                                                 .a = {left, 0},
                                                 .b = {left + maze->size.columns, maze->size.rows},
                                                 .stroke = ROLE_FAINT,
                                                 .size = 0.03f,
                                                 .flags = SHAPE_PICTURE_ONLY});
    }
    for (uint32_t node = 0, run; node < maze->node_count; node += run) {
        const struct point centre = tiles_centre(maze, node);
        run = 1;
        if (!(maze->tiles[node] & TILE_WALL))
            continue;
        while (!drawing->view->as_text && (node + run) % maze->size.columns &&
               maze->tiles[node + run] & TILE_WALL)
            run++;
        /* Rows overlap a little, so that no seam shows between them. */
        struct shape *block =
            scene_box(drawing->scene, centre.x - 0.5f, centre.y - 0.52f, run, 1.04f, ROLE_INK);
        block->glyph = "██";
        block->ascii = "##";
    }
}

const struct draw_ops draw_tiles_ops = {.columns_per_unit = 2,
                                        .rows_per_unit = 1,
                                        .extent = layout_extent,
                                        .centre = tiles_centre,
                                        .shade = tiles_shade,
                                        .walls = tiles_walls};
