/* The whole terminal, through ncurses: a canvas goes out and events come in. It is opened on
 * /dev/tty, so stdin and stdout stay free, and it is restored however the program ends. */
#pragma once

#include "draw/canvas.h"

#define CONTROL(letter) ((letter) - '@')

/* A key is its character, or one of these. */
enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\n',
    PRESS_ESCAPE = 27,
    PRESS_NOTHING = -100, /* time ran out, or the terminal changed size */
    PRESS_QUIT,           /* Ctrl-C, a signal or a lost terminal; every later event is this too */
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
    PRESS_CLICK, /* outside every button */
    PRESS_WHEEL_UP,
    PRESS_WHEEL_DOWN,
    PRESS_PICK, /* for buttons that have no key */
};

struct event {
    int key;
    int item;        /* of the button that was clicked; else -1 */
    int column, row; /* of a click */
};

/* Clicking it is the same as pressing the key. */
struct button {
    struct area area;
    int key, item;
};

struct terminal {
    struct canvas canvas;
    bool colour;
    struct button *buttons;
    size_t button_count, button_capacity;
    /* Draws the screen that is open, so that a box can be laid over it at any size. */
    struct backdrop {
        void (*draw)(void *context);
        void *context;
    } backdrop;
};

bool terminal_open(struct terminal *terminal, struct error *error); /* one at a time */
void terminal_close(struct terminal *terminal);

/* Makes the canvas blank and as large as the terminal, and forgets the buttons. */
void terminal_clear(struct terminal *terminal);
void terminal_button(struct terminal *terminal, struct area area, int key, int item);

/* Shows the canvas, and waits up to that long for an event. */
struct event terminal_wait(struct terminal *terminal, double seconds);

enum { UNTIL_A_KEY = 3600 };

bool terminal_is_quitting(void);

static inline bool area_holds(struct area area, int column, int row) {
    return column >= area.column && column < area.column + area.columns && row >= area.row &&
           row < area.row + area.rows;
}
