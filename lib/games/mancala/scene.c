/* The board, with player 1's pits along the bottom. Each frame of a move sows one pebble. */
#include "core/scene.h"
#include "base/memory.h"
#include "games/mancala/mancala.h"

enum {
    COLUMNS = 7,
    ROWS = 4,
    PEBBLES_PER_ROW = 4,
    PIT_PEBBLES_SHOWN = 8,
    STORE_PEBBLES_SHOWN = 28
};

static const float MARGIN = 0.25F, PIT_HEIGHT = 1.25F;

struct area {
    float x, y, width, height;
};

static struct area hole_area(const struct mancala *board, int side, int pit) {
    const int count = board->pit_count;
    const bool is_store = pit == count;
    const int column = side ? count - pit : pit + 1;
    return (struct area){.x = 2.0F / COLUMNS + column,
                         .y = 2 * MARGIN + (side || is_store ? 0 : PIT_HEIGHT + MARGIN),
                         .width = (COLUMNS - 1.0F) / COLUMNS,
                         .height = is_store ? 2 * PIT_HEIGHT + MARGIN : PIT_HEIGHT};
}

static void draw_hole(struct scene *scene, struct area area, int side, int pebbles, bool marked) {
    struct shape *bowl = scene_box(scene, area.x, area.y, area.width, area.height, ROLE_PAPER);
    bowl->stroke = marked ? ROLE_MARK : ROLE_PLAYER1 + side;
    bowl->size = marked ? 0.07F : 0.03F;
    bowl->flags = marked ? SHAPE_BOLD : 0;
    bowl->radius = 0.25F;
    const int shown = area.height > PIT_HEIGHT ? STORE_PEBBLES_SHOWN : PIT_PEBBLES_SHOWN;
    for (int i = 0; i < MIN(pebbles, shown); i++) {
        const int row = i / PEBBLES_PER_ROW, column = i % PEBBLES_PER_ROW;
        struct shape *pebble = scene_disc(scene, area.x + (1.45F + column) / COLUMNS,
                                          area.y + (1.0F + row) / ROWS, 0.07F, ROLE_PLAYER1 + side);
        pebble->glyph = "•";
        pebble->ascii = "o";
    }
    scene_label(scene, area.x + area.width / 2, area.y + area.height - MARGIN, 0.3F, ROLE_INK, "%d",
                pebbles)
        ->flags = SHAPE_BOLD;
}

void mancala_draw(const struct draw_request *request, struct scene *scene) {
    const struct mancala *before = request->before;
    struct mancala board = *(const struct mancala *)request->state;
    struct mancala_hole marked = {.side = -1, .pit = -1};
    const float height = 5 * MARGIN + 2 * PIT_HEIGHT;
    scene_begin(scene, board.pit_count + 2 + 3.0F / COLUMNS, height + MARGIN, COLUMNS, ROWS);
    scene->colours[ROLE_BOARD] = SCENE_COLOUR(0xD9B077);
    if (before) {
        scene->frames = before->pits[before->side][request->move - 1];
        marked = (struct mancala_hole){.side = before->side, .pit = request->move - 1};
    }
    if (before && request->frame > 0) {
        board = *before;
        marked = mancala_sow(&board, request->move - 1, request->frame);
    }

    struct shape *wood = scene_box(scene, 0, 0, scene->width, scene->height, ROLE_BOARD);
    wood->radius = 0.3F;
    wood->flags = SHAPE_PICTURE_ONLY;
    for (int side = 0; side < 2; side++) {
        for (int pit = 0; pit <= board.pit_count; pit++) {
            const struct area area = hole_area(&board, side, pit);
            const float x = area.x + area.width / 2, y = side ? MARGIN : height - MARGIN;
            draw_hole(scene, area, side, mancala_hole_pebbles(&board, side, pit),
                      marked.side == side && marked.pit == pit);
            if (pit == board.pit_count)
                scene_label(scene, x, y, 0.25F, ROLE_PLAYER1 + side, "%s", request->initials[side])
                    ->flags = SHAPE_BOLD;
            else
                scene_label(scene, x, y, 0.22F, ROLE_INK, "%d", pit + 1);
            if (side == board.side && !request->frame && mancala_game.is_legal(&board, pit + 1))
                scene_spot(scene, area.x, area.y, area.width, area.height, pit + 1);
        }
    }
}
