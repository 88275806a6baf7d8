#include "games/maze/draw/draw.h"

#include "base/memory.h"
#include "games/maze/draw/drawing.h"

enum { HEAT_STEPS = 128 }; /* quantized, so that cells of one shade can share a path in a picture */
static const float default_thickness = 0.12f, path_thickness = 0.24f, margin = 0.5f;

struct shape *drawing_wall(const struct drawing *drawing, struct point from, struct point to) {
    return scene_line(drawing->scene, from.x, from.y, to.x, to.y, drawing->thickness, ROLE_INK);
}

struct shape *drawing_path(const struct drawing *drawing, struct point from, struct point to) {
    return scene_line(drawing->scene, from.x, from.y, to.x, to.y, path_thickness, ROLE_MARK);
}

void drawing_shade(const struct drawing *drawing, struct point centre, struct point reach,
                   float heat) {
    if (drawing->view->as_text) {
        reach.x += 1 / drawing->ops->columns_per_unit;
        reach.y += 1 / drawing->ops->rows_per_unit;
    }
    scene_box(drawing->scene, centre.x - reach.x, centre.y - reach.y, 2 * reach.x, 2 * reach.y,
              ROLE_HEAT)
        ->heat = heat;
}

static struct point centre_of(const struct drawing *drawing, uint32_t node) {
    return drawing->ops->centre(drawing->maze, node);
}

static void draw_heat(const struct drawing *drawing) {
    uint32_t furthest = 0;
    const uint32_t *distances = drawing->view->distances;
    for (uint32_t node = 0; node < drawing->maze->node_count; node++)
        if (distances[node] != MAZE_NONE)
            furthest = MAX(furthest, distances[node]);
    for (uint32_t node = 0; node < drawing->maze->node_count; node++) {
        if (distances[node] == MAZE_NONE)
            continue;
        const uint64_t steps = drawing->view->heat_as_digits ? 10 : HEAT_STEPS;
        const int step = distances[node] * steps / (furthest + 1);
        const struct point centre = centre_of(drawing, node);
        if (drawing->view->heat_as_digits)
            scene_label(drawing->scene, centre.x, centre.y, 1, ROLE_INK, "%d", step);
        else
            drawing->ops->shade(drawing, node, (float)step / (HEAT_STEPS - 1));
    }
}

/* The more a tile costs, the further along the heat ramp its shade is. */
static void shade_costs(const struct drawing *drawing) {
    const struct maze *maze = drawing->maze;
    for (uint32_t node = 0; node < maze->node_count; node++) {
        const float darkness = 0.6f * (float)(maze->costs[node] - 1) / (MAZE_COST_MAX - 1);
        if (maze->costs[node] > 1)
            drawing->ops->shade(drawing, node, darkness);
    }
}

/* A cost stands to the left of its tile's centre, clear of the path and the marks. */
static void label_costs(const struct drawing *drawing) {
    const struct maze *maze = drawing->maze;
    const struct point offset =
        drawing->view->as_text ? (struct point){-0.5f, 0} : (struct point){-0.3f, -0.28f};
    for (uint32_t node = 0; node < maze->node_count; node++) {
        const struct point centre = centre_of(drawing, node);
        if (maze->costs[node] > 1)
            scene_label(drawing->scene, centre.x + offset.x, centre.y + offset.y, 0.45f, ROLE_INK,
                        "%d", maze->costs[node]);
    }
}

static void draw_path(const struct drawing *drawing) {
    const enum tile on_path = TILE_PATH | TILE_ENDPOINT;
    const struct maze *maze = drawing->maze;
    for (uint32_t node = 0; node < maze->node_count; node++) {
        uint32_t adjacent[MAZE_NEIGHBOURS_MAX];
        if (!(maze->tiles[node] & on_path))
            continue;
        for (int i = maze_neighbours(maze, node, adjacent); i--;) {
            const uint32_t next = adjacent[i], both = maze->tiles[node] & maze->tiles[next];
            if (next < node || !(maze->tiles[next] & on_path) || both & TILE_END ||
                maze_coord_of(maze, next).level != maze_coord_of(maze, node).level)
                continue;
            if (drawing->ops->step)
                drawing->ops->step(drawing, node, next);
            else
                drawing_path(drawing, centre_of(drawing, node), centre_of(drawing, next));
        }
    }
}

static void draw_glyph(const struct drawing *drawing, struct point at, enum role role,
                       const char *glyph, const char *ascii) {
    struct shape *disc = scene_disc(drawing->scene, at.x, at.y, 0, role);
    disc->flags = SHAPE_TERMINAL_ONLY;
    disc->glyph = glyph;
    disc->ascii = ascii;
}

static void draw_stairs(const struct drawing *drawing, struct point at, uint8_t tile) {
    static const char *const glyphs[2][4] = {{"", "△", "▽", "◇"}, {"", "▲", "▼", "◆"}};
    static const char *const letters[2][4] = {{"", "U", "D", "X"}, {"", "u", "d", "x"}};
    const int stairs = tile / TILE_UP % 4, taken = (tile & TILE_PATH) != 0;
    draw_glyph(drawing, at, taken ? ROLE_MARK : ROLE_PLAYER1, glyphs[taken][stairs],
               letters[taken][stairs]);
    if (taken)
        scene_disc(drawing->scene, at.x, at.y, 0.32f, ROLE_MARK)->flags = SHAPE_PICTURE_ONLY;
    const bool both = (tile & TILE_STAIRS) == TILE_STAIRS;
    struct shape triangle = {.kind = SHAPE_POLYGON, .corners = 3, .radius = both ? 0.19f : 0.26f};
    triangle.fill = drawing->view->distances || taken ? ROLE_INK : ROLE_PLAYER1;
    for (int sign = -1; sign <= 1; sign += 2) {
        triangle.a = (struct point){at.x, at.y + sign * (both ? 0.13f : 0)};
        triangle.from = sign * LAYOUT_TURN / 4;
        if (tile & (sign < 0 ? TILE_UP : TILE_DOWN))
            scene_add(drawing->scene, triangle);
    }
}

