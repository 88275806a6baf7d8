/* Who sits down to play, and in what colours: from the welcome screen and its form, from the
 * options that stand for the form, or from a saved game. */
#pragma once

#include "cli/options.h"
#include "cmd/play/screen.h"
#include "term/play/setup.h"

/* Start one as {0}. Seating the players fills in screen.seating. */
struct lobby {
    struct screen screen;
    struct setup setup;
    struct cli_option rows[SETUP_SETTINGS + 3];
    bool resume, watch;
    struct record resumed; /* its game is NULL unless a saved game is to be taken up */
};

struct cli_option lobby_options(struct lobby *lobby, const struct game *game);
void lobby_close(struct lobby *lobby);

/* Seats those that the options name. `players` are -1 and -2, or NULL. Side 1, if not named, is
 * `usual`, or if that is NULL the person on the form. */
void lobby_seat(struct lobby *lobby, const char *const players[2], const char *usual);

/* Shows the welcome screen until there is a game to play. False when the user quits. */
bool lobby_welcome(struct lobby *lobby, struct rules *rules);

bool lobby_watches(const struct lobby *lobby); /* whether programs alone are to be on the screen */
