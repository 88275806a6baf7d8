/* Each player's pile and the cards laid beside it. A picture shows every card that was laid. The
 * screen shows what people at a table would see, and waits for a key before cards are turned. */
#include "core/scene.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "games/war/war.h"

enum { WIDTH = 28, HEIGHT = 15, CARD_WIDTH = 3, CARD_HEIGHT = 4, FIRST_CARD_X = 5 };

/* On the screen, a round starts with these frames. Then each frame lays one card on each side. */
enum { FRAME_LAST_ROUND = 1, FRAME_CLEARED };

/* What lies on the table in one frame. */
struct table {
    const struct war *war;
    int shown;         /* cards laid by each side */
    int planned;       /* the layout has room for this many */
    bool is_decided;   /* the round's winner is known */
    bool shows_backs;  /* of the cards laid face down */
    bool keeps_placed; /* cards that have gone under the pile are still drawn */
};

static struct shape *draw_blank(struct scene *scene, float x, float y, enum role fill,
                                enum role stroke) {
    struct shape *card = scene_box(scene, x, y, CARD_WIDTH, CARD_HEIGHT, fill);
    card->stroke = stroke;
    card->size = 0.08F;
    card->radius = 0.3F;
    return card;
}

/* A card of that side's, lying face down. */
static void draw_back(struct scene *scene, float x, float y, int side) {
    const float border = 1 / scene->columns_per_unit;
    if (!scene_is_zoomed(scene)) {
        draw_blank(scene, x, y, ROLE_PLAYER1 + side, ROLE_INK)->flags = SHAPE_HATCHED;
        return;
    }
    draw_blank(scene, x, y, ROLE_PAPER, ROLE_INK);
    scene_box(scene, x + border, y + border, CARD_WIDTH - 2 * border, CARD_HEIGHT - 2 * border,
              ROLE_PLAYER1 + side)
        ->flags = SHAPE_HATCHED;
}

/* The suit is large where there is room, and otherwise the opposite corner repeats the first. */
static void draw_zoomed_face(struct scene *scene, float x, float y, const char *rank,
                             const char *suit, enum role colour) {
    const float pixel = 1 / scene->columns_per_unit;
    const float letter = scene->columns_per_unit < 6 ? pixel : 4 * pixel;
    const float left = x + strlen(rank) * letter / 2, right = x + CARD_WIDTH - (left - x);
    if (scene->columns_per_unit < 3) {
        scene_label(scene, left, y + 0.5F, 1, colour, "%s", rank)->flags = SHAPE_BOLD;
        scene_label(scene, x + pixel / 2, y + 1.5F, 1, colour, "%s", suit);
        scene_label(scene, x + CARD_WIDTH - pixel / 2, y + 2.5F, 1, colour, "%s", suit);
        scene_label(scene, right, y + 3.5F, 1, colour, "%s", rank)->flags = SHAPE_BOLD;
        return;
    }
    struct shape *index = scene_label(scene, left + pixel, y + 0.6F, 0.9F, colour, "%s", rank);
    index->flags = SHAPE_BOLD | SHAPE_LARGE;
    struct shape *pip =
        scene_label(scene, x + CARD_WIDTH / 2.0F, y + 2.5F, 2.4F, colour, "%s", suit);
    pip->flags = SHAPE_LARGE;
}

/* The rank and suit are at the left edge, which the next card does not cover. */
static void draw_face(struct scene *scene, float x, float y, int card, enum role stroke,
                      uint16_t spot) {
    static const char *const symbols[] = {"♣", "♦", "♥", "♠"};
    static const char *const letters[] = {"C", "D", "H", "S"};
    const int suit = card % 4;
    const enum role colour = suit == 1 || suit == 2 ? ROLE_ALERT : ROLE_INK;
    char name[MOVE_NAME_MAX];
    war_name_card(card, name);
    const bool is_ten = name[0] == 'T';
    const char *rank = is_ten ? "10" : (const char[]){name[0], '\0'};
    draw_blank(scene, x, y, ROLE_PAPER, stroke)->spot = spot;
    if (scene_is_zoomed(scene)) {
        draw_zoomed_face(scene, x, y, rank, symbols[suit], colour);
        return;
    }
    scene_label(scene, x + (is_ten ? 0.8F : 0.5F), y + 1, 0.9F, colour, "%s", rank)->flags =
        SHAPE_BOLD;
    struct shape *symbol = scene_label(scene, x + 0.5F, y + 2, 0.9F, colour, "%s", symbols[suit]);
    symbol->glyph = symbols[suit];
    symbol->ascii = letters[suit];
}

