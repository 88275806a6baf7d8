/* How a puzzle is played on the screen: the meaning of keys, and the side panel's text. */
#pragma once

#include "core/game.h"

/* A key press. Backspace arrives as '0'. In a puzzle with `run_on`, the arrow keys arrive as
 * 'n', 'e', 's' and 'w'. */
struct key_press {
    int key;
    int spot;      /* under the cursor; NO_MOVE if there is none */
    int last_move; /* NO_MOVE if there is none */
    bool in_mode;  /* whether Tab has switched the mode on */
};

struct puzzle_controls {
    const char *keys; /* the help text, a line for each key */
    const char *mode; /* the name of the mode that Tab toggles */

    int (*press)(const void *state, struct key_press press); /* a move, legal or not; or NO_MOVE */
    void (*describe)(const void *state, int spot, struct text *out); /* lines for the panel */

    /* For a puzzle that is walked through: the next step of a run, or NO_MOVE at a junction. */
    int (*run_on)(const void *state, int last_move);
    /* For a puzzle that is filled in at a cursor: a move's spot or NO_MOVE, and clickable keys. */
    int (*spot_of)(const void *state, int move);
    void (*keypad)(const void *state, struct text *out);
};
