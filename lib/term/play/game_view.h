/* A record's latest position on the screen: the board, the frames of its last move, and a panel
 * with the players, their scores and what has happened. Playing and replaying both show one. */
#pragma once

#include "core/describe.h"
#include "term/widgets/board_view.h"

#define STAGE_SPEED_MIN 0.1
#define STAGE_SPEED_MAX 1000.0

/* Start one as {terminal, record, palette, speed}, then call stage_jump. */
struct stage {
    struct terminal *terminal;
    const struct record *record;
    struct palette palette;
    double speed; /* moves a second, of those that no person makes */
    struct board board;
    void *before; /* the state before the last move */
    int frame;    /* of that move; 0 at rest */
    double due;   /* when the next frame is; at rest, when the next move may be */
    struct text log;
    struct text notice; /* shown in place of the log */
    bool hinted;
    bool stale;       /* the scene must be made again */
    struct area room; /* that the scene was drawn for */
};

void stage_free(struct stage *stage);

void stage_jump(struct stage *stage); /* after any change to the record but one more move */
void stage_before_move(struct stage *stage, int move);
void stage_after_move(struct stage *stage); /* starts its frames */

/* Goes on to the next frame if it is time. True once the move has been shown and dwelt on. */
bool stage_tick(struct stage *stage);
void stage_skip_frames(struct stage *stage);
bool stage_change_speed(struct stage *stage, int key); /* for + and -; false for other keys */

/* Draws the whole screen; `flags` are the board's. Returns the line under the board, left blank. */
struct area stage_draw(struct stage *stage, const char *subject, const struct shortcut *shortcuts,
                       unsigned flags);
