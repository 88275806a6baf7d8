#include "draw/palette.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/parse.h"

enum { LEAST_CONTRAST = 56 };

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

/* From ROLE_PAPER on. */
static const char *const role_names[] = {"paper", "ink",  "faint", "board", "player1", "player2",
                                         "mark",  "good", "alert", "heat",  NULL};

static const uint32_t standard_colours[ROLE_COUNT] = {
    [ROLE_PAPER] = 0xFFFFFF, [ROLE_INK] = 0x1C1C24,     [ROLE_FAINT] = 0x80858F,
    [ROLE_BOARD] = 0xFFF8DC, [ROLE_PLAYER1] = 0x1F66D0, [ROLE_PLAYER2] = 0xD62F2F,
    [ROLE_MARK] = 0xE06C00,  [ROLE_GOOD] = 0x1B8A4B,    [ROLE_ALERT] = 0xD0202A,
};

/* It darkens all the way, so that it reads in grey too. */
static uint32_t heat_colour(float heat) {
    static const uint32_t ramp[] = {0xFFFBD0, 0xB8E6B0, 0x62C3C4, 0x4A8FD0, 0x7A5CC0};
    const size_t last = COUNT_OF(ramp) - 1;
    const float place = MIN(MAX(heat, 0), 1) * last;
    const size_t below = MIN((size_t)place, last - 1);
    return colour_blend(ramp[below], ramp[below + 1], place - below);
}

uint32_t palette_colour(const struct palette *palette, const struct scene *scene, enum role role,
                        float heat) {
    const uint32_t own =
        palette->chosen[role] || !scene ? palette->chosen[role] : scene->colours[role];
    if (role == ROLE_HEAT)
        return own ? colour_blend(0xFFFFFF, own, MIN(MAX(heat, 0), 1)) : heat_colour(heat);
    return own || role == ROLE_NONE ? own : SCENE_COLOUR(standard_colours[role]);
}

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

bool palette_read(struct palette *palette, const char *text, struct error *error) {
    struct palette changed = *palette;
    for (char word[64]; scan_word(&text, ",", word, sizeof word);) {
        char *value = strchr(word, '=');
        int role;
        if (!value)
            return fail(error, "'%s' names no role: write ROLE=COLOUR, as in ink=navy", word);
        *value++ = '\0';
        if (!parse_choice(word, role_names, &role, error) ||
            !colour_parse(value, &changed.chosen[ROLE_PAPER + role], error))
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

int colour_brightness(uint32_t colour) {
    return (299 * colour_channel(colour, 0) + 587 * colour_channel(colour, 1) +
            114 * colour_channel(colour, 2)) /
           1000;
}

uint32_t colour_blend(uint32_t from, uint32_t to, float share) {
    uint32_t blend = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int start = colour_channel(from, channel);
        blend = blend << 8 | (start + (int)((colour_channel(to, channel) - start) * share));
    }
    return SCENE_COLOUR(blend);
}

uint32_t colour_legible(uint32_t ink, uint32_t ground) {
    if (abs(colour_brightness(ink) - colour_brightness(ground)) >= LEAST_CONTRAST)
        return ink;
    return SCENE_COLOUR(colour_brightness(ground) > 140 ? 0 : 0xFFFFFF);
}

/* The terminal has a cube of six levels of each channel from index 16, and 24 greys from 232. */
int colour_index(uint32_t colour) {
    const int grey = MIN(MAX(colour_brightness(colour) - 3, 0) / 10, 23);
    int cube = 0, cube_miss = 0, grey_miss = 0;
    for (int channel = 0; channel < 3; channel++) {
        const int value = colour_channel(colour, channel);
        const int level = value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40;
        cube = cube * 6 + level;
        cube_miss += abs(value - (level ? 55 + 40 * level : 0));
        grey_miss += abs(value - (8 + 10 * grey));
    }
    return grey_miss < cube_miss ? 232 + grey : 16 + cube;
}
