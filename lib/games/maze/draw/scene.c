#include "games/maze/draw/scene.h"

#include "base/memory.h"
#include "games/maze/check.h"
#include "games/maze/draw/drawing.h"

enum { HEAT_STEPS = 128 }; /* cells of one shade can share a path in a picture */
static const float usual_thickness = 0.12f, way_thickness = 0.24f, margin = 0.5f;

struct shape *drawing_wall(const struct drawing *drawing, struct point from, struct point to) {
    return scene_line(drawing->scene, from.x, from.y, to.x, to.y, drawing->thickness, ROLE_INK);
}

struct shape *drawing_way(const struct drawing *drawing, struct point from, struct point to) {
    return scene_line(drawing->scene, from.x, from.y, to.x, to.y, way_thickness, ROLE_MARK);
}

void drawing_shade(const struct drawing *drawing, struct point centre, struct point reach,
                   float heat) {
    if (drawing->view->in_characters) {
        reach.x += 1 / drawing->look->columns_per_unit;
        reach.y += 1 / drawing->look->rows_per_unit;
    }
    scene_box(drawing->scene, centre.x - reach.x, centre.y - reach.y, 2 * reach.x, 2 * reach.y,
              ROLE_HEAT)
        ->heat = heat;
}

uint32_t drawing_passage(const struct drawing *drawing, uint32_t cell, int direction) {
    uint32_t around[MAZE_NEIGHBOURS_MAX];
    for (int i = maze_neighbours(drawing->maze, cell, around); i--;)
        if (maze_direction(drawing->maze, cell, around[i]) == direction)
            return around[i];
    return NOWHERE;
}

static struct point centre_of(const struct drawing *drawing, uint32_t place) {
    return drawing->look->centre(drawing->maze, place);
}

static void draw_heat(const struct drawing *drawing) {
    uint32_t furthest = 0;
    const uint32_t *distances = drawing->view->distances;
    for (uint32_t place = 0; place < drawing->maze->places; place++)
        if (distances[place] != NOWHERE)
            furthest = MAX(furthest, distances[place]);
    for (uint32_t place = 0; place < drawing->maze->places; place++) {
        if (distances[place] == NOWHERE)
            continue;
        const uint64_t steps = drawing->view->heat_as_digits ? 10 : HEAT_STEPS;
        const int step = distances[place] * steps / (furthest + 1);
        const struct point centre = centre_of(drawing, place);
        if (drawing->view->heat_as_digits)
            scene_label(drawing->scene, centre.x, centre.y, 1, ROLE_INK, "%d", step);
        else
            drawing->look->shade(drawing, place, (float)step / (HEAT_STEPS - 1));
    }
}

static void draw_way(const struct drawing *drawing) {
    const enum tile on_way = TILE_WAY | TILE_START | TILE_END;
    const struct maze *maze = drawing->maze;
    for (uint32_t place = 0; place < maze->places; place++) {
        uint32_t around[MAZE_NEIGHBOURS_MAX];
        for (int i = maze->tiles[place] & on_way ? maze_neighbours(maze, place, around) : 0; i--;) {
            const uint32_t next = around[i], both = maze->tiles[place] & maze->tiles[next];
            if (next < place || !(maze->tiles[next] & on_way) || both & TILE_END ||
                maze_position(maze, next).level != maze_position(maze, place).level)
                continue;
            if (drawing->look->step)
                drawing->look->step(drawing, place, next);
            else
                drawing_way(drawing, centre_of(drawing, place), centre_of(drawing, next));
        }
    }
}

static void draw_glyph(const struct drawing *drawing, struct point at, enum role role,
                       const char *glyph, const char *ascii) {
    scene_add(drawing->scene,
              (struct shape){SHAPE_DISC, at, .fill = role, .flags = SHAPE_TERMINAL_ONLY,
                             .glyph = glyph, .ascii = ascii});
}