/* On the screen a pile lies face down, with its owner and its height on the table's side of it. */
static void draw_pile(const struct draw_request *request, struct scene *scene, int side, float y,
                      int height) {
    const enum role colour = ROLE_PLAYER1 + side;
    if (request->movers) {
        if (height)
            draw_back(scene, 1, y, side);
        struct shape *label = scene_label(scene, 2.5F, side ? y + CARD_HEIGHT + 0.8F : y - 0.8F,
                                          0.8F, colour, "%s: %d", request->initials[side], height);
        label->flags = SHAPE_BOLD;
        label->shade = 0.6F;
        return;
    }
    draw_blank(scene, 1, y, ROLE_PAPER, colour);
    scene_label(scene, 2.5F, y + 1, 0.8F, colour, "%s", request->initials[side]);
    scene_label(scene, 2.5F, y + 2, 1.2F, colour, "%d", height)->flags = SHAPE_BOLD;
}

static int pile_height(const struct table *table, int side) {
    const struct war *war = table->war;
    if (table->keeps_placed)
        return war->piles[side].count - table->shown;
    return war_pile_height(war, side + 1);
}

static void draw_side(const struct draw_request *request, const struct table *table,
                      struct scene *scene, int side) {
    const struct war *war = table->war;
    const float y = side ? 1 : HEIGHT - CARD_HEIGHT - 1;
    /* The spacing of the cards: as wide as fits, in whole terminal columns. */
    const int columns = MIN(2 * CARD_WIDTH + 1, 2 * (WIDTH - FIRST_CARD_X - CARD_WIDTH - 1) /
                                                    MAX(table->planned - 1, 1));
    const float step =
        floorf(MAX(columns, 1) / 2.0F * scene->columns_per_unit) / scene->columns_per_unit;
    const float first =
        MAX(FIRST_CARD_X, (WIDTH - CARD_WIDTH - (int)((table->planned - 1) * step)) / 2.0F);
    draw_pile(request, scene, side, y, pile_height(table, side));
    for (int i = 0; i < table->shown; i++) {
        const int card = war->piles[side].cards[i];
        const float x = first + i * step;
        const bool is_up = i % (war->down + 1) == 0;
        const float width = i + 1 < table->shown ? MIN(step, CARD_WIDTH) : CARD_WIDTH;
        const bool is_legal = war_game.is_legal(war, card);
        const uint16_t spot =
            is_legal && !table->shows_backs ? scene_spot(scene, x, y, width, CARD_HEIGHT, card) : 0;
        /* A zoomed card has no outline, so a strip of felt separates it from the one beneath. */
        if (scene_is_zoomed(scene) && columns > 1)
            scene_box(scene, x - 1 / scene->columns_per_unit, y, 1, CARD_HEIGHT, ROLE_BOARD);
        if (war->taker && !is_legal && !table->keeps_placed)
            continue;
        if (table->shows_backs && !is_up)
            draw_back(scene, x, y, side);
        else
            draw_face(scene, x, y, card, is_up ? ROLE_INK : ROLE_FAINT, spot);
    }
}

/* Starts the scene with the felt. */
static void begin(const struct draw_request *request, float width, float height,
                  struct scene *scene) {
    scene_begin(scene, width, height, 2, 1);
    scene_zoom(scene, request, (struct zoom){.to = {width, height}, .min = 2, .max = 8, .step = 1});
    scene->colours[ROLE_BOARD] = SCENE_COLOUR(request->blocks ? 0x005F00 : 0xB4DEB4);
    struct shape *felt = scene_box(scene, 0, 0, width, height, ROLE_BOARD);
    felt->radius = 1;
    felt->flags = SHAPE_PICTURE_ONLY;
}

