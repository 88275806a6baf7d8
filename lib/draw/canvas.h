/* A grid of character cells to draw on, and then to write as text or copy to a terminal. */
#pragma once

#include "base/text.h"
#include "draw/palette.h"

enum pen_flag { PEN_BOLD = 1, PEN_REVERSE = 2, PEN_UNDERLINE = 4 };

/* Text attributes. A colour of 0 is the terminal's default. Drawing with a background of 0 keeps
 * the cell's background. */
struct pen {
    uint32_t foreground, background;
    uint8_t flags;
};

struct canvas_cell {
    char glyph[15]; /* a character and its accents; empty in the right half of a wide character */
    uint8_t arms;   /* line weights at this junction: two bits each for up, right, down, left */
    struct pen pen;
};

/* A rectangle of characters. */
struct area {
    int column, row, columns, rows;
};

/* Drawing is clipped to the canvas. */
struct canvas {
    int columns, rows;
    bool ascii; /* ASCII only: accents are dropped, and other characters become '?' */
    struct canvas_cell *cells;
    size_t capacity;
};

/* Whether the user's locale is UTF-8. If so, the program adopts it, as curses requires. */
bool canvas_use_locale(void);

/* Sizes and blanks a canvas that is zeroed or was used before. */
void canvas_begin(struct canvas *canvas, int columns, int rows, bool ascii);
void canvas_free(struct canvas *canvas);

struct canvas_cell *canvas_at(const struct canvas *canvas, int column, int row); /* or NULL */

/* Draws untrusted text on one row, truncated to `max_width` columns. Returns the width drawn. */
int canvas_put(struct canvas *canvas, int column, int row, int max_width, struct pen pen,
               const char *text);
int canvas_measure(const struct canvas *canvas, const char *text);

void canvas_fill(struct canvas *canvas, struct area area, struct pen pen); /* with spaces */
void canvas_paste(struct canvas *canvas, int column, int row, const struct canvas *piece);

/* A horizontal or vertical box-drawing line, joined to any that it meets. PEN_BOLD is heavy. */
void canvas_line(struct canvas *canvas, int column, int row, int to_column, int to_row,
                 struct pen pen);
void canvas_border(struct canvas *canvas, struct area area, struct pen pen, bool rounded);

/* Appends the rows as lines, without trailing blanks, and optionally with ANSI colours. */
void canvas_write(const struct canvas *canvas, bool colour, struct text *out);
