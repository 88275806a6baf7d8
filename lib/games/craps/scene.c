/* The table: the six points, the dice, the money, and a chip for each of the usual bets. */
#include "core/scene.h"
#include "games/craps/craps.h"

enum { WIDTH = 28, HEIGHT = 18, ROLL_FRAMES = 4 };

static void draw_panel(struct scene *scene, float x, float y, float width, float height,
                       enum role stroke) {
    struct shape *panel = scene_box(scene, x, y, width, height, ROLE_PAPER);
    panel->stroke = stroke;
    panel->size = 0.1F;
    panel->radius = 0.4F;
}

static void draw_points(struct scene *scene, int point) {
    float x = 2.5F;
    for (int sum = 4; sum <= 10; sum++) {
        if (!craps_is_point(sum))
            continue;
        draw_panel(scene, x, 2, 3, 2, sum == point ? ROLE_MARK : ROLE_FAINT);
        scene_label(scene, x + 1.5F, 3, 1.1F, ROLE_INK, "%d", sum)->flags = SHAPE_BOLD;
        if (sum == point)
            scene_label(scene, x + 1.5F, 1, 0.8F, ROLE_MARK, "POINT")->flags = SHAPE_BOLD;
        x += 4;
    }
}

static void draw_die(struct scene *scene, float x, float y, int face) {
    /* The three rows of pips on each face, as octal digits. */
    static const uint16_t pips[] = {0, 0020, 0401, 0421, 0505, 0525, 0555};
    draw_panel(scene, x, y, 4, 4, ROLE_INK);
    for (int i = 0; i < 9; i++) {
        const int row = i / 3, column = i % 3;
        if (!(pips[face] >> i & 1))
            continue;
        struct shape *pip = scene_disc(scene, x + 1 + column, y + 1 + row, 0.35F, ROLE_INK);
        pip->glyph = "●";
        pip->ascii = "o";
    }
}

static void draw_chips(struct scene *scene, const struct craps *table) {
    const int most = craps_largest_bet(table), bets[] = {1, 5, 10, 25, most, 0};
    float x = 0.5F;
    for (size_t i = 0; i < COUNT_OF(bets); i++) {
        if (bets[i] > most || (bets[i] == most && bets[i + 1] != 0))
            continue;
        draw_panel(scene, x, 15, 4, 2, ROLE_PLAYER1);
        scene_label(scene, x + 2, 16, 0.9F, ROLE_PLAYER1, bets[i] ? "%d" : "leave", bets[i]);
        scene_spot(scene, x, 15, 4, 2, bets[i]);
        x += 4.5F;
    }
}

static void draw_outcome(struct scene *scene, int sum, int gain) {
    const float x = WIDTH / 2.0F;
    struct shape *label;
    if (gain > 0)
        label = scene_label(scene, x, 11, 0.9F, ROLE_GOOD, "%d wins %d", sum, gain);
    else if (gain < 0)
        label = scene_label(scene, x, 11, 0.9F, ROLE_ALERT, "%d loses %d", sum, -gain);
    else
        label = scene_label(scene, x, 11, 0.9F, ROLE_INK, "%d: roll again", sum);
    label->flags = SHAPE_BOLD;
}

void craps_draw(const struct draw_request *request, struct scene *scene) {
    const struct craps *before = request->before;
    const struct craps *table = before && request->frame ? before : request->state;
    const bool rolled = before && request->move >= CRAPS_FIRST_ROLL;
    scene_begin(scene, WIDTH, HEIGHT, 2, 1);
    scene->colours[ROLE_BOARD] = SCENE_COLOUR(0xB4DEB4);
    scene->frames = rolled ? ROLL_FRAMES : 0;
    struct shape *felt = scene_box(scene, 0, 0, WIDTH, HEIGHT, ROLE_BOARD);
    felt->radius = 1;
    felt->flags = SHAPE_PICTURE_ONLY;

    draw_points(scene, table->point);
    for (int die = 0; die < 2; die++) {
        const int face = rolled ? craps_die(request->move, die) : 0;
        const int tumbling = (face + request->frame * (die ? 5 : 2) + die) % 6 + 1;
        draw_die(scene, 9.5F + 5 * die, 6, request->frame ? tumbling : face);
    }
    if (rolled && !request->frame)
        draw_outcome(scene, craps_sum(request->move), table->bankroll - before->bankroll);
    scene_label(scene, WIDTH / 2.0F, 13, 0.9F, ROLE_INK, "Bankroll %d    Bet %d    Round %d of %d",
                table->bankroll, table->bet, MIN(table->round, table->rounds), table->rounds);
    if (craps_game.turn(table) == 1)
        draw_chips(scene, table);
}
