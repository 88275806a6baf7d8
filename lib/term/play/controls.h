/* Keyboard and mouse input during a game. */
#pragma once

#include "term/play/play_session.h"

enum controls_exit {
    CONTROLS_GAME_OVER, /* the game ended, or reached the move limit */
    CONTROLS_SAVE,      /* the user left, and the game should be saved */
    CONTROLS_DISCARD,   /* the user left, and the game should not be kept */
};

/* Runs the event loop until the game is over or the user leaves. */
enum controls_exit controls_run(struct play_session *session);

/* Shows a game's rules and the keys. */
void controls_help(struct terminal *terminal, const struct game *game);
