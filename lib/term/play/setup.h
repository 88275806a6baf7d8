/* The setup of a new game. One table of fields defines the form, the command-line options, and the
 * file that remembers the last values. */
#pragma once

#include "core/player.h"
#include "term/widgets/dialog.h"

enum { FIELD_CHOICES_MAX = 24 };

enum field_kind {
    FIELD_WORD,
    FIELD_NAME,
    FIELD_LEVEL,
    FIELD_COLOUR,
    FIELD_SPEED,
    FIELD_SWITCH,
    FIELD_SETTING
};

/* Its value is stored as the text that a user would type. */
struct setup_field {
    const char *option, *label, *help;
    enum field_kind kind;
    char value[ENTRY_MAX];
    bool given;                             /* on the command line */
    const char *choices[FIELD_CHOICES_MAX]; /* values for the arrow keys; none if it is typed */
    const struct setting *setting;
};

bool setup_field_set(struct setup_field *field, const char *text, struct error *error);
void setup_field_step(struct setup_field *field, int step);   /* to the next or previous value */
uint32_t setup_field_colour(const struct setup_field *field); /* 0 for the game's default */

/* A name and a colour belong to a person, whichever side that person plays. */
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
    SETUP_CHORE,    /* the game names this field: see struct chore */
    SETUP_SETTINGS, /* the game's own settings follow */
    SETUP_FIELDS_MAX = SETUP_SETTINGS + SETTINGS_MAX,
};

struct game_setup {
    const struct game *game;
    struct setup_field fields[SETUP_FIELDS_MAX];
    int count;
};

void setup_init(struct game_setup *setup, const struct game *game); /* with default values */

bool setup_fits_game(const struct game_setup *setup, int key);
bool setup_applies(const struct game_setup *setup, int key); /* given the other fields */

/* The field that names the player on the user's side, or on the other side: a name or a level. */
enum setup_key setup_player_key(const struct game_setup *setup, bool is_yours);

/* Checks that a field is valid, and does not conflict with an earlier field. */
bool setup_check(const struct game_setup *setup, int key, struct error *error);

/* Shows the form. Returns true when the user starts the game; every field is then valid. */
bool setup_run_form(struct terminal *terminal, struct game_setup *setup);

/* Values derived from the fields. `yours` is the side that gets the user's colour. */
struct palette setup_palette(const struct game_setup *setup, int yours);
struct rules setup_rules(const struct game_setup *setup);
double setup_speed(const struct game_setup *setup);
bool setup_does_chores(const struct game_setup *setup); /* whether people make such moves */
