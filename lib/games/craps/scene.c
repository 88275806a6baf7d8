/* The table: the six points, the dice, the money, and a chip for each of the usual bets. */
#include "core/scene.h"

#include <math.h>

#include "games/craps/craps.h"

enum { WIDTH = 28, HEIGHT = 18, ROLL_FRAMES = 4 };

static struct shape *draw_panel(struct scene *scene, float x, float y, float width, float height,
                                enum role stroke) {
    struct shape *panel = scene_box(scene, x, y, width, height, ROLE_PAPER);
    panel->stroke = stroke;
    panel->size = 0.1F;
    panel->radius = 0.4F;
    return panel;
}

/* A zoomed box has no outline, so there a sign is filled with its colour. */
static void draw_sign(struct scene *scene, float x, float y, float width, enum role colour,
                      uint16_t spot) {
    struct shape *panel = draw_panel(scene, x, y, width, 2, colour);
    panel->spot = spot;
    if (!scene_is_zoomed(scene))
        return;
    panel->fill = colour == ROLE_FAINT ? ROLE_BOARD : colour;
    panel->shade = colour == ROLE_MARK ? 0.3F : 0.7F;
    panel->radius = spot ? 1 : panel->radius;
}

static void draw_points(struct scene *scene, int point) {
    float x = 2.5F;
    for (int sum = 4; sum <= 10; sum++) {
        if (!craps_is_point(sum))
            continue;
        draw_sign(scene, x, 2, 3, sum == point ? ROLE_MARK : ROLE_FAINT, 0);
        scene_label(scene, x + 1.5F, 3, 1.1F, ROLE_INK, "%d", sum)->flags =
            SHAPE_BOLD | SHAPE_LARGE;
        if (sum == point)
            scene_label(scene, x + 1.5F, 1, 0.8F, ROLE_MARK, "POINT")->flags = SHAPE_BOLD;
        x += 4;
    }
}

/* The pips are `pitch` apart, and the die is four times as wide. */
static void draw_die(struct scene *scene, struct point centre, float pitch, int face) {
    /* The three rows of pips on each face, as octal digits. */
    static const uint16_t pips[] = {0, 0020, 0401, 0421, 0505, 0525, 0555};
    const float scale = scene->columns_per_unit, radius = 0.35F * pitch;
    float width = 4 * pitch, height = width;
    if (scene_is_zoomed(scene) && scale == 2) {
        /* The pips are characters, so the middle one must be in the centre of a cell. */
        centre = (struct point){.x = centre.x + 0.25F, .y = roundf(centre.y)};
        width += 0.5F;
    } else if (scene_is_zoomed(scene) && lroundf(2 * radius * scale + 0.01F) % 2) {
        width += 1 / scale; /* a pip of odd width is central only in a die of odd width */
        height = width;
    }
    struct shape *die =
        draw_panel(scene, centre.x - width / 2, centre.y - height / 2, width, height, ROLE_INK);
    die->radius *= scene_is_zoomed(scene) ? 1.2F * pitch : 1;
    for (int i = 0; i < 9; i++) {
        const int row = i / 3 - 1, column = i % 3 - 1;
        if (!(pips[face] >> i & 1))
            continue;
        struct shape *pip =
            scene_disc(scene, centre.x + column * pitch, centre.y + row * pitch, radius, ROLE_INK);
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
        draw_sign(scene, x, 15, 4, ROLE_PLAYER1, scene_spot(scene, x, 15, 4, 2, bets[i]));
        scene_label(scene, x + 2, 16, 0.9F, ROLE_PLAYER1, bets[i] ? "%d" : "leave", bets[i])
            ->flags = SHAPE_LARGE;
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
    label->shade = gain ? 0.6F : 1;
}

/* Starts the scene with the felt. The top margin puts whole units in the middle of a row. */
static void begin(const struct draw_request *request, float width, float height,
                  struct scene *scene) {
    scene_begin(scene, width, height, 2, 1);
    scene_zoom(scene, request,
               (struct zoom){.to = {width, height}, .before.y = 1, .min = 2, .max = 8, .step = 1});
    scene->colours[ROLE_BOARD] = SCENE_COLOUR(request->blocks ? 0x005F00 : 0xB4DEB4);
    struct shape *felt = scene_box(scene, 0, 0, width, height, ROLE_BOARD);
    felt->radius = 1;
    felt->flags = SHAPE_PICTURE_ONLY;
}

/* Zoomed pips are a whole number of pixels apart, or of rows where they are characters. */
static float pip_pitch(const struct scene *scene) {
    return scene_is_zoomed(scene) ? floorf(1.4F * scene->columns_per_unit) / scene->columns_per_unit
                                  : 1;
}

void craps_draw(const struct draw_request *request, struct scene *scene) {
    const struct craps *before = request->before;
    const struct craps *table = before && request->frame ? before : request->state;
    const bool rolled = before && request->move >= CRAPS_FIRST_ROLL;
    begin(request, WIDTH, HEIGHT, scene);
    scene->frames = rolled ? ROLL_FRAMES : 0;

    draw_points(scene, table->point);
    for (int die = 0; die < 2; die++) {
        const int face = rolled ? craps_die(request->move, die) : 0;
        const int tumbling = (face + request->frame * (die ? 5 : 2) + die) % 6 + 1;
        const float pitch = pip_pitch(scene);
        const struct point centre = {.x = WIDTH / 2.0F + (die ? 2.5F : -2.5F) * pitch,
                                     .y = request->blocks ? 7.25F : 8};
        draw_die(scene, centre, pitch, request->frame ? tumbling : face);
    }
    if (rolled && !request->frame)
        draw_outcome(scene, craps_sum(request->move), table->bankroll - before->bankroll);
    scene_label(scene, WIDTH / 2.0F, 13, 0.9F, ROLE_INK, "Bankroll %d    Bet %d    Round %d of %d",
                table->bankroll, table->bet, MIN(table->round, table->rounds), table->rounds)
        ->shade = 1;
    if (craps_game.turn(table) == 1)
        draw_chips(scene, table);
}

/* A seven. */
void craps_draw_logo(const struct draw_request *request, struct scene *scene) {
    begin(request, 11, 5.5F, scene);
    draw_die(scene, (struct point){3, 2.75F}, 1, 5);
    draw_die(scene, (struct point){8, 2.75F}, 1, 2);
}
