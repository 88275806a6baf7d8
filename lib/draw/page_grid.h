/* Arranges the scenes that share a page in a grid of equal slots, as large as they will go. */
#pragma once

#include <stdio.h>

#include "base/memory.h" /* before glib, which replaces MIN and MAX */
#include "draw/page_layout.h"
#include "draw/render_cairo.h"

enum { GRID_GAP = 20, GRID_CAPTION_HEIGHT = 22 }; /* in points */

struct page_item {
    struct scene scene;
    char caption[256];
};

/* A zeroed grid is empty. The spare item is the one that may turn out not to fit. */
struct page_grid {
    struct page_item items[PAGE_SCENES_MAX + 1];
    int count;
    bool is_compact; /* with narrow gaps and small captions, for an answer key */
};

/* Copies the scene. The caption may be NULL. */
void page_grid_add(struct page_grid *grid, const struct scene *scene, const char *caption);
void page_grid_drop(struct page_grid *grid, int count); /* removes the first items */
void page_grid_free(struct page_grid *grid);

/* Moves the last item to a temporary file, or adds the next item from such a file. */
void page_grid_store(struct page_grid *grid, FILE *file);
bool page_grid_load(struct page_grid *grid, FILE *file);

struct grid_plan {
    int count, slots; /* the grid's first `count` items go in that many slots */
    struct point space;

    /* The rest is set by page_grid_plan. */
    int columns;
    double area;       /* that the scenes cover */
    double legibility; /* the least ratio of a scene's scale to its `legible_scale` */
};

/* Chooses the number of columns with which the scenes cover the most. */
struct grid_plan page_grid_plan(const struct page_grid *grid, struct grid_plan plan);

/* Draws the items from that top left corner, and rearranges their panels to do so. */
void page_grid_draw(struct page_grid *grid, struct grid_plan plan, struct point corner,
                    struct painter *painter);
