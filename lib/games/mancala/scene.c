/* The board, with player 1's pits along the bottom. Each frame of a move sows one pebble. */
#include "core/scene.h"

#include <math.h>

#include "base/memory.h"
#include "games/mancala/mancala.h"

enum {
    COLUMNS = 7,
    ROWS = 4,
    PEBBLES_PER_ROW = 4,
    PIT_PEBBLES_SHOWN = 8,
    STORE_PEBBLES_SHOWN = 28,
    LARGE_PEBBLE_SCALE = 10 /* two round pebbles fit side by side in a pit */
};

static const float MARGIN = 0.25F, PIT_HEIGHT = 1.25F;

struct area {
    float x, y, width, height;
};

/* A zoomed board is limited by the window's width, so its pits can be longer. They are longest
 * where that makes room for pebbles larger than a character. */
static float pit_height(const struct draw_request *request) {
    const struct mancala *board = request->state;
    if (!request->blocks)
        return PIT_HEIGHT;
    const float scale = request->columns / (board->pit_count + 2 + 1.0F / COLUMNS);
    const float fitting = (2 * request->rows / scale - 5 * MARGIN) / 2;
    return scale < LARGE_PEBBLE_SCALE ? 1.75F : MIN(MAX(fitting, 1.75F), 2.25F);
}

static struct area hole_area(const struct mancala *board, int side, int pit, float height) {
    const int count = board->pit_count;
    const bool is_store = pit == count;
    const int column = side ? count - pit : pit + 1;
    return (struct area){.x = 2.0F / COLUMNS + column,
                         .y = 2 * MARGIN + (side || is_store ? 0 : height + MARGIN),
                         .width = (COLUMNS - 1.0F) / COLUMNS,
                         .height = is_store ? 2 * height + MARGIN : height};
}

static void draw_pebble(struct scene *scene, float x, float y, float radius, int side) {
    struct shape *pebble = scene_disc(scene, x, y, radius, ROLE_PLAYER1 + side);
    pebble->glyph = scene_is_zoomed(scene) ? "●" : "•";
    pebble->ascii = "o";
}

static void draw_pebble_rows(struct scene *scene, struct area area, int side, int pebbles) {
    const int shown = area.height > PIT_HEIGHT ? STORE_PEBBLES_SHOWN : PIT_PEBBLES_SHOWN;
    for (int i = 0; i < MIN(pebbles, shown); i++) {
        const int row = i / PEBBLES_PER_ROW, column = i % PEBBLES_PER_ROW;
        draw_pebble(scene, area.x + (1.45F + column) / COLUMNS, area.y + (1.0F + row) / ROWS, 0.07F,
                    side);
    }
}

/* A heap in the middle of a zoomed area, of the largest pebbles that all fit. The smallest are
 * characters, one to a row. */
static void draw_pebble_heap(struct scene *scene, struct area area, int side, int pebbles) {
    const float scale = scene->columns_per_unit;
    const int width = (int)(area.width * scale + 0.5F), height = (int)(area.height * scale);
    int pitch = scale < LARGE_PEBBLE_SCALE ? 2 : MIN(MAX((width - 1) / 3, 4), 6); /* in pixels */
    while (pitch > 2 && width / pitch * (height / pitch) < pebbles)
        pitch = pitch > 4 ? pitch - 1 : 2;
    const int max_rows = MAX(height / pitch, 1);
    const int across = width / pitch * max_rows < pebbles ? 1 : pitch;
    const int wanted = MAX((int)ceilf(sqrtf(pebbles)), (pebbles + max_rows - 1) / max_rows);
    const int per_row = MAX(MIN(wanted, width / across), 1);
    const int rows = MIN((pebbles + per_row - 1) / per_row, max_rows);
    for (int row = 0; row < rows; row++) {
        const int count = MIN(per_row, pebbles - row * per_row);
        const float y = area.y + area.height / 2 + ((rows - 1) / 2.0F - row) * pitch / scale;
        for (int i = 0; i < count; i++)
            draw_pebble(scene, area.x + area.width / 2 + (i - (count - 1) / 2.0F) * across / scale,
                        y, (pitch - 1) / 2.0F / scale, side);
    }
}

/* A zoomed box has no outline, so there the bowl's colour shows the mark. */
static struct shape *draw_bowl(struct scene *scene, struct area area, int side, bool marked) {
    struct shape *bowl = scene_box(scene, area.x, area.y, area.width, area.height, ROLE_PAPER);
    bowl->stroke = marked ? ROLE_MARK : ROLE_PLAYER1 + side;
    bowl->size = marked ? 0.07F : 0.03F;
    bowl->flags = marked ? SHAPE_BOLD : 0;
    bowl->radius = 0.25F;
    if (scene_is_zoomed(scene)) {
        bowl->fill = marked ? ROLE_MARK : ROLE_PAPER;
        bowl->shade = marked ? 0.4F : 0;
        bowl->radius = 0.36F;
    }
    return bowl;
}

