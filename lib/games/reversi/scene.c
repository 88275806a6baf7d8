/* A square is one unit, which as text is 4 columns by 2 rows. */
#include "core/scene.h"

#include <stdlib.h>

#include "base/memory.h"
#include "games/reversi/reversi.h"

static const float LEFT = 0.75f, TOP = 0.5f, DISC_RADIUS = 0.41f;

static struct point centre_of(int square) {
    const int column = square % REVERSI_SIDE, row = square / REVERSI_SIDE;
    return (struct point){LEFT + column + 0.5f, TOP + row + 0.5f};
}

static enum role role_of(int player) {
    return player == REVERSI_BLACK ? ROLE_PLAYER1 : ROLE_PLAYER2;
}

/* A zoomed square leaves one pixel for the grid line between it and the next. */
static float square_size(const struct scene *scene) {
    return 1 - 1 / scene->columns_per_unit;
}

static struct shape *draw_square(struct scene *scene, int square, enum role fill) {
    const struct point at = centre_of(square);
    const float size = square_size(scene);
    return scene_box(scene, at.x - size / 2, at.y - size / 2, size, size, fill);
}

/* The smallest discs fill their squares, and a character has no third colour for the corners. There
 * the grid is the felt itself, and only the empty squares are drawn, darker. */
static bool is_tight(const struct scene *scene) {
    return scene->columns_per_unit < 7;
}

static void draw_squares(struct scene *scene, int side, uint64_t occupied) {
    const struct zoom zoom = scene->zoom;
    const float pixel = 1 / scene->columns_per_unit, dark = -0.35f;
    scene_box(scene, LEFT - zoom.before.x * pixel, TOP - zoom.before.y * pixel,
              side + (zoom.before.x + zoom.after.x) * pixel,
              side + (zoom.before.y + zoom.after.y) * pixel, ROLE_BOARD)
        ->shade = is_tight(scene) ? 0 : dark;
    for (int square = 0; square < side * REVERSI_SIDE; square++)
        if (square % REVERSI_SIDE < side && !(is_tight(scene) && occupied >> square & 1))
            draw_square(scene, square, ROLE_BOARD)->shade = is_tight(scene) ? dark : 0;
}

/* A small disc in the exact middle of a zoomed square. */
static struct shape *draw_pip(struct scene *scene, struct point at, enum role fill) {
    const int scale = (int)scene->columns_per_unit;
    const int diameter = scale % 2 ? 2 : scale > 8 ? 3 : 1;
    return scene_disc(scene, at.x, at.y, diameter / 2.0f / scale, fill);
}

static void draw_grid(struct scene *scene, int side) {
    /* A terminal fills only what is strictly inside a box, so its box is a character larger. */
    scene_box(scene, LEFT - 0.25f, TOP - 0.5f, side + 0.5f, side + 1, ROLE_BOARD)->flags =
        SHAPE_TERMINAL_ONLY;
    struct shape *felt =
        scene_box(scene, LEFT - 0.08f, TOP - 0.08f, side + 0.16f, side + 0.16f, ROLE_BOARD);
    felt->radius = 0.1f;
    felt->flags = SHAPE_PICTURE_ONLY;
    for (int i = 0; i <= side; i++) {
        scene_line(scene, LEFT + i, TOP, LEFT + i, TOP + side, 0.025f, ROLE_INK);
        scene_line(scene, LEFT, TOP + i, LEFT + side, TOP + i, 0.025f, ROLE_INK);
    }
    for (int y = 2; side == REVERSI_SIDE && y < side; y += 4)
        for (int x = 2; x < side; x += 4)
            scene_disc(scene, LEFT + x, TOP + y, 0.06f, ROLE_INK)->flags = SHAPE_PICTURE_ONLY;
}

static void draw_coordinates(struct scene *scene, int side) {
    for (int i = 0; i < side; i++) {
        scene_label(scene, LEFT + i + 0.5f, TOP - 0.3f, 0.3f, ROLE_FAINT, "%c", 'a' + i)->shade =
            0.8f;
        scene_label(scene, LEFT - 0.4f, TOP + i + 0.5f, 0.3f, ROLE_FAINT, "%d", i + 1)->shade =
            0.8f;
    }
}

static void draw_disc(struct scene *scene, struct point at, int player) {
    const float scale = scene->columns_per_unit, gap = scale > 9 ? 1 / scale : 0;
    const float radius = scene_is_zoomed(scene) ? square_size(scene) / 2 - gap : DISC_RADIUS;
    struct shape *disc = scene_disc(scene, at.x, at.y, radius, role_of(player));
    disc->glyph = player == REVERSI_BLACK ? "●" : "○";
    disc->ascii = player == REVERSI_BLACK ? "X" : "O";
    disc->flags = player == REVERSI_WHITE ? SHAPE_BOLD : 0;
}

