/* Boxes that are laid over the open screen until they are answered. */
#pragma once

#include "term/widgets/theme.h"

enum { DIALOG_CANCELLED = -1, ENTRY_MAX = 256 };

struct menu {
    const char *title;
    const char *text;           /* above the choices; may be NULL */
    const char *const *choices; /* NULL-ended */
    enum {
        MENU_CENTRED,
        MENU_ASIDE,
        MENU_LOW
    } place; /* the last two keep a board or a logo in view */
};

/* The choice that was made, or DIALOG_CANCELLED. Its first letter picks a choice too. */
int dialog_choose(struct terminal *terminal, const struct menu *menu);

/* A question whose safe answer, "Keep it", comes first. */
bool dialog_confirm(struct terminal *terminal, const char *question, const char *action);

/* Lets the user edit a line. False if cancelled. */
bool dialog_ask(struct terminal *terminal, const char *question, char entry[static ENTRY_MAX]);

/* Shows a text, which scrolls if it is long. */
void dialog_tell(struct terminal *terminal, const char *title, const char *text);

/* Types the key into the entry, or rubs out for Backspace. False if it is no such key. */
bool entry_edit(char entry[static ENTRY_MAX], int key);

/* Shows the entry, or its end if it is too long, and a cursor after it. */
void entry_draw(struct terminal *terminal, struct area area, struct pen pen, const char *entry);
