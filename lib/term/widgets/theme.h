/* The look that every screen shares: one colour scheme, the logo, and the bars at top and foot. */
#pragma once

#include "term/terminal.h"

/* Each differs from plain text by more than its colour where it carries a meaning. */
extern const struct theme { struct pen plain, strong, faint, accent, alert, bar, chosen; } theme;

enum { LOGO_ROWS = 5 };

/* A key at the foot of the screen, which is a button too. A list ends with {0}. */
struct shortcut {
    int key;
    const char *name, *action;
};

/* Clears the screen and draws both bars. Returns the area between them. */
struct area theme_frame(struct terminal *terminal, const char *title, const char *subject,
                        const struct shortcut *shortcuts);
void theme_shortcuts(struct terminal *terminal, const struct shortcut *shortcuts); /* the foot */

/* The title in large letters, centred, or in small ones if those do not fit. */
void theme_logo(struct terminal *terminal, int row, const char *title);

const char *theme_symbol(const struct terminal *terminal, const char *unicode, const char *ascii);

/* One line, cut to the area's width. Returns the columns that it took. */
int theme_print(struct terminal *terminal, struct area area, struct pen pen, const char *format,
                ...) PRINTF_LIKE(4);
void theme_centre(struct terminal *terminal, struct area area, struct pen pen, const char *text);

/* Breaks the text into lines, and shows those after the first `skipped` that fit the area. Returns
 * how many there are in all, so an area with no rows measures it. */
int theme_wrap(struct terminal *terminal, struct area area, struct pen pen, int skipped,
               const char *text);

static inline struct area area_row(struct area area, int row) {
    return (struct area){area.column, area.row + row, area.columns, 1};
}

static inline struct area area_inset(struct area area, int columns, int rows) {
    return (struct area){area.column + columns, area.row + rows, area.columns - 2 * columns,
                         area.rows - 2 * rows};
}
