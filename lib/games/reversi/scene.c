/* A square is one unit, which a terminal shows as 4 columns by 2 rows. */
#include "core/scene.h"

#include <stdlib.h>

#include "base/memory.h"
#include "games/reversi/state.h"

static const float LEFT = 0.75f, TOP = 0.5f, DISC_RADIUS = 0.41f;

static struct point centre_of(int square) {
    const int column = square % SIDE, row = square / SIDE;
    return (struct point){LEFT + column + 0.5f, TOP + row + 0.5f};
}

static enum role role_of(int player) {
    return player == BLACK ? ROLE_PLAYER1 : ROLE_PLAYER2;
}

static void draw_board(struct scene *scene) {
    /* A terminal fills only what is strictly inside a box, so its box is a character larger. */
    scene_box(scene, LEFT - 0.25f, TOP - 0.5f, SIDE + 0.5f, SIDE + 1, ROLE_BOARD)->flags =
        SHAPE_TERMINAL_ONLY;
    struct shape *felt =
        scene_box(scene, LEFT - 0.08f, TOP - 0.08f, SIDE + 0.16f, SIDE + 0.16f, ROLE_BOARD);
    felt->radius = 0.1f, felt->flags = SHAPE_PICTURE_ONLY;
    for (int i = 0; i <= SIDE; i++) {
        scene_line(scene, LEFT + i, TOP, LEFT + i, TOP + SIDE, 0.025f, ROLE_INK);
        scene_line(scene, LEFT, TOP + i, LEFT + SIDE, TOP + i, 0.025f, ROLE_INK);
    }
    for (int y = 2; y < SIDE; y += 4)
        for (int x = 2; x < SIDE; x += 4)
            scene_disc(scene, LEFT + x, TOP + y, 0.06f, ROLE_INK)->flags = SHAPE_PICTURE_ONLY;
    for (int i = 0; i < SIDE; i++) {
        scene_label(scene, LEFT + i + 0.5f, TOP - 0.3f, 0.3f, ROLE_FAINT, "%c", 'a' + i);
        scene_label(scene, LEFT - 0.4f, TOP + i + 0.5f, 0.3f, ROLE_FAINT, "%d", i + 1);
    }
}

static void draw_disc(struct scene *scene, struct point at, int player) {
    struct shape *disc = scene_disc(scene, at.x, at.y, DISC_RADIUS, role_of(player));
    disc->glyph = player == BLACK ? "●" : "○";
    disc->ascii = player == BLACK ? "X" : "O";
    disc->flags = player == WHITE ? SHAPE_BOLD : 0;
}

/* A disc halfway through its flip, seen from the edge. */
static void draw_turning_disc(struct scene *scene, struct point at, int player) {
    struct shape *edge =
        scene_box(scene, at.x - 0.1f, at.y - DISC_RADIUS, 0.2f, 2 * DISC_RADIUS, role_of(player));
    edge->radius = 0.1f, edge->flags = SHAPE_PICTURE_ONLY;
    scene_label(scene, at.x, at.y, 1, role_of(player), "|")->flags =
        SHAPE_TERMINAL_ONLY | SHAPE_BOLD;
}

static void mark_move(struct scene *scene, struct point at) {
    scene_disc(scene, at.x, at.y, 0.09f, ROLE_MARK)->flags = SHAPE_PICTURE_ONLY;
    scene_label(scene, at.x - 0.25f, at.y, 1, ROLE_MARK, "[")->flags = SHAPE_TERMINAL_ONLY;
    scene_label(scene, at.x + 0.25f, at.y, 1, ROLE_MARK, "]")->flags = SHAPE_TERMINAL_ONLY;
}

/* The first frame shows the new disc alone. Then the flips ripple out from it, a square a frame. */
static int frame_of_flip(int move, int square) {
    return 1 + MAX(abs(move % SIDE - square % SIDE), abs(move / SIDE - square / SIDE));
}

void reversi_draw(const struct draw_request *moment, struct scene *scene) {
    const struct reversi *position = moment->state, *before = moment->before;
    const bool placed = before && moment->move != PASS;
    const uint64_t flips = placed ? board_flips(before->board, moment->move) : 0;
    scene_begin(scene, LEFT + SIDE + 0.25f, TOP + SIDE + 0.25f, 4, 2);
    scene->colours[ROLE_BOARD] = SCENE_COLOUR(0x2A8A55);
    scene->colours[ROLE_PLAYER1] = SCENE_COLOUR(0x101010);
    scene->colours[ROLE_PLAYER2] = SCENE_COLOUR(0xFAFAF5);
    scene->colours[ROLE_MARK] = SCENE_COLOUR(0xFFA020);
    draw_board(scene);
    for (int square = 0; square < SQUARES; square++) {
        const struct point at = centre_of(square);
        const int owner = reversi_owner(position, square);
        const int turns_at = flips >> square & 1 ? frame_of_flip(moment->move, square) : 0;
        scene->frames = MAX(scene->frames, turns_at);
        if (moment->frame && moment->frame == turns_at)
            draw_turning_disc(scene, at, owner);
        else if (owner)
            draw_disc(scene, at,
                      moment->frame && moment->frame < turns_at ? opponent_of(owner) : owner);
        if (position->legal >> square & 1)
            scene_spot(scene, at.x - 0.5f, at.y - 0.5f, 1, 1, square);
    }
    if (placed)
        mark_move(scene, centre_of(moment->move));
}