static void draw_stairs(const struct drawing *drawing, struct point at, uint8_t tile) {
    static const char *const glyphs[2][4] = {{"", "△", "▽", "◇"}, {"", "▲", "▼", "◆"}};
    static const char *const letters[2][4] = {{"", "U", "D", "X"}, {"", "u", "d", "x"}};
    const int stairs = tile / TILE_UP % 4, taken = (tile & TILE_WAY) != 0;
    draw_glyph(drawing, at, taken ? ROLE_MARK : ROLE_PLAYER1, glyphs[taken][stairs],
               letters[taken][stairs]);
    if (taken)
        scene_disc(drawing->scene, at.x, at.y, 0.32f, ROLE_MARK)->flags = SHAPE_PICTURE_ONLY;
    const bool both = tile & TILE_UP && tile & TILE_DOWN;
    for (int way = -1; way <= 1; way += 2)
        if (tile & (way < 0 ? TILE_UP : TILE_DOWN))
            scene_add(
                drawing->scene,
                (struct shape){SHAPE_POLYGON,
                               {at.x, at.y + way * (both ? 0.13f : 0)},
                               .fill = drawing->view->distances || taken ? ROLE_INK : ROLE_PLAYER1,
                               .radius = both ? 0.19f : 0.26f,
                               .from = way * LAYOUT_TURN / 4,
                               .corners = 3});
}

static void draw_end(const struct drawing *drawing, struct point at, bool is_start) {
    const enum role role = is_start ? ROLE_GOOD : ROLE_ALERT;
    const bool in_characters = drawing->view->in_characters;
    scene_disc(drawing->scene, at.x, at.y, 0.36f, role)->flags = SHAPE_PICTURE_ONLY;
    scene_label(drawing->scene, at.x, at.y, 0.5f, in_characters ? role : ROLE_PAPER,
                is_start ? "S" : "E")
        ->flags = SHAPE_BOLD;
}

static void draw_marks(const struct drawing *drawing) {
    for (uint32_t place = 0; place < drawing->maze->places; place++) {
        const uint8_t tile = drawing->maze->tiles[place];
        if (tile == TILE_FLOOR || tile & TILE_WALL)
            continue;
        const struct point at = centre_of(drawing, place);
        if (tile & (TILE_START | TILE_END))
            draw_end(drawing, at, tile & TILE_START);
        else if (tile & (TILE_UP | TILE_DOWN))
            draw_stairs(drawing, at, tile);
        else if (drawing->view->in_characters && tile & TILE_WAY)
            draw_glyph(drawing, at, ROLE_MARK, "•", "*");
        else if (drawing->view->in_characters)
            draw_glyph(drawing, at, ROLE_PLAYER1, "·", ".");
    }
}

/* Heads each level, above the maze. Returns how much room that takes. */
static float draw_level_names(const struct drawing *drawing) {
    const struct maze *maze = drawing->maze;
    const uint32_t levels = maze->size.levels, area = maze->places / levels;
    if (levels == 1)
        return 0;
    const float width = centre_of(drawing, area).x - centre_of(drawing, 0).x;
    const float size = MIN(width / 5, MAX(width * levels / 45, 0.5f));
    const float room =
        drawing->view->in_characters ? 1 / drawing->look->rows_per_unit : size + 0.4f;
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

bool maze_scene(const struct maze *maze, const struct maze_view *view, struct scene *scene,
                struct error *error) {
    const struct look *const looks[] = {&look_tiles, &look_hex, &look_circle, &look_weave};
    if (maze->shape == GRID_GRAPH)
        return fail(error, "a bare edge list has no shape to draw: write it for Graphviz, as dot");
    if (maze->places > MAZE_SCENE_PLACES_MAX)
        return fail(error, "the maze is too large to draw: the limit is %d %s",
                    MAZE_SCENE_PLACES_MAX, maze_is_tiled(maze) ? "tiles" : "cells");
    const struct look *look = maze_has_cells(maze) ? &look_cells : looks[maze->shape];
    const struct drawing drawing = {maze, view, scene, look,
                                    view->thickness > 0 ? view->thickness : usual_thickness};
    const struct point extent = look->extent(maze);
    scene_begin(scene, extent.x, extent.y, look->columns_per_unit, look->rows_per_unit);
    if (view->distances)
        draw_heat(&drawing);
    look->walls(&drawing);
    if (!view->in_characters && maze_is_marked(maze))
        draw_way(&drawing);
    draw_marks(&drawing);

    const float top = draw_level_names(&drawing), edge = view->in_characters ? 0 : margin;
    /* A weave's corridors are inset, and need half a row's lift to fall on whole rows. */
    const float lift = view->in_characters && look == &look_weave ? 0.5f / look->rows_per_unit : 0;
    shift(scene, (struct point){edge, edge + top - lift});
    scene->width += 2 * edge;
    scene->height += 2 * edge + top;
    return true;
}
