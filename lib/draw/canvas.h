/* A grid of characters to draw on. It is then written as text, or copied to a terminal. */
#pragma once

#include "base/text.h"
#include "draw/palette.h"

enum pen_flag { PEN_BOLD = 1, PEN_REVERSE = 2, PEN_UNDERLINE = 4 };

/* A colour of 0 is the terminal's own; as a ground, it leaves the one that is there. */
struct pen {
    uint32_t ink, ground;
    uint8_t flags;
};

struct canvas_cell {
    char glyph[15]; /* UTF-8: a character and its accents; empty under a wide one's right half */
    uint8_t arms;   /* of the lines that meet here: two bits for each of up, right, down, left */
    struct pen pen;
};

/* A rectangle of characters. */
struct area {
    int column, row, columns, rows;
};

/* Start one as {0}. What falls outside it is dropped. */
struct canvas {
    int columns, rows;
    bool ascii; /* holds nothing else: accents are dropped, and other characters become '?' */
    struct canvas_cell *cells;
    size_t capacity;
};

/* Whether the user's locale is UTF-8. If so it is adopted, so that wide characters are measured. */
bool canvas_use_locale(void);

void canvas_begin(struct canvas *canvas, int columns, int rows, bool ascii); /* all blank */
void canvas_free(struct canvas *canvas);

struct canvas_cell *canvas_at(const struct canvas *canvas, int column, int row); /* or NULL */

/* Writes users' text on one row, cut to `room` columns. Returns how many it took. */
int canvas_put(struct canvas *canvas, int column, int row, int room, struct pen pen,
               const char *text);
int canvas_measure(const struct canvas *canvas, const char *text);

void canvas_fill(struct canvas *canvas, struct area area, struct pen pen); /* with spaces */
void canvas_paste(struct canvas *canvas, int column, int row, const struct canvas *piece);

/* A level or upright line between two cells. It joins those that it meets; PEN_BOLD is heavy. */
void canvas_line(struct canvas *canvas, int column, int row, int to_column, int to_row,
                 struct pen pen);
void canvas_border(struct canvas *canvas, struct area area, struct pen pen, bool rounded);

/* Adds the rows as lines, less their trailing blanks, with ANSI colours if asked. */
void canvas_write(const struct canvas *canvas, bool colour, struct text *out);
