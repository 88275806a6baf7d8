/* Paints solid shapes on a canvas with Unicode's block characters. Lengths are in pixels: a pixel
 * is one column wide and half a row high, and so is square. */
#pragma once

#include "draw/canvas.h"

/* A rectangle of pixels with rounded corners, which can also be a disc or a thick line. */
struct block_box {
    int left, top, width, height;
    float radius;
};

/* Whole pixels are always exact. A curve also uses half pixels, where a cell's two colours allow.
 */
void blocks_fill(struct canvas *canvas, struct block_box box, uint32_t colour);

/* Where a font's blocks stop short of the cell's bottom edge, a line of the background shows there.
 * This inverts blocks so that the line has the colour of the cell below. Call it last. */
void blocks_hide_seams(struct canvas *canvas);
