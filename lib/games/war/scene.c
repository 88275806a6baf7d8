/* Each player's pile and the cards laid beside it. The animation of a war lays one card a frame. */
#include "core/scene.h"
#include "base/memory.h"
#include "games/war/war.h"

enum { WIDTH = 28, HEIGHT = 15, CARD_WIDTH = 3, CARD_HEIGHT = 4, FIRST_CARD_X = 5 };

static void draw_blank(struct scene *scene, float x, float y, enum role fill, enum role stroke) {
    struct shape *card = scene_box(scene, x, y, CARD_WIDTH, CARD_HEIGHT, fill);
    card->stroke = stroke;
    card->size = 0.08F;
    card->radius = 0.3F;
}

/* The rank and suit are at the left edge, which the next card does not cover. */
static void draw_face(struct scene *scene, float x, float y, int card, enum role stroke) {
    static const char *const symbols[] = {"♣", "♦", "♥", "♠"};
    static const char *const letters[] = {"C", "D", "H", "S"};
    const int suit = card % 4;
    const enum role colour = suit == 1 || suit == 2 ? ROLE_ALERT : ROLE_INK;
    char name[MOVE_NAME_MAX];
    war_name_card(card, name);
    draw_blank(scene, x, y, ROLE_PAPER, stroke);
    if (name[0] == 'T')
        scene_label(scene, x + 0.8F, y + 1, 0.9F, colour, "10")->flags = SHAPE_BOLD;
    else
        scene_label(scene, x + 0.5F, y + 1, 0.9F, colour, "%c", name[0])->flags = SHAPE_BOLD;
    struct shape *symbol = scene_label(scene, x + 0.5F, y + 2, 0.9F, colour, "%s", symbols[suit]);
    symbol->glyph = symbols[suit];
    symbol->ascii = letters[suit];
}

static void draw_side(const struct draw_request *request, struct scene *scene, int side,
                      int shown) {
    const struct war *war = request->state;
    const float y = side ? 1 : HEIGHT - CARD_HEIGHT - 1;
    /* The spacing of the cards: as wide as fits, in whole terminal columns. */
    const int columns = MIN(2 * CARD_WIDTH + 1,
                            2 * (WIDTH - FIRST_CARD_X - CARD_WIDTH - 1) / MAX(war->laid - 1, 1));
    const float step = MAX(columns, 1) / 2.0F;
    const float first =
        MAX(FIRST_CARD_X, (WIDTH - CARD_WIDTH - (int)((war->laid - 1) * step)) / 2.0F);
    draw_blank(scene, 1, y, ROLE_PAPER, ROLE_PLAYER1 + side);
    scene_label(scene, 2.5F, y + 1, 0.8F, ROLE_PLAYER1 + side, "%s", request->initials[side]);
    scene_label(scene, 2.5F, y + 2, 1.2F, ROLE_PLAYER1 + side, "%d", war_pile_height(war, side + 1))
        ->flags = SHAPE_BOLD;
    for (int i = 0; i < shown; i++) {
        const int card = war->piles[side].cards[i];
        const float x = first + i * step;
        const bool is_up = i % (war->down + 1) == 0;
        if (request->frame && !is_up)
            draw_blank(scene, x, y, ROLE_PLAYER1 + side, ROLE_INK);
        else if (!war->taker || war_game.is_legal(war, card))
            draw_face(scene, x, y, card, is_up ? ROLE_INK : ROLE_FAINT);
        if (!request->frame && war_game.is_legal(war, card))
            scene_spot(scene, x, y, i + 1 < shown ? MIN(step, CARD_WIDTH) : CARD_WIDTH, CARD_HEIGHT,
                       card);
    }
}

void war_draw(const struct draw_request *request, struct scene *scene) {
    const struct war *war = request->state;
    const int shown = request->frame ? MIN(request->frame, war->laid) : war->laid;
    const float middle = WIDTH / 2.0F;
    scene_begin(scene, WIDTH, HEIGHT, 2, 1);
    scene->colours[ROLE_BOARD] = SCENE_COLOUR(0xB4DEB4);
    scene->frames = request->before && !war->placed.count && war->laid > 1 ? war->laid : 0;
    struct shape *felt = scene_box(scene, 0, 0, WIDTH, HEIGHT, ROLE_BOARD);
    felt->radius = 1;
    felt->flags = SHAPE_PICTURE_ONLY;
    draw_side(request, scene, 0, shown);
    draw_side(request, scene, 1, shown);
    if (war->laid > 1 || war_ended_in_battle(war))
        scene_label(scene, middle, 7, 1, ROLE_ALERT, "Round %d: WAR!", war->round)->flags =
            SHAPE_BOLD;
    else if (war->taker)
        scene_label(scene, middle, 7, 0.9F, ROLE_INK, "Round %d", war->round);
    if (war->taker && !request->frame)
        scene_label(scene, middle, 8, 0.9F, ROLE_PLAYER1 + war->taker - 1, "%s takes %d cards",
                    request->initials[war->taker - 1], 2 * war->laid);
}
