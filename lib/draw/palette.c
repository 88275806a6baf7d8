#include "draw/palette.h"

#include <string.h>

#include "base/memory.h"
#include "base/parse.h"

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
