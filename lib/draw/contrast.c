#include "draw/contrast.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

enum { LUMA_GAP = 100, DISTANCE_MIN = 60, SHADE_STEPS = 10 };
enum { HUE_MIN = 64 }; /* a colour whose channels are all lower counts as black */

/* From 0 to 255, weighted for the eye. */
static int distance(uint32_t first, uint32_t second) {
    static const int weights[] = {2, 4, 3};
    int sum = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int gap = colour_channel(first, channel) - colour_channel(second, channel);
        sum += weights[channel] * gap * gap;
    }
    return (int)sqrt(sum / 9.0);
}

/* Both in direct colour and among 256 colours. Ignores others that are 0. */
static bool stands_out(uint32_t colour, const uint32_t *others, size_t count) {
    const uint32_t nearest = colour_from_index(colour_index(colour));
    for (size_t i = 0; i < count; i++) {
        const int exact = distance(colour, others[i]);
        const int indexed = distance(nearest, colour_from_index(colour_index(others[i])));
        if (others[i] && MIN(exact, indexed) < DISTANCE_MIN)
            return false;
    }
    return true;
}

/* The nearest shade of the colour that stands out from the others, or else any colour that does. */
static uint32_t set_apart(uint32_t colour, const uint32_t *others, size_t count) {
    for (int step = 0; step <= SHADE_STEPS; step++)
        for (int sign = -1; sign <= 1; sign += 2) {
            const uint32_t shade = colour_shade(colour, (float)(sign * step) / SHADE_STEPS);
            if (stands_out(shade, others, count))
                return shade;
        }
    for (const struct named_colour *named = named_colours; named->name; named++)
        if (stands_out(named->colour, others, count))
            return named->colour;
    return colour;
}

/* The same hue at full brightness, which is more vivid than a blend with white. */
static uint32_t brightened(uint32_t colour) {
    const int peak =
        MAX(colour_channel(colour, 0), MAX(colour_channel(colour, 1), colour_channel(colour, 2)));
    uint32_t bright = 0;
    if (peak < HUE_MIN)
        return colour;
    for (int channel = 0; channel < 3; channel++)
        bright = bright << 8 | colour_channel(colour, channel) * 255 / peak;
    return SCENE_COLOUR(bright);
}

static bool is_readable(uint32_t colour, uint32_t background) {
    return abs(colour_luma(colour) - colour_luma(background)) >= LUMA_GAP;
}

uint32_t colour_readable(uint32_t colour, uint32_t background) {
    if (is_readable(colour, background))
        return colour;
    const bool on_dark = colour_is_dark(background);
    const uint32_t start = on_dark ? brightened(colour) : colour;
    uint32_t shade = start;
    for (int step = 1; step <= SHADE_STEPS && !is_readable(shade, background); step++)
        shade = colour_shade(start, (float)(on_dark ? step : -step) / SHADE_STEPS);
    return shade;
}

/* Whether the screen shows a box of that colour. */
static bool has_box(const struct scene *scene, enum role fill) {
    const unsigned hidden = scene_is_zoomed(scene) ? SHAPE_TERMINAL_ONLY : SHAPE_PICTURE_ONLY;
    for (size_t i = 0; i < scene->shape_count; i++) {
        const struct shape *shape = &scene->shapes[i];
        if (shape->kind == SHAPE_BOX && shape->fill == fill && !(shape->flags & hidden))
            return true;
    }
    return false;
}

static bool has_board(const struct palette *palette, const struct scene *scene) {
    return scene->colours[ROLE_BOARD] || palette->chosen[ROLE_BOARD];
}

uint32_t palette_backdrop(const struct palette *palette, const struct scene *scene,
                          uint32_t terminal_background) {
    if (!has_board(palette, scene) || has_box(scene, ROLE_BOARD))
        return terminal_background;
    return palette_colour(palette, scene, ROLE_BOARD, 0);
}

/* The terminal's background cannot change, so what is drawn straight on it must. */
static void suit_background(struct palette *palette, const struct scene *scene,
                            uint32_t background) {
    static const enum role roles[] = {ROLE_INK,     ROLE_FAINT, ROLE_PLAYER1,
                                      ROLE_PLAYER2, ROLE_MARK,  ROLE_ALERT};
    palette->chosen[ROLE_BOARD] = background;
    if (!palette->chosen[ROLE_INK] && !scene->colours[ROLE_INK])
        palette->chosen[ROLE_INK] = colour_terminal_foreground(background);
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        palette->chosen[roles[i]] =
            colour_readable(palette_colour(palette, scene, roles[i], 0), background);
}

/* A player who chose no colour gives way to one who did. */
static void separate_players(struct palette *palette, const struct scene *scene, bool first_yields,
                             uint32_t background) {
    const enum role yielding = first_yields ? ROLE_PLAYER1 : ROLE_PLAYER2;
    const enum role staying = first_yields ? ROLE_PLAYER2 : ROLE_PLAYER1;
    const uint32_t others[] = {palette_colour(palette, scene, staying, 0), background};
    palette->chosen[yielding] =
        set_apart(palette_colour(palette, scene, yielding, 0), others, COUNT_OF(others));
}

/* The board gives way to the pieces, the cards and the dice on it. */
static void separate_board(struct palette *palette, const struct scene *scene) {
    const bool has_paper = scene_is_zoomed(scene) && has_box(scene, ROLE_PAPER);
    const uint32_t pieces[] = {palette_colour(palette, scene, ROLE_PLAYER1, 0),
                               palette_colour(palette, scene, ROLE_PLAYER2, 0),
                               has_paper ? palette_colour(palette, scene, ROLE_PAPER, 0) : 0};
    const uint32_t board =
        set_apart(palette_colour(palette, scene, ROLE_BOARD, 0), pieces, COUNT_OF(pieces));
    palette->chosen[ROLE_BOARD] = board;
    if (!scene->colours[ROLE_BOARD]) /* the game expects to draw on a plain background */
        palette->chosen[ROLE_INK] =
            colour_legible(palette_colour(palette, scene, ROLE_INK, 0), board);
}

struct palette palette_for_screen(const struct palette *palette, const struct scene *scene,
                                  uint32_t terminal_background) {
    struct palette adapted = *palette;
    const bool first_yields = !palette->chosen[ROLE_PLAYER1] && palette->chosen[ROLE_PLAYER2];
    if (has_board(palette, scene)) {
        separate_players(&adapted, scene, first_yields, 0);
        separate_board(&adapted, scene);
    } else {
        suit_background(&adapted, scene, terminal_background);
        separate_players(&adapted, scene, first_yields, terminal_background);
    }
    return adapted;
}

uint32_t palette_cursor(const struct palette *palette, const struct scene *scene) {
    static const uint32_t choices[] = {SCENE_COLOUR(0xFFD700), SCENE_COLOUR(0x00D7FF),
                                       SCENE_COLOUR(0xFF00FF), SCENE_COLOUR(0x00FF00)};
    const uint32_t taken[] = {palette_colour(palette, scene, ROLE_PLAYER1, 0),
                              palette_colour(palette, scene, ROLE_PLAYER2, 0),
                              palette->chosen[ROLE_BOARD]};
    size_t i = 0;
    while (i + 1 < COUNT_OF(choices) && !stands_out(choices[i], taken, COUNT_OF(taken)))
        i++;
    return choices[i];
}