/* A picture's animation lays the cards of a war, and at its end they are all face up. */
static struct table table_in_picture(const struct draw_request *request, struct scene *scene) {
    const struct war *war = request->state;
    scene->frames = request->before && !war->placed.count && war->laid > 1 ? war->laid : 0;
    return (struct table){.war = war,
                          .shown = request->frame ? MIN(request->frame, war->laid) : war->laid,
                          .planned = war->laid,
                          .is_decided = !request->frame,
                          .shows_backs = request->frame};
}

static enum mover mover_of(const struct draw_request *request, const struct war *war) {
    return war && war->taker ? request->movers[war->taker - 1] : MOVER_SHOWN;
}

/* The first `shown` cards of each side. Neither the layout nor the piles tell what comes next. */
static struct table table_after(const struct war *war, int shown) {
    const int wars = (shown + war->down - 1) / (war->down + 1);
    return (struct table){.war = war,
                          .shown = shown,
                          .planned = 1 + wars * (war->down + 1),
                          .is_decided = shown == war->laid,
                          .shows_backs = true,
                          .keeps_placed = true};
}

/* A round whose cards were put away unseen stays on the table until the next round is turned, so
 * that a round takes one key. The cards laid face down show only to a person who orders them. */
static struct table table_on_screen(const struct draw_request *request, struct scene *scene) {
    const struct war *war = request->state, *before = request->before;
    const enum mover mover = mover_of(request, war);
    const bool keeps_last_round = mover_of(request, before) == MOVER_UNSEEN;
    const int shown = request->frame ? MAX(request->frame - FRAME_CLEARED, 0) : war->laid;
    struct table table = table_after(war, shown);
    if (war->laid && !war->placed.count)
        scene->frames = FRAME_CLEARED + war->laid;
    else if (!war->laid && keeps_last_round)
        scene->frames = FRAME_LAST_ROUND;

    if (!request->frame) {
        table.shows_backs = mover != MOVER_PERSON;
        table.keeps_placed = mover == MOVER_UNSEEN;
    } else if (request->frame == FRAME_LAST_ROUND) {
        scene->key_action = war->laid ? "turn the cards" : "end the game";
        table = keeps_last_round ? table_after(before, before->laid) : table;
    } else if (shown && shown < war->laid && (shown - 1) % (war->down + 1) == 0) {
        scene->key_action = "go to war";
    } else if (table.is_decided && mover == MOVER_PERSON && war->laid > 1 && war->down) {
        scene->key_action = "pick up the cards";
    }
    return table;
}

void war_draw(const struct draw_request *request, struct scene *scene) {
    const float middle = WIDTH / 2.0F;
    begin(request, WIDTH, HEIGHT, scene);
    const struct table table =
        request->movers ? table_on_screen(request, scene) : table_in_picture(request, scene);
    const struct war *war = table.war;
    draw_side(request, &table, scene, 0);
    draw_side(request, &table, scene, 1);
    if (table.shown && (war->laid > 1 || war_ended_in_battle(war)))
        scene_label(scene, middle, 7, 1, ROLE_ALERT, "Round %d: WAR!", war->round)->flags =
            SHAPE_BOLD;
    else if (war->laid)
        scene_label(scene, middle, 7, 0.9F, ROLE_INK, "Round %d", war->round)->shade = 1;
    if (war->taker && table.is_decided)
        scene_label(scene, middle, 8, 0.9F, ROLE_PLAYER1 + war->taker - 1,
                    "Player %s takes %d cards", request->initials[war->taker - 1], 2 * war->laid)
            ->shade = 0.6F;
}

/* An ace beside a pile. */
void war_draw_logo(const struct draw_request *request, struct scene *scene) {
    begin(request, 2 * CARD_WIDTH + 3, CARD_HEIGHT + 2, scene);
    draw_back(scene, 1, 1, 0);
    draw_face(scene, CARD_WIDTH + 2, 1, war_parse_card("AH"), ROLE_INK, 0);
}
