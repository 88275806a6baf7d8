/* Bitmap fonts, for text that is several rows high. Lengths are in the pixels of draw/blocks.h. */
#pragma once

#include "draw/canvas.h"

enum { FONT_HEIGHT_MIN = 5 };

/* The width of the text in the tallest font that has all its characters and is at most `height`
 * high, or 0 if there is no such font. Every font has the digits and the four suits. */
int font_measure(const char *text, int height);

/* Draws the text in that font, centred on a point. The colour is 0 on a terminal without colour. */
void font_draw(struct canvas *canvas, struct point centre, int height, uint32_t colour,
               const char *text);
