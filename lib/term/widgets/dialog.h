/* Modal dialogs, drawn over the current screen, and one-line text entry. */
#pragma once

#include "term/widgets/board_view.h"

enum { DIALOG_CANCELLED = -1, ENTRY_MAX = 256 };

/* MENU_LOW leaves a logo visible. */
enum dialog_place { MENU_CENTRED, MENU_LOW };

struct dialog_menu {
    const char *title;
    const char *text;           /* above the choices; may be NULL */
    const char *const *choices; /* NULL-terminated */
    enum dialog_place place;
    /* If not NULL, the menu replaces this area, which drawing the backdrop keeps up to date. */
    const struct area *panel;
    struct board_view *board; /* if not NULL, the backdrop's board, which can still be scrolled */
    bool ignores_held_keys;   /* for a menu that opens by itself, while Enter may be held down */
};

/* Each returns the index of the choice, or DIALOG_CANCELLED. A choice's first letter selects it. */
int dialog_menu(struct terminal *terminal, const struct dialog_menu *menu);
int dialog_choose(struct terminal *terminal, const char *title, const char *const *choices);

/* Asks before a destructive action. The safe answer, "Keep it", is the default. */
bool dialog_confirm(struct terminal *terminal, const char *question, const char *action);

/* Lets the user edit a line. Returns false if cancelled. */
bool dialog_input(struct terminal *terminal, const char *question, char entry[static ENTRY_MAX]);

void dialog_message(struct terminal *terminal, const char *title, const char *text); /* scrolls */
void dialog_error(struct terminal *terminal, const struct error *error);

int key_direction(int key); /* in a list: 1 for the next item, -1 for the previous, else 0 */

/* Appends a character, or erases for Backspace and Ctrl-U. Returns false for any other key. */
bool entry_edit(char entry[static ENTRY_MAX], int key);

/* Draws the entry, or its end if it is too long, followed by a cursor. */
void entry_draw(struct terminal *terminal, struct area area, struct pen pen, const char *entry);