static void draw_end(const struct drawing *drawing, struct point at, bool is_start) {
    const enum role role = is_start ? ROLE_GOOD : ROLE_ALERT;
    const bool as_text = drawing->view->as_text;
    scene_disc(drawing->scene, at.x, at.y, 0.36f, role)->flags = SHAPE_PICTURE_ONLY;
    scene_label(drawing->scene, at.x, at.y, 0.5f, as_text ? role : ROLE_PAPER, is_start ? "S" : "E")
        ->flags = SHAPE_BOLD;
}

static void draw_marks(const struct drawing *drawing) {
    for (uint32_t node = 0; node < drawing->maze->node_count; node++) {
        const uint8_t tile = drawing->maze->tiles[node];
        if (tile == TILE_FLOOR || tile & TILE_WALL)
            continue;
        const struct point at = centre_of(drawing, node);
        if (tile & TILE_ENDPOINT)
            draw_end(drawing, at, tile & TILE_START);
        else if (tile & TILE_STAIRS)
            draw_stairs(drawing, at, tile);
        else if (drawing->view->as_text && tile & TILE_PATH)
            draw_glyph(drawing, at, ROLE_MARK, "•", "*");
        else if (drawing->view->as_text)
            draw_glyph(drawing, at, ROLE_PLAYER1, "·", ".");
    }
}

/* Writes a heading above each level, and returns the height that the headings take. */
static float draw_level_names(const struct drawing *drawing) {
    const struct maze *maze = drawing->maze;
    const uint32_t levels = maze->size.levels, area = maze->node_count / levels;
    if (levels == 1)
        return 0;
    const float width = centre_of(drawing, area).x - centre_of(drawing, 0).x;
    const float size = MIN(width / 5, MAX(width / 18, 0.5f));
    drawing->scene->panels = (int)levels;
    drawing->scene->panel_step = width;
    const float room = drawing->view->as_text ? 1 / drawing->ops->rows_per_unit : size + 0.4f;
    for (uint32_t level = 0; level < levels; level++)
        scene_label(drawing->scene, level * width, -room, size, ROLE_FAINT, "Level %u", level + 1)
            ->flags = SHAPE_FROM_LEFT;
    return room;
}

static void shift(struct scene *scene, struct point by) {
    for (struct shape *shape = scene->shapes; shape < scene->shapes + scene->shape_count; shape++) {
        shape->a = (struct point){shape->a.x + by.x, shape->a.y + by.y};
        shape->b = (struct point){shape->b.x + by.x, shape->b.y + by.y};
    }
}

bool maze_draw(const struct maze *maze, const struct maze_view *view, struct scene *scene,
               struct error *error) {
    const struct draw_ops *const by_shape[] = {&draw_tiles_ops, &draw_hex_ops, &draw_circle_ops,
                                               &draw_weave_ops};
    if (maze->shape == GRID_GRAPH)
        return fail(error, "an edge list without a shape cannot be drawn: use -f dot and Graphviz");
    if (maze->node_count > MAZE_DRAWN_NODES_MAX)
        return fail(error, "the maze is too large to draw: the limit is %d %s",
                    MAZE_DRAWN_NODES_MAX, maze_is_tiled(maze) ? "tiles" : "cells");
    const bool thin_walls = maze_has_cells(maze) && !maze->costs; /* a cost needs a whole tile */
    const struct draw_ops *ops = thin_walls ? &draw_cells_ops : by_shape[maze->shape];
    const struct drawing drawing = {.maze = maze,
                                    .view = view,
                                    .scene = scene,
                                    .ops = ops,
                                    .thickness =
                                        view->thickness > 0 ? view->thickness : default_thickness};
    const struct point extent = ops->extent(maze);
    scene_begin(scene, extent.x, extent.y, ops->columns_per_unit, ops->rows_per_unit);
    scene->legible_scale = ops == &draw_tiles_ops ? 2.5f : 5;
    if (view->distances)
        draw_heat(&drawing);
    else if (maze->costs && !view->as_text)
        shade_costs(&drawing);
    ops->walls(&drawing);
    if (!view->as_text && maze_is_marked(maze))
        draw_path(&drawing);
    draw_marks(&drawing);
    if (maze->costs && !(view->distances && view->heat_as_digits))
        label_costs(&drawing);

    const float top = draw_level_names(&drawing), edge = view->as_text ? 0 : margin;
    /* A weave's corridors are inset, so they are lifted half a row to fall on whole rows. */
    const float lift = view->as_text && ops == &draw_weave_ops ? 0.5f / ops->rows_per_unit : 0;
    shift(scene, (struct point){edge, edge + top - lift});
    scene->width += 2 * edge;
    scene->height += 2 * edge + top;
    return true;
}
