/* Full-screen play: autosave, the history, and the game-over menu. While the screen is open, the
 * tool's output to the terminal is deferred until the screen closes. */
#pragma once

#include "cli/options.h"
#include "core/referee.h"
#include "report/history/saves.h"
#include "term/play/setup.h"

enum next_action { ACTION_NEXT_GAME, ACTION_PLAY_AGAIN, ACTION_LOBBY, ACTION_QUIT };

struct screen {
    /* The caller sets these fields. */
    const struct game *game;
    struct player_setup players;        /* before any swap of sides */
    const struct player_factory *first; /* the first of those players */
    double speed;
    bool does_chores; /* see struct chore */
    bool has_lobby;
    struct text save; /* the path of the current game's save, once it has one */

    bool was_left, save_failed;
    struct terminal terminal;
    struct player_setup current; /* `players`, by side in the current game; owns no memory */
    enum next_action next_action;
};

void screen_open(struct screen *screen); /* exits if there is no terminal */
void screen_close(void);

/* The full-screen version of referee_run. A person's finished game is added to the history. */
enum ending screen_play(struct screen *screen, struct referee *referee, uint64_t move_limit);

/* Shows the game-over menu, unless the user left the game. `has_next`: more games may follow. */
enum next_action screen_end_game(struct screen *screen, const struct record *record, bool has_next);

/* history_browser.c */
void screen_browse_history(struct terminal *terminal, const struct game *game, double replay_speed);

/* lobby.c: chooses the players and their colours, from the welcome screen and its form, from the
 * equivalent options, or from a saved game. The result is in screen.players. */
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