static void draw_contents(struct scene *scene, struct area area, int side, int pebbles) {
    const float pixel = 1 / scene->columns_per_unit;
    /* A zoomed count needs a whole row inside the bowl. */
    const float foot = scene_is_zoomed(scene) ? MAX(MARGIN, 2.1F * pixel) : MARGIN;
    const struct area heap = {.x = area.x,
                              .y = area.y + pixel,
                              .width = area.width,
                              .height = area.height - foot - 2 * pixel};
    if (scene_is_zoomed(scene))
        draw_pebble_heap(scene, heap, side, pebbles);
    else
        draw_pebble_rows(scene, area, side, pebbles);
    scene_label(scene, area.x + area.width / 2, area.y + area.height - foot, 0.3F, ROLE_INK, "%d",
                pebbles)
        ->flags = SHAPE_BOLD | (scene_is_zoomed(scene) ? SHAPE_LARGE : 0);
}

/* Starts the scene with the wood, which is zoomed from the first column of the left store. */
static void begin(const struct draw_request *request, struct point size, struct scene *scene) {
    scene_begin(scene, size.x, size.y, COLUMNS, ROWS);
    scene_zoom(scene, request,
               (struct zoom){.from = {1.0F / COLUMNS, 0},
                             .to = {size.x - 1.0F / COLUMNS, size.y},
                             .min = 5,
                             .max = 28,
                             .step = 1});
    scene->colours[ROLE_BOARD] = SCENE_COLOUR(request->blocks ? 0xAF875F : 0xD9B077);
    scene->colours[ROLE_PAPER] = request->blocks ? SCENE_COLOUR(0xFFD7AF) : 0;
    const float inset = request->blocks ? 1.0F / COLUMNS : 0;
    struct shape *wood = scene_box(scene, inset, 0, size.x - 2 * inset, size.y, ROLE_BOARD);
    wood->radius = 0.3F;
    wood->flags = SHAPE_PICTURE_ONLY;
}

void mancala_draw(const struct draw_request *request, struct scene *scene) {
    const struct mancala *before = request->before;
    struct mancala board = *(const struct mancala *)request->state;
    struct mancala_hole marked = {.side = -1, .pit = -1};
    const float height = 5 * MARGIN + 2 * pit_height(request);
    const float width = board.pit_count + 2 + 3.0F / COLUMNS;
    begin(request, (struct point){width, request->blocks ? height : height + MARGIN}, scene);
    if (before) {
        scene->frames = before->pits[before->side][request->move - 1];
        marked = (struct mancala_hole){.side = before->side, .pit = request->move - 1};
    }
    if (before && request->frame > 0) {
        board = *before;
        marked = mancala_sow(&board, request->move - 1, request->frame);
    }

    for (int side = 0; side < 2; side++) {
        for (int pit = 0; pit <= board.pit_count; pit++) {
            const struct area area = hole_area(&board, side, pit, pit_height(request));
            const float x = area.x + area.width / 2, y = side ? MARGIN : height - MARGIN;
            struct shape *bowl =
                draw_bowl(scene, area, side, marked.side == side && marked.pit == pit);
            if (side == board.side && !request->frame && mancala_game.is_legal(&board, pit + 1))
                bowl->spot = scene_spot(scene, area.x, area.y, area.width, area.height, pit + 1);
            draw_contents(scene, area, side, mancala_hole_pebbles(&board, side, pit));
            if (pit == board.pit_count)
                scene_label(scene, x, y, 0.25F, ROLE_PLAYER1 + side, "%s", request->initials[side])
                    ->flags = SHAPE_BOLD;
            else
                scene_label(scene, x, y, 0.22F, ROLE_INK, "%d", pit + 1);
        }
    }
}

/* A pit of each player's. */
void mancala_draw_logo(const struct draw_request *request, struct scene *scene) {
    begin(request, (struct point){2 + 3.0F / COLUMNS, PIT_HEIGHT + 1.7F * MARGIN}, scene);
    for (int side = 0; side < 2; side++) {
        const struct area area = {.x = 2.0F / COLUMNS + side,
                                  .y = 0.85F * MARGIN,
                                  .width = (COLUMNS - 1.0F) / COLUMNS,
                                  .height = PIT_HEIGHT};
        draw_bowl(scene, area, side, false);
        if (request->blocks)
            draw_pebble_heap(scene, area, side, 4 - side);
        else
            draw_pebble_rows(scene, area, side, 7 - side);
    }
}
