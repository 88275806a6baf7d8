/* One field of the new-game setup. Its value is stored as the text that a user would type. */
#pragma once

#include "core/player.h"
#include "term/widgets/dialog.h"

enum { FIELD_CHOICES_MAX = 24 };

enum field_kind { FIELD_WORD, FIELD_NAME, FIELD_LEVEL, FIELD_COLOUR, FIELD_SPEED, FIELD_SETTING };

struct setup_field {
    const char *option, *label, *help;
    enum field_kind kind;
    char value[ENTRY_MAX];
    bool given;                             /* on the command line */
    const char *choices[FIELD_CHOICES_MAX]; /* values for the arrow keys; none if it is typed */
    const struct setting *setting;
};

struct setup_field setup_field_from_setting(const struct setting *setting);

/* Lists the choices of a level or colour field. Other kinds are left unchanged. */
void setup_field_fill_choices(struct setup_field *field, const struct game *game);

bool setup_field_set(struct setup_field *field, const char *text, struct error *error);
void setup_field_step(struct setup_field *field, int step);   /* to the next or previous value */
uint32_t setup_field_colour(const struct setup_field *field); /* 0 for the game's default */
