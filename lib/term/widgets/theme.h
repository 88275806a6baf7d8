/* The appearance that all screens share: colours, and the title and shortcut bars. */
#pragma once

#include "term/terminal.h"

/* A pen that carries a meaning differs from plain text by more than its colour. theme_frame
 * suits the pens to the terminal's background. */
extern struct theme { struct pen plain, strong, faint, accent, alert, bar, selected; } theme;

/* A key in the bottom bar, where it is also a button. A list ends with {0}; NULL is empty. */
struct shortcut {
    int key;
    const char *name, *action;
};

/* Clears the screen and draws both bars. Returns the area between them. */
struct area theme_frame(struct terminal *terminal, const char *title, const char *subject,
                        const struct shortcut *shortcuts);
void theme_shortcuts(struct terminal *terminal, const struct shortcut *shortcuts); /* bottom bar */

const char *theme_symbol(const struct terminal *terminal, const char *unicode, const char *ascii);

/* Prints one line, cut with an ellipsis if it is too wide. Returns the number of columns used. */
int theme_print(struct terminal *terminal, struct area area, struct pen pen, const char *format,
                ...) PRINTF_LIKE(4);
void theme_centre(struct terminal *terminal, struct area area, struct pen pen, const char *text);

/* Word-wraps the text, and draws as many lines as fit after skipping the first `skipped`. Returns
 * the total number of lines. */
int theme_wrap(struct terminal *terminal, struct area area, struct pen pen, int skipped,
               const char *text);
int theme_count_lines(struct terminal *terminal, int columns, const char *text);

static inline struct area area_row(struct area area, int row) {
    return (struct area){area.column, area.row + row, area.columns, 1};
}

static inline struct area area_inset(struct area area, int columns, int rows) {
    return (struct area){area.column + columns, area.row + rows, area.columns - 2 * columns,
                         area.rows - 2 * rows};
}
