/* How a puzzle is played on the screen: what the keys mean, and what the side panel says. */
#pragma once

#include "core/game.h"

/* A key at the screen. Backspace comes as '0', and to a puzzle that is walked the arrows come as
 * 'n', 'e', 's' and 'w'. */
struct press {
    int key;
    int spot;      /* under the cursor; NO_MOVE if there is none */
    int last_move; /* NO_MOVE if there is none */
    bool in_mode;
};

struct puzzle_controls {
    const char *keys; /* for the help, a line each */
    const char *mode; /* what Tab switches on and off: "pencil" */

    int (*press)(const void *state,
                 struct press press); /* the move meant, legal or not; or NO_MOVE */
    void (*describe)(const void *state, int spot, struct text *out); /* how it stands, in lines */

    /* A puzzle is either walked: this gives the next step of a run, or NO_MOVE at a junction. */
    int (*run_on)(const void *state, int last_move);
    /* Or it is filled in at a cursor: these give a move's spot, and the keys to offer the mouse. */
    int (*spot_of)(const void *state, int move);
    void (*keypad)(const void *state, struct text *out);
};
