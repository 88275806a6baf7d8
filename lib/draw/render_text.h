/* Draws scenes on a canvas or as lines of text, by the rules in core/scene.h. */
#pragma once

#include "core/record.h"
#include "draw/canvas.h"

/* The default, when zeroed, is Unicode without colour. */
struct render_style {
    bool ascii, colour;
    struct palette palette;
};

/* The cell that a point falls in, with the scene's corner at column 0, row 0. */
int render_column(const struct scene *scene, float x);
int render_row(const struct scene *scene, float y);

/* The columns and rows that the scene's shapes occupy, measured from that corner. */
struct area render_extent(const struct scene *scene);

/* The columns at the left and the rows at the top that hold only coordinates (faint labels). */
struct area render_margins(const struct scene *scene);

/* Draws the scene with its corner at that column and row, which may be off the canvas. */
void render_scene(struct canvas *canvas, int column, int row, const struct scene *scene,
                  const struct palette *palette);

/* A shallow copy of the record, to take initials from. In ASCII, a name with a non-ASCII initial is
 * removed, so that the player's number is shown instead. */
struct record render_with_initials(const struct record *record, bool ascii);

/* Appends the whole scene as lines of text. */
void render_text(const struct scene *scene, const struct render_style *style, struct text *out);
