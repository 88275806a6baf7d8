/* A box is one unit. As text that is 4 columns by 2 rows. */
#include "core/scene.h"

#include <math.h>

#include "base/memory.h"
#include "games/dots/dots.h"

/* The position of dot a1, leaving room for the coordinates. */
static const float LEFT = 1, TOP = 0.7f;
static const float DOT_RADIUS = 0.085f, LINE_WIDTH = 0.075f, LABEL_SIZE = 0.3f;

/* A smaller box has no whole character inside for an initial, and is hardly larger than a dot. */
enum { ROOMY_SCALE = 4 };

static struct point cell_centre(int x, int y) {
    return (struct point){LEFT + x / 2.0f, TOP + y / 2.0f};
}

static void draw_coordinates(const struct dots *board, struct scene *scene) {
    for (int column = 0; column < dots_columns(board); column++)
        scene_label(scene, LEFT + column, TOP - 0.46f, LABEL_SIZE, ROLE_FAINT, "%c", 'a' + column);
    for (int row = 0; row < dots_rows(board); row++)
        scene_label(scene, LEFT - 0.55f, TOP + row, LABEL_SIZE, ROLE_FAINT, "%d", row + 1);
}

static void draw_box(const struct draw_request *request, int x, int y, struct scene *scene) {
    const int owner = dots_owner(request->state, x, y);
    const struct point corner = cell_centre(x - 1, y - 1), centre = cell_centre(x, y);
    if (!owner)
        return;
    const enum role role = ROLE_PLAYER1 + owner - 1;
    scene_box(scene, corner.x, corner.y, 1, 1, role)->shade = 0.42f;
    if (scene->columns_per_unit < ROOMY_SCALE)
        return;
    struct shape *initial =
        scene_label(scene, centre.x, centre.y, 0.45f, request->blocks ? role : ROLE_PAPER, "%s",
                    request->initials[owner - 1]);
    initial->flags = SHAPE_BOLD | SHAPE_LARGE;
    initial->shade = -0.6f;
}

/* When zoomed, a whole number of pixels. */
static float line_width(const struct scene *scene) {
    const float scale = scene->columns_per_unit;
    return scene_is_zoomed(scene) ? ceilf(scale / 11) / scale : LINE_WIDTH;
}

static struct shape *draw_line(int x, int y, enum role role, struct scene *scene) {
    const struct point from = cell_centre(x - x % 2, y - y % 2),
                       to = cell_centre(x + x % 2, y + y % 2);
    return scene_line(scene, from.x, from.y, to.x, to.y, line_width(scene), role);
}

/* A position does not say who drew a line, so it is in ink unless the screen saw it drawn. */
static enum role line_role(const struct draw_request *request, int x, int y) {
    const int player = request->played_by ? request->played_by[dots_cell(x, y)] : 0;
    return player ? ROLE_PLAYER1 + player - 1 : ROLE_INK;
}

/* A line's clickable area is longer than it is wide, so that it does not overlap its neighbours. */
static void add_spot(int x, int y, struct scene *scene) {
    const struct point centre = cell_centre(x, y);
    const float width = x % 2 ? 0.6f : 0.4f, height = 1 - width;
    const uint16_t spot = scene_spot(scene, centre.x - width / 2, centre.y - height / 2, width,
                                     height, dots_cell(x, y));
    if (scene_is_zoomed(scene))
        draw_line(x, y, ROLE_NONE, scene)->spot = spot;
}

static void draw_dot(int x, int y, enum role role, struct scene *scene) {
    const struct point centre = cell_centre(x, y);
    if (scene_is_zoomed(scene)) {
        const float size = line_width(scene);
        scene_box(scene, centre.x - size / 2, centre.y - size / 2, size, size, role);
        return;
    }
    struct shape *dot = scene_disc(scene, centre.x, centre.y, DOT_RADIUS, role);
    dot->glyph = "•";
    dot->ascii = "+";
}

static void draw_boxes_and_lines(const struct draw_request *request, struct scene *scene) {
    const struct dots *board = request->state;
    for (int y = 1; y < board->height; y += 2)
        for (int x = 1; x < board->width; x += 2)
            draw_box(request, x, y, scene);
    for (int y = 0; y < board->height; y++)
        for (int x = 1 - y % 2; x < board->width; x += 2) {
            if (dots_bit(board, x, y))
                draw_line(x, y, line_role(request, x, y), scene);
            else
                add_spot(x, y, scene);
        }
}

static void draw_dots(const struct dots *board, struct scene *scene) {
    for (int y = 0; y < board->height; y += 2)
        for (int x = 0; x < board->width; x += 2)
            draw_dot(x, y, scene->columns_per_unit < ROOMY_SCALE ? ROLE_FAINT : ROLE_INK, scene);
}

/* The margins end in half a pixel, so that each dot is in the centre of one. */
static void begin(const struct draw_request *request, struct point margin, struct scene *scene) {
    const struct dots *board = request->state;
    const struct point last = cell_centre(board->width - 1, board->height - 1);
    scene_begin(scene, last.x + 0.5f, last.y + 0.45f, 4, 2);
    scene_zoom(scene, request,
               (struct zoom){.from = cell_centre(0, 0),
                             .to = last,
                             .before = margin,
                             .after = {1.5f, 1.5f},
                             .min = 2,
                             .max = 22,
                             .step = 1});
    scene->plain_spots = true;
}

void dots_draw(const struct draw_request *request, struct scene *scene) {
    const int x = request->move % DOTS_STRIDE, y = request->move / DOTS_STRIDE;
    begin(request, (struct point){3.5f, 2.5f}, scene);
    draw_coordinates(request->state, scene);
    draw_boxes_and_lines(request, scene);
    if (request->before && !request->blocks) {
        struct shape *line =
            draw_line(x, y, request->played_by ? line_role(request, x, y) : ROLE_MARK, scene);
        line->size *= 1.5f;
        line->flags = SHAPE_BOLD;
    }
    draw_dots(request->state, scene);
    if (request->before && request->blocks) { /* a zoomed line cannot be made a little thicker */
        draw_dot(x - x % 2, y - y % 2, ROLE_MARK, scene);
        draw_dot(x + x % 2, y + y % 2, ROLE_MARK, scene);
    }
}

/* A game on nine dots, with a box for each player. */
void dots_draw_logo(const struct draw_request *request, struct scene *scene) {
    static const char *const picture[] = {".1...", "112..", ".1.2.", "..122", "...2."};
    uint8_t played_by[COUNT_OF(picture) * DOTS_STRIDE] = {0};
    struct dots board;
    dots_clear(&board, 3, 3);
    for (int y = 0; y < board.height; y++)
        for (int x = 0; x < board.width; x++) {
            const int player = picture[y][x] == '.' ? 0 : picture[y][x] - '0';
            played_by[dots_cell(x, y)] = player;
            if (player && x % 2 && y % 2)
                dots_give_box(&board, x, y, player);
            else if (player)
                dots_draw_line(&board, dots_cell(x, y));
        }
    struct draw_request sample = *request;
    sample.state = &board;
    sample.played_by = played_by;
    begin(&sample, (struct point){0.5f, 0.5f}, scene);
    draw_boxes_and_lines(&sample, scene);
    draw_dots(&board, scene);
}
