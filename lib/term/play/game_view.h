/* Displays a record's latest position: the board, an animation of the last move, and a side panel.
 * Used both for play and for replays. */
#pragma once

#include "core/describe.h"
#include "term/widgets/board_view.h"

#define GAME_VIEW_SPEED_MIN 0.1
#define GAME_VIEW_SPEED_MAX 1000.0

struct game_view {
    struct terminal *terminal;
    const struct record *record;
    const struct remarks *remarks; /* shown in the log; at first, the record's own */
    struct palette palette;
    double speed; /* moves per second, for moves that no person makes */
    struct board_view board;
    void *before; /* the state before the last move */
    int frame;    /* of the last move's animation; 0 when there is none */
    double due;   /* the time of the next frame or, with no animation, of the next move */
    uint8_t played_by[MOVE_CODES]; /* for struct draw_request */
    enum mover movers[2];          /* likewise */
    bool is_attended;              /* a person plays, and presses the keys that frames wait for */
    bool has_clock;
    double clock; /* seconds of play */
    struct text log;
    struct text notice; /* shown in place of the log */
    bool hinted;
    bool stale;        /* the scene must be rebuilt */
    struct area room;  /* the area that the scene was built for */
    struct area panel; /* the side panel below the players, as last drawn */
};

/* Call game_view_reload before the first draw, and whenever the record changes by more than one
 * new move. */
struct game_view game_view_new(struct terminal *terminal, const struct record *record,
                               const struct palette *palette, double speed);
void game_view_reload(struct game_view *view);
void game_view_reload_hidden(struct game_view *view); /* with its cards yet to be turned */
void game_view_free(struct game_view *view);

void game_view_notify(struct game_view *view, const char *message); /* replaces any hint */
void game_view_before_move(struct game_view *view, int move);
void game_view_after_move(struct game_view *view); /* starts the animation */

/* Advances the animation if a frame is due. Returns true once the pause after the move is over. */
bool game_view_tick(struct game_view *view);
void game_view_skip_frames(struct game_view *view);
void game_view_hurry(struct game_view *view);   /* skips frames, but not one that waits for a key */
void game_view_proceed(struct game_view *view); /* to the next frame, even from one that waits */
const char *game_view_key_action(const struct game_view *view); /* NULL unless this frame waits */
bool game_view_change_speed(struct game_view *view, int key);   /* false unless the key is + or - */

void game_view_add_clock(const struct game_view *view, struct text *out); /* a line, or nothing */

/* Draws the whole screen, with board_view_flag `flags`. Returns the blank line under the board. */
struct area game_view_draw(struct game_view *view, const char *subject,
                           const struct shortcut *shortcuts, unsigned flags);

/* playback.c: replays a record, automatically or one move at a time, until the user leaves. */
void playback_run(struct terminal *terminal, const struct record *record,
                  const struct palette *palette, double speed);
