/* A square is one unit, which a terminal shows as 4 columns by 2 rows. */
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

static void draw_board(struct scene *scene) {
    /* A terminal fills only what is strictly inside a box, so its box is a character larger. */
    scene_box(scene, LEFT - 0.25f, TOP - 0.5f, REVERSI_SIDE + 0.5f, REVERSI_SIDE + 1, ROLE_BOARD)
        ->flags = SHAPE_TERMINAL_ONLY;
    struct shape *felt = scene_box(scene, LEFT - 0.08f, TOP - 0.08f, REVERSI_SIDE + 0.16f,
                                   REVERSI_SIDE + 0.16f, ROLE_BOARD);
    felt->radius = 0.1f;
    felt->flags = SHAPE_PICTURE_ONLY;
    for (int i = 0; i <= REVERSI_SIDE; i++) {
        scene_line(scene, LEFT + i, TOP, LEFT + i, TOP + REVERSI_SIDE, 0.025f, ROLE_INK);
        scene_line(scene, LEFT, TOP + i, LEFT + REVERSI_SIDE, TOP + i, 0.025f, ROLE_INK);
    }
    for (int y = 2; y < REVERSI_SIDE; y += 4)
        for (int x = 2; x < REVERSI_SIDE; x += 4)
            scene_disc(scene, LEFT + x, TOP + y, 0.06f, ROLE_INK)->flags = SHAPE_PICTURE_ONLY;
    for (int i = 0; i < REVERSI_SIDE; i++) {
        scene_label(scene, LEFT + i + 0.5f, TOP - 0.3f, 0.3f, ROLE_FAINT, "%c", 'a' + i);
        scene_label(scene, LEFT - 0.4f, TOP + i + 0.5f, 0.3f, ROLE_FAINT, "%d", i + 1);
    }
}

static void draw_disc(struct scene *scene, struct point at, int player) {
    struct shape *disc = scene_disc(scene, at.x, at.y, DISC_RADIUS, role_of(player));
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
    scene_disc(scene, at.x, at.y, 0.09f, ROLE_MARK)->flags = SHAPE_PICTURE_ONLY;
    scene_label(scene, at.x - 0.25f, at.y, 1, ROLE_MARK, "[")->flags = SHAPE_TERMINAL_ONLY;
    scene_label(scene, at.x + 0.25f, at.y, 1, ROLE_MARK, "]")->flags = SHAPE_TERMINAL_ONLY;
}

/* The first frame shows the new disc alone. Then flips spread from it, one square per frame. */
static int frame_of_flip(int move, int square) {
    return 1 + MAX(abs(move % REVERSI_SIDE - square % REVERSI_SIDE),
                   abs(move / REVERSI_SIDE - square / REVERSI_SIDE));
}

void reversi_draw(const struct draw_request *request, struct scene *scene) {
    const struct reversi *position = request->state, *before = request->before;
    const bool placed = before && request->move != REVERSI_PASS;
    const uint64_t flips = placed ? bitboard_flips(before->board, request->move) : 0;
    scene_begin(scene, LEFT + REVERSI_SIDE + 0.25f, TOP + REVERSI_SIDE + 0.25f, 4, 2);
    scene->colours[ROLE_BOARD] = SCENE_COLOUR(0x2A8A55);
    scene->colours[ROLE_PLAYER1] = SCENE_COLOUR(0x101010);
    scene->colours[ROLE_PLAYER2] = SCENE_COLOUR(0xFAFAF5);
    scene->colours[ROLE_MARK] = SCENE_COLOUR(0xFFA020);
    draw_board(scene);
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
            scene_spot(scene, at.x - 0.5f, at.y - 0.5f, 1, 1, square);
    }
    if (placed)
        mark_move(scene, centre_of(request->move));
}
