/* Games played on the full screen: it saves them as they go, and ends each with a box. While it is
 * open, whatever the tool writes to the terminal is held back until it closes. */
#pragma once

#include "core/referee.h"
#include "report/history/saves.h"
#include "term/terminal.h"

enum wish { WISH_NEXT, WISH_AGAIN, WISH_LOBBY, WISH_QUIT };

/* Start one as {game}. */
struct screen {
    const struct game *game;
    struct seating seating;             /* of the two contestants, before any swap */
    const struct player_factory *first; /* the first of them */
    double speed;
    bool has_lobby;
    struct text save; /* the path of this game's save, once it has one */

    bool is_open, was_left, save_failed;
    struct terminal terminal;
    struct seating seated; /* for the game in play */
    enum wish wish;
};

void screen_open(struct screen *screen); /* or ends the tool, if there is no terminal */
void screen_close(struct screen *screen);

void screen_tell(struct screen *screen, const struct error *error);

/* Takes the place of referee_run. A finished game with a person in it goes into the history. */
enum ending screen_play(struct screen *screen, struct referee *referee, uint64_t move_limit);

/* Shows the end box, unless the game was left. `has_next`: other games may be waiting. */
enum wish screen_conclude(struct screen *screen, const struct record *record, bool has_next);
