/* Scenes laid out with a title, captions and an answer key, as SVG, PNG or PDF. The same scenes
 * give the same bytes. A PDF has pages, and streams; the others are one picture of them all. */
#pragma once

#include <stdio.h>

#include "draw/palette.h"

enum { PAGE_SCENES_MAX = 100, PAGE_PIXELS_MAX = 16384 }; /* in one page or picture; on a side */

enum page_layout_format { PAGE_SVG, PAGE_PNG, PAGE_PDF };

extern const char *const paper_names[]; /* "a4" first; ended by NULL */

struct page_layout_style {
    enum page_layout_format format;
    const char *title; /* may be NULL */
    int paper;         /* counts along paper_names */
    bool landscape;
    uint64_t per_page; /* 0 for as many as there are, up to `most_per_page` */
    uint64_t most_per_page;
    uint64_t pixels; /* the width of a picture; 0 to suit its scenes */
    struct palette palette;
};

/* The style outlives the sheet. Errors in writing are left on the stream. */
struct page_layout *page_layout_open(const struct page_layout_style *style, FILE *out);

/* Copies the scene. `answer`, if not NULL, goes in the key, under the same caption. */
bool page_layout_add(struct page_layout *layout, const struct scene *scene,
                     const struct scene *answer, const char *caption, struct error *error);

/* Frees the sheet. One with no scenes writes nothing. */
bool page_layout_close(struct page_layout *layout, struct error *error);
