/* A box is one unit. On a terminal that is 4 columns by 2 rows. */
#include "core/scene.h"

#include "games/dots/dots.h"

/* The position of dot a1, leaving room for the coordinates. */
static const float LEFT = 1, TOP = 0.7f;
static const float DOT_RADIUS = 0.085f, LINE_WIDTH = 0.075f, LABEL_SIZE = 0.3f;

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
    scene_box(scene, corner.x, corner.y, 1, 1, owner == 1 ? ROLE_PLAYER1 : ROLE_PLAYER2);
    scene_label(scene, centre.x, centre.y, 0.45f, ROLE_PAPER, "%s", request->initials[owner - 1])
        ->flags = SHAPE_BOLD;
}

static void draw_line(int x, int y, float width, enum role role, struct scene *scene) {
    const struct point from = cell_centre(x - x % 2, y - y % 2),
                       to = cell_centre(x + x % 2, y + y % 2);
    scene_line(scene, from.x, from.y, to.x, to.y, width, role)->flags =
        role == ROLE_MARK ? SHAPE_BOLD : 0;
}

/* A line's clickable area is longer than it is wide, so that it does not overlap its neighbours. */
static void add_spot(int x, int y, struct scene *scene) {
    const struct point centre = cell_centre(x, y);
    const float width = x % 2 ? 0.6f : 0.4f, height = 1 - width;
    scene_spot(scene, centre.x - width / 2, centre.y - height / 2, width, height, dots_cell(x, y));
}

static void draw_dot(int x, int y, struct scene *scene) {
    const struct point centre = cell_centre(x, y);
    struct shape *dot = scene_disc(scene, centre.x, centre.y, DOT_RADIUS, ROLE_INK);
    dot->glyph = "•";
    dot->ascii = "+";
}

void dots_draw(const struct draw_request *request, struct scene *scene) {
    const struct dots *board = request->state;
    const struct point last = cell_centre(board->width - 1, board->height - 1);
    scene_begin(scene, last.x + 0.5f, last.y + 0.45f, 4, 2);
    draw_coordinates(board, scene);
    for (int y = 1; y < board->height; y += 2)
        for (int x = 1; x < board->width; x += 2)
            draw_box(request, x, y, scene);
    for (int y = 0; y < board->height; y++)
        for (int x = 1 - y % 2; x < board->width; x += 2) {
            if (dots_bit(board, x, y))
                draw_line(x, y, LINE_WIDTH, ROLE_INK, scene);
            else
                add_spot(x, y, scene);
        }
    if (request->before)
        draw_line(request->move % DOTS_STRIDE, request->move / DOTS_STRIDE, 1.5f * LINE_WIDTH,
                  ROLE_MARK, scene);
    for (int y = 0; y < board->height; y += 2)
        for (int x = 0; x < board->width; x += 2)
            draw_dot(x, y, scene);
}
