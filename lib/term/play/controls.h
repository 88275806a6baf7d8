/* What the keys and the mouse do during a game. */
#pragma once

#include "term/play/play_session.h"

enum parting {
    PARTING_OVER,    /* the game ended, or went as far as was asked */
    PARTING_SAVED,   /* it is to be taken up later */
    PARTING_DROPPED, /* it is to be forgotten */
};

/* Plays until the game is over or left. */
enum parting controls_run(struct sitting *sitting);

/* Shows a game's rules and the keys. */
void controls_help(struct terminal *terminal, const struct game *game);
