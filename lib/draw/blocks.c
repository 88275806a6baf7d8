#include "draw/blocks.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

/* A cell's quadrants are numbered in reading order, and a mask has one bit for each. */
enum { QUADRANTS = 4, WHOLE_CELL = 0xF };

/* Exchanging the colours gives every other mask. In many fonts a block stops short of the cell's
 * bottom edge, so these leave as much of that edge as possible to the background. */
static const struct block {
    const char *glyph;
    unsigned mask;
    const char *inverse; /* if that leaves as much of the edge: see blocks_hide_seams */
} blocks[] = {{" ", 0x0}, {"▀", 0x3},      {"▌", 0x5, "▐"}, {"▘", 0x1},
              {"▝", 0x2}, {"▖", 0x4, "▜"}, {"▗", 0x8, "▛"}};

/* Any other character counts as a space. */
static const struct block *block_of(const struct canvas_cell *cell) {
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        if (strcmp(cell->glyph, blocks[i].glyph) == 0)
            return &blocks[i];
    return &blocks[0];
}

static void read_quadrants(const struct canvas_cell *cell, uint32_t colours[static QUADRANTS]) {
    const unsigned mask = block_of(cell)->mask;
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

/* The half pixels that the box covers in one row of pixels: from `start`, and before `end`. */
struct span {
    int start, end;
};

static struct span span_at(struct block_box box, int y) {
    if (y < box.top || y >= box.top + box.height)
        return (struct span){0};
    const int inset = corner_inset(box, y);
    return (struct span){.start = 2 * box.left + inset, .end = 2 * (box.left + box.width) - inset};
}

static void paint_cell(struct canvas_cell *cell, unsigned covered, uint32_t colour) {
    if (covered == WHOLE_CELL) {
        *cell = (struct canvas_cell){.glyph = " ", .pen.background = colour};
        return;
    }
    uint32_t colours[QUADRANTS];
    read_quadrants(cell, colours);
    for (int i = 0; i < QUADRANTS; i++)
        if (covered >> i & 1)
            colours[i] = colour;
    write_quadrants(cell, colours);
}

void blocks_fill(struct canvas *canvas, struct block_box box, uint32_t colour) {
    const int right = MIN(box.left + box.width, canvas->columns);
    const int bottom = MIN((box.top + box.height + 1) / 2, canvas->rows);
    for (int row = MAX(box.top / 2, 0); row < bottom; row++) {
        const struct span spans[] = {span_at(box, 2 * row), span_at(box, 2 * row + 1)};
        for (int column = MAX(box.left, 0); column < right; column++) {
            unsigned covered = 0;
            for (int i = 0; i < QUADRANTS; i++) {
                const int x = 2 * column + i % 2;
                covered |= (unsigned)(x >= spans[i / 2].start && x < spans[i / 2].end) << i;
            }
            if (covered)
                paint_cell(canvas_at(canvas, column, row), covered, colour);
        }
    }
}

void blocks_hide_seams(struct canvas *canvas) {
    for (int i = 0; i < canvas->columns * (canvas->rows - 1); i++) {
        struct canvas_cell *cell = &canvas->cells[i];
        const char *inverse = block_of(cell)->inverse;
        const struct pen pen = cell->pen;
        uint32_t below[QUADRANTS];
        if (!inverse || !pen.foreground || !pen.background)
            continue;
        read_quadrants(cell + canvas->columns, below);
        if (below[0] != pen.foreground || below[1] != pen.foreground)
            continue;
        cell->pen = (struct pen){.foreground = pen.background, .background = pen.foreground};
        memcpy(cell->glyph, inverse, strlen(inverse) + 1);
    }
}