/* A disc halfway through its flip, seen from the edge. */
static void draw_flipping_disc(struct scene *scene, struct point at, int player) {
    struct shape *edge =
        scene_box(scene, at.x - 0.1f, at.y - DISC_RADIUS, 0.2f, 2 * DISC_RADIUS, role_of(player));
    edge->radius = 0.1f;
    edge->flags = SHAPE_PICTURE_ONLY;
    scene_label(scene, at.x, at.y, 1, role_of(player), "|")->flags =
        SHAPE_TERMINAL_ONLY | SHAPE_BOLD;
}

static void mark_move(struct scene *scene, struct point at) {
    if (scene_is_zoomed(scene))
        draw_pip(scene, at, ROLE_MARK);
    else
        scene_disc(scene, at.x, at.y, 0.09f, ROLE_MARK)->flags = SHAPE_PICTURE_ONLY;
    scene_label(scene, at.x - 0.25f, at.y, 1, ROLE_MARK, "[")->flags = SHAPE_TERMINAL_ONLY;
    scene_label(scene, at.x + 0.25f, at.y, 1, ROLE_MARK, "]")->flags = SHAPE_TERMINAL_ONLY;
}

/* The first frame shows the new disc alone. Then flips spread from it, one square per frame. */
static int frame_of_flip(int move, int square) {
    return 1 + MAX(abs(move % REVERSI_SIDE - square % REVERSI_SIDE),
                   abs(move / REVERSI_SIDE - square / REVERSI_SIDE));
}

static void add_spot(struct scene *scene, int square, const struct draw_request *request) {
    const struct point at = centre_of(square);
    const uint16_t spot = scene_spot(scene, at.x - 0.5f, at.y - 0.5f, 1, 1, square);
    if (!request->blocks || request->frame)
        return;
    draw_square(scene, square, ROLE_NONE)->spot = spot;
    draw_pip(scene, at, ROLE_BOARD)->shade = is_tight(scene) ? 0.3f : 0.6f;
}

static void begin(const struct draw_request *request, int side, struct point margin,
                  struct scene *scene) {
    scene_begin(scene, LEFT + side + 0.25f, TOP + side + 0.25f, 4, 2);
    scene_zoom(scene, request,
               (struct zoom){.from = {LEFT, TOP},
                             .to = {LEFT + side, TOP + side},
                             .before = {margin.x - 0.5f, margin.y - 0.5f},
                             .after = {0.5f, 0.5f},
                             .min = 5,
                             .max = 21,
                             .step = 1});
    scene->colours[ROLE_BOARD] = SCENE_COLOUR(request->blocks ? 0x008700 : 0x2A8A55);
    scene->colours[ROLE_PLAYER1] = SCENE_COLOUR(0x101010);
    scene->colours[ROLE_PLAYER2] = SCENE_COLOUR(0xFAFAF5);
    scene->colours[ROLE_MARK] = SCENE_COLOUR(0xFFA020);
}

void reversi_draw(const struct draw_request *request, struct scene *scene) {
    const struct reversi *position = request->state, *before = request->before;
    const bool placed = before && request->move != REVERSI_PASS;
    const uint64_t flips = placed ? bitboard_flips(before->board, request->move) : 0;
    begin(request, position->side, (struct point){3, 2}, scene);
    if (request->blocks)
        draw_squares(scene, position->side, position->board.own | position->board.other);
    else
        draw_grid(scene, position->side);
    draw_coordinates(scene, position->side);
    for (int square = 0; square < REVERSI_SQUARES; square++) {
        const struct point at = centre_of(square);
        const int owner = reversi_owner(position, square);
        const int flip_frame = flips >> square & 1 ? frame_of_flip(request->move, square) : 0;
        scene->frames = MAX(scene->frames, flip_frame);
        const bool unflipped = request->frame && request->frame <= flip_frame;
        if (unflipped && request->frame == flip_frame)
            draw_flipping_disc(scene, at, owner);
        else if (owner)
            draw_disc(scene, at, unflipped ? opponent_of(owner) : owner);
        if (position->legal >> square & 1)
            add_spot(scene, square, request);
    }
    if (placed)
        mark_move(scene, centre_of(request->move));
}

/* The four discs of the opening. */
void reversi_draw_logo(const struct draw_request *request, struct scene *scene) {
    begin(request, 2, (struct point){1, 1}, scene);
    if (request->blocks)
        draw_squares(scene, 2, UINT64_MAX);
    else
        draw_grid(scene, 2);
    for (int y = 0; y < 2; y++)
        for (int x = 0; x < 2; x++)
            draw_disc(scene, centre_of(square_of(x, y)), x == y ? REVERSI_WHITE : REVERSI_BLACK);
}
