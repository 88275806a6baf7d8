/* The choices that start a game. One table of them feeds the form, the options, and the file that
 * remembers them. */
#pragma once

#include "core/record/fields.h"
#include "term/play/setup_field.h"

/* "You" and "the other" keep their names and colours, whoever starts. */
enum setup_key {
    SETUP_AGAINST,
    SETUP_NAME,
    SETUP_OWN_LEVEL,
    SETUP_COLOUR,
    SETUP_OTHER_NAME,
    SETUP_LEVEL,
    SETUP_OTHER_COLOUR,
    SETUP_STARTS,
    SETUP_BOARD_COLOUR,
    SETUP_SPEED,
    SETUP_SETTINGS, /* the game's own follow */
    SETUP_CHOICES_MAX = SETUP_SETTINGS + SETTINGS_MAX,
};

struct setup {
    const struct game *game;
    struct choice choices[SETUP_CHOICES_MAX];
    int count;
};

void setup_begin(struct setup *setup, const struct game *game); /* with the standard values */

bool setup_fits_game(const struct setup *setup, int key);
bool setup_applies(const struct setup *setup, int key); /* given the other choices */

/* Whether a choice is sound, and goes with those before it. */
bool setup_check(const struct setup *setup, int key, struct error *error);

/* Reading passes over what is not sound. */
void setup_write(const struct setup *setup, struct text *out);
void setup_read(struct setup *setup, const struct fields *fields);

/* What the choices come to. `yours` is the side that takes your colour. */
int setup_your_side(const struct setup *setup);
void setup_add_player(const struct setup *setup, int side, struct text *out); /* as -1 takes it */
struct palette setup_palette(const struct setup *setup, int yours);
struct rules setup_rules(const struct setup *setup);
double setup_speed(const struct setup *setup);
