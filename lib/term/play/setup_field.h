/* One choice of a set-up, kept as the text that a person would type. */
#pragma once

#include "core/player.h"
#include "term/widgets/dialog.h"

enum { CHOICE_OFFERS_MAX = 24 };

enum choice_kind {
    CHOICE_WORD,
    CHOICE_NAME,
    CHOICE_LEVEL,
    CHOICE_COLOUR,
    CHOICE_SPEED,
    CHOICE_SETTING
};

struct choice {
    const char *option, *label, *help;
    enum choice_kind kind;
    char value[ENTRY_MAX];
    bool given;                            /* as an option */
    const char *offers[CHOICE_OFFERS_MAX]; /* what the arrows step through; none if it is typed */
    const struct setting *setting;
};

void choice_begin_setting(struct choice *choice, const struct setting *setting);
void choice_list_offers(struct choice *choice, const struct game *game); /* of a level or colour */

bool choice_set(struct choice *choice, const char *text, struct error *error);
void choice_step(struct choice *choice, int step);   /* to the next or previous value */
uint32_t choice_colour(const struct choice *choice); /* 0 for the game's own */
