/* The full-screen terminal, through ncurses: it displays a canvas and returns input events. It
 * uses /dev/tty, so stdin and stdout stay free, and it is restored however the program ends. */
#pragma once

#include "draw/canvas.h"

#define CONTROL(letter) ((letter) - '@')
#define WAIT_FOR_KEY 3600.0 /* a timeout in seconds, for screens with nothing to animate */

/* A key is a character code, or one of these constants. */
enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\n',
    PRESS_ESCAPE = 27,
    PRESS_NONE = -100, /* the wait timed out, or the terminal was resized */
    PRESS_QUIT,        /* Ctrl-C, a signal or a lost terminal; repeats for every later event */
    PRESS_UP,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_HOME,
    PRESS_END,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_BACK_TAB,
    PRESS_BACKSPACE,
    PRESS_DELETE,
    PRESS_CLICK, /* a click outside every button */
    PRESS_WHEEL_UP,
    PRESS_WHEEL_DOWN,
    PRESS_SELECT, /* a click on a button that has no key */
};

struct terminal_event {
    int key;
    int item;        /* of the clicked button, or -1 */
    int column, row; /* of a click */
    bool repeats;    /* it follows the same key so soon that the key may be held down */
};

/* A clickable area. A click has the same effect as pressing the key. */
struct terminal_button {
    struct area area;
    int key, item;
};

struct terminal {
    struct canvas canvas;
    bool colour;
    bool blocks;         /* it has the Unicode and the 256 colours that a zoomed scene needs */
    uint32_t background; /* its default background: what it reports, or else a guess */
    struct terminal_button *buttons;
    size_t button_count, button_capacity;
    int last_key;
    double idle_seconds; /* spent waiting in vain since that key; a busy machine adds none */
    /* Redraws the current screen, so that a dialog can be drawn over it after a resize. */
    struct backdrop {
        void (*draw)(void *context);
        void *context;
    } backdrop;
};

bool terminal_open(struct terminal *terminal, struct error *error); /* one at a time */
void terminal_close(struct terminal *terminal);

/* Clears the canvas, resizes it to the terminal, and removes all buttons. */
void terminal_clear(struct terminal *terminal);
void terminal_add_button(struct terminal *terminal, struct area area, int key, int item);

/* Displays the canvas, and waits up to `seconds` for an event. */
struct terminal_event terminal_wait(struct terminal *terminal, double seconds);

bool terminal_is_quitting(void);

static inline bool area_contains(struct area area, int column, int row) {
    return column >= area.column && column < area.column + area.columns && row >= area.row &&
           row < area.row + area.rows;
}
