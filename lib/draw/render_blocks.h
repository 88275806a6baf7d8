/* Draws a zoomed scene with block characters, by the rules in core/scene.h. Callers use
 * draw/render_text.h, which takes any scene. */
#pragma once

#include "draw/canvas.h"

/* Where a point falls, in the pixels of draw/blocks.h from the scene's corner. */
struct point render_blocks_pixel(const struct scene *scene, struct point point);

struct area render_blocks_extent(const struct scene *scene);
void render_blocks(struct canvas *canvas, int column, int row, const struct scene *scene,
                   const struct palette *palette);
