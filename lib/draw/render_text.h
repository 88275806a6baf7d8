/* Scenes in characters, as game/scene.h describes. */
#pragma once

#include "core/record.h"
#include "draw/canvas.h"

/* {0} is Unicode without colour. */
struct render_style {
    bool ascii, colour;
    struct palette palette;
};

/* The character that a point falls in, with the scene's corner at column 0, row 0. */
int render_column(const struct scene *scene, float x);
int render_row(const struct scene *scene, float y);

/* The characters that the scene's shapes reach, from that corner. */
struct area render_extent(const struct scene *scene);

/* The columns at the left and the rows at the top that hold only coordinates: faint labels. */
struct area render_margins(const struct scene *scene);

/* Draws the scene with its corner at that column and row, which may be off the canvas. */
void render_scene(struct canvas *canvas, int column, int row, const struct scene *scene,
                  const struct palette *palette);

/* The record to take initials from: in ASCII, a name that starts with another character is left
 * out, so that the player's number stands for it. The result borrows from the record. */
struct record render_with_initials(const struct record *record, bool ascii);

/* Adds the whole scene as lines of text. */
void render_text(const struct scene *scene, const struct render_style *style, struct text *out);
