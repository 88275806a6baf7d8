#include "draw/blocks.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

/* A cell's quadrants are numbered in reading order, and a mask has one bit for each. */
enum { QUADRANTS = 4 };

/* Exchanging the colours gives every other mask. In many fonts a block stops short of the cell's
 * bottom edge, so these leave as much of that edge as possible to the background. */
static const struct block {
    const char *glyph;
    unsigned mask;
} blocks[] = {{" ", 0x0}, {"▀", 0x3}, {"▌", 0x5}, {"▘", 0x1}, {"▝", 0x2}, {"▖", 0x4}, {"▗", 0x8}};

static void read_quadrants(const struct canvas_cell *cell, uint32_t colours[static QUADRANTS]) {
    unsigned mask = 0;
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        if (strcmp(cell->glyph, blocks[i].glyph) == 0)
            mask = blocks[i].mask;
    for (int i = 0; i < QUADRANTS; i++)
        colours[i] = mask >> i & 1 ? cell->pen.foreground : cell->pen.background;
}

/* Finds the commonest colour within the mask. Returns its number of quadrants. */
static int main_colour(const uint32_t colours[static QUADRANTS], unsigned mask, uint32_t *colour) {
    int most = 0;
    for (int i = 0; i < QUADRANTS; i++) {
        int count = 0;
        for (int j = 0; j < QUADRANTS; j++)
            count += mask >> j & 1 && colours[j] == colours[i];
        if (count > most) {
            most = count;
            *colour = colours[i];
        }
    }
    return most;
}

/* Gives the cell the block and the two colours that match most of the quadrants. */
static void write_quadrants(struct canvas_cell *cell, const uint32_t colours[static QUADRANTS]) {
    int best = 0;
    for (size_t i = 0; i < COUNT_OF(blocks) && best < QUADRANTS; i++) {
        struct pen pen = {0};
        const int matched = main_colour(colours, blocks[i].mask, &pen.foreground) +
                            main_colour(colours, ~blocks[i].mask, &pen.background);
        if (matched > best) {
            best = matched;
            *cell = (struct canvas_cell){.pen = pen};
            memcpy(cell->glyph, blocks[i].glyph, strlen(blocks[i].glyph));
        }
    }
}

/* The half pixels that a corner takes from each end of a row of the box. */
static int corner_inset(struct block_box box, int y) {
    const float radius = fminf(box.radius, MIN(box.width, box.height) / 2.0f);
    const float depth = MIN(y - box.top, box.top + box.height - 1 - y) + 0.5f;
    const float rise = fmaxf(radius - depth, 0);
    return (int)lroundf(2 * (radius - sqrtf(radius * radius - rise * rise)));
}

static bool covers(struct block_box box, int half_pixel, int y) {
    if (y < box.top || y >= box.top + box.height)
        return false;
    const int inset = corner_inset(box, y);
    return half_pixel >= 2 * box.left + inset && half_pixel < 2 * (box.left + box.width) - inset;
}

void blocks_fill(struct canvas *canvas, struct block_box box, uint32_t colour) {
    const int right = MIN(box.left + box.width, canvas->columns);
    const int bottom = MIN((box.top + box.height + 1) / 2, canvas->rows);
    for (int row = MAX(box.top / 2, 0); row < bottom; row++)
        for (int column = MAX(box.left, 0); column < right; column++) {
            struct canvas_cell *cell = canvas_at(canvas, column, row);
            uint32_t colours[QUADRANTS];
            read_quadrants(cell, colours);
            for (int i = 0; i < QUADRANTS; i++)
                if (covers(box, 2 * column + i % 2, 2 * row + i / 2))
                    colours[i] = colour;
            write_quadrants(cell, colours);
        }
}
