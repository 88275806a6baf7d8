/* Full-screen play: autosave, the history, and the game-over menu. While the screen is open, the
 * tool's output to the terminal is deferred until the screen closes. */
#pragma once

#include "core/referee.h"
#include "report/history/saves.h"
#include "term/terminal.h"

enum next_action { ACTION_NEXT_GAME, ACTION_PLAY_AGAIN, ACTION_LOBBY, ACTION_QUIT };

struct screen {
    /* The caller sets these fields. */
    const struct game *game;
    struct player_setup players;        /* before any swap of sides */
    const struct player_factory *first; /* the first of those players */
    double speed;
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

void screen_browse_history(struct terminal *terminal, const struct game *game, double replay_speed);
