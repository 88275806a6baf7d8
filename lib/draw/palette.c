#include "draw/palette.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/parse.h"

enum { CONTRAST_MIN = 56 };

const struct named_colour named_colours[] = {
    {"blue", SCENE_COLOUR(0x1F66D0)},   {"red", SCENE_COLOUR(0xD62F2F)},
    {"green", SCENE_COLOUR(0x1B8A4B)},  {"orange", SCENE_COLOUR(0xEE7A00)},
    {"purple", SCENE_COLOUR(0x8746C8)}, {"pink", SCENE_COLOUR(0xF062A8)},
    {"teal", SCENE_COLOUR(0x00929B)},   {"yellow", SCENE_COLOUR(0xFFD21F)},
    {"brown", SCENE_COLOUR(0x8A5A1E)},  {"navy", SCENE_COLOUR(0x102A5C)},
    {"black", SCENE_COLOUR(0x000000)},  {"grey", SCENE_COLOUR(0x8A8A8A)},
    {"white", SCENE_COLOUR(0xFFFFFF)},  {"cream", SCENE_COLOUR(0xFFF8DC)},
    {"sky", SCENE_COLOUR(0xD4ECFF)},    {"mint", SCENE_COLOUR(0xD6F8DA)},
    {"rose", SCENE_COLOUR(0xFFDCE2)},   {0},
};

bool colour_parse(const char *text, uint32_t *colour, struct error *error) {
    const char *digits = text + (*text == '#');
    if (strlen(digits) == 6 && strspn(digits, "0123456789abcdefABCDEF") == 6) {
        *colour = SCENE_COLOUR(strtoul(digits, NULL, 16));
        return true;
    }
    const char *name = strcasecmp(text, "gray") == 0 ? "grey" : text;
    for (const struct named_colour *named = named_colours; named->name; named++) {
        if (strcasecmp(named->name, name) == 0) {
            *colour = named->colour;
            return true;
        }
    }
    struct text names = {0};
    for (const struct named_colour *named = named_colours; named->name; named++)
        text_printf(&names, "%s, ", named->name);
    error_set(error, "'%.40s' is not a colour: choose %sor #RRGGBB", text, names.bytes);
    text_free(&names);
    return false;
}

int colour_luma(uint32_t colour) {
    return (299 * colour_channel(colour, 0) + 587 * colour_channel(colour, 1) +
            114 * colour_channel(colour, 2)) /
           1000;
}

/* Linear interpolation. */
static uint32_t colour_blend(uint32_t from, uint32_t to, float fraction) {
    uint32_t blend = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int start = colour_channel(from, channel);
        blend = blend << 8 | (start + (int)((colour_channel(to, channel) - start) * fraction));
    }
    return SCENE_COLOUR(blend);
}

uint32_t colour_shade(uint32_t colour, float shade) {
    if (!colour || shade == 0)
        return colour;
    return shade < 0 ? colour_blend(colour, 0, -shade) : colour_blend(colour, 0xFFFFFF, shade);
}

uint32_t colour_terminal_foreground(uint32_t background) {
    return SCENE_COLOUR(colour_is_dark(background) ? 0xE4E4E4 : 0x1C1C1C) |
           COLOUR_DEFAULT_FOREGROUND;
}

uint32_t colour_legible(uint32_t foreground, uint32_t background) {
    if (abs(colour_luma(foreground) - colour_luma(background)) >= CONTRAST_MIN)
        return foreground;
    return SCENE_COLOUR(colour_is_dark(background) ? 0xFFFFFF : 0);
}

/* The nearest of the colour cube's levels, which are 0, 95, 135, 175, 215 and 255. */
static int cube_level(int value) {
    return value < 48 ? 0 : MAX((value - 35) / 40, 1);
}

static int cube_value(int level) {
    return level ? 55 + 40 * level : 0;
}

/* xterm has a 6x6x6 colour cube from index 16, and 24 greys from index 232. */
int colour_index(uint32_t colour) {
    const int grey = MIN(MAX(colour_luma(colour) - 3, 0) / 10, 23);
    int cube = 0, cube_error = 0, grey_error = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int value = colour_channel(colour, channel);
        const int level = cube_level(value);
        cube = cube * 6 + level;
        cube_error += abs(value - cube_value(level));
        grey_error += abs(value - (8 + 10 * grey));
    }
    return grey_error < cube_error ? 232 + grey : 16 + cube;
}

uint32_t colour_from_index(int index) {
    const int cube = index - 16;
    if (index >= 232)
        return SCENE_COLOUR(0x010101 * (8 + 10 * (index - 232)));
    return SCENE_COLOUR(cube_value(cube / 36) << 16 | cube_value(cube / 6 % 6) << 8 |
                        cube_value(cube % 6));
}

/* In the order of enum role, from ROLE_PAPER. */
static const char *const role_names[] = {"paper", "ink",  "faint", "board", "player1", "player2",
                                         "mark",  "good", "alert", "heat",  NULL};

static const uint32_t default_colours[ROLE_COUNT] = {
    [ROLE_PAPER] = 0xFFFFFF, [ROLE_INK] = 0x1C1C24,     [ROLE_FAINT] = 0x80858F,
    [ROLE_BOARD] = 0xFFF8DC, [ROLE_PLAYER1] = 0x1F66D0, [ROLE_PLAYER2] = 0xD62F2F,
    [ROLE_MARK] = 0xE06C00,  [ROLE_GOOD] = 0x1B8A4B,    [ROLE_ALERT] = 0xD0202A,
};

/* The ramp darkens steadily, so that it also works in greyscale. */
static uint32_t heat_colour(float heat) {
    static const uint32_t ramp[] = {0xFFFBD0, 0xB8E6B0, 0x62C3C4, 0x4A8FD0, 0x7A5CC0};
    const size_t last = COUNT_OF(ramp) - 1;
    const float position = MIN(MAX(heat, 0), 1) * last;
    const size_t below = MIN((size_t)position, last - 1);
    return colour_blend(ramp[below], ramp[below + 1], position - below);
}

uint32_t palette_colour(const struct palette *palette, const struct scene *scene, enum role role,
                        float heat) {
    uint32_t colour = palette->chosen[role];
    if (!colour && scene)
        colour = scene->colours[role];
    if (role == ROLE_HEAT)
        return colour ? colour_blend(0xFFFFFF, colour, MIN(MAX(heat, 0), 1)) : heat_colour(heat);
    return colour || role == ROLE_NONE ? colour : SCENE_COLOUR(default_colours[role]);
}

bool palette_parse(struct palette *palette, const char *text, struct error *error) {
    struct palette changed = *palette;
    for (char word[64]; scan_word(&text, ",", word, sizeof word);) {
        char *value = strchr(word, '=');
        int role;
        if (!value)
            return fail(error, "'%s' names no role: write ROLE=COLOUR, as in ink=navy", word);
        *value++ = '\0';
        if (!parse_choice(word, role_names, &role, error))
            return false;
        if (!colour_parse(value, &changed.chosen[ROLE_PAPER + role], error))
            return false;
    }
    *palette = changed;
    return true;
}

void palette_write(const struct palette *palette, struct text *out) {
    const size_t start = out->length;
    for (int role = ROLE_PAPER; role < ROLE_COUNT; role++)
        if (palette->chosen[role])
            text_printf(out, "%s%s=#%06x", out->length > start ? "," : "",
                        role_names[role - ROLE_PAPER], palette->chosen[role] & 0xFFFFFF);
}
