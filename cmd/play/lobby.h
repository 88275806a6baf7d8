/* Chooses the players and their colours: from the welcome screen and its form, from the equivalent
 * options, or from a saved game. The result is in screen.players. */
#pragma once

#include "cli/options.h"
#include "cmd/play/screen.h"
#include "term/play/setup.h"

struct lobby {
    struct screen screen;
    struct game_setup setup;
    struct cli_option rows[SETUP_SETTINGS + 3];
    bool resume, watch;
    struct record resumed; /* its game is NULL unless a saved game is being resumed */
};

/* Initialises a zeroed lobby, and returns its options. */
struct cli_option lobby_options(struct lobby *lobby, const struct game *game);
void lobby_close(struct lobby *lobby);

/* Takes the players from the options. `specs` are the arguments of -1 and -2, or NULL. If no option
 * names side 1, it is `default_player`, or if that is NULL the person in the setup. */
void lobby_choose_players(struct lobby *lobby, const char *const specs[2],
                          const char *default_player);

/* Shows the welcome screen until there is a game to play. Returns false when the user quits. */
bool lobby_welcome(struct lobby *lobby, struct rules *rules);

bool lobby_watches(const struct lobby *lobby); /* whether to show games between computer players */
