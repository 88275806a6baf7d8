/* Lays out scenes with a title, captions and an answer key, as SVG, PNG or PDF. The output is
 * reproducible. A PDF is streamed page by page; an SVG or PNG is one image of all the scenes. */
#pragma once

#include <stdio.h>

#include "draw/palette.h"

enum { PAGE_SCENES_MAX = 100, PAGE_PIXELS_MAX = 16384 }; /* per page or image; per side */

enum page_layout_format { PAGE_SVG, PAGE_PNG, PAGE_PDF };

extern const char *const paper_names[]; /* "a4" first; NULL-terminated */

struct page_layout_style {
    enum page_layout_format format;
    const char *title;        /* may be NULL */
    int paper;                /* an index into paper_names */
    bool landscape, portrait; /* with neither, a page of wide boards is turned if that helps */
    bool has_name_line;       /* blanks for a pupil's name and the date */
    uint64_t per_page;        /* 0 for as many as stay large enough, up to `max_per_page` */
    uint64_t max_per_page;
    uint64_t pixels; /* the width of an image; 0 to choose it from the scenes */
    struct palette palette;
};

/* The style must outlive the layout. The caller checks the stream for write errors. */
struct page_layout *page_layout_open(const struct page_layout_style *style, FILE *out);

/* These copy the scene, and the caption if there is one. Answers go in a key at the end; a PDF may
 * hold only a key. In an image, each answer must follow its board. */
bool page_layout_add(struct page_layout *layout, const struct scene *scene, const char *caption,
                     struct error *error);
bool page_layout_add_answer(struct page_layout *layout, const struct scene *answer,
                            const char *caption, struct error *error);

void page_layout_break(struct page_layout *layout); /* the next board starts a page */

/* Finishes the output and frees the layout. A layout with no scenes writes nothing. */
bool page_layout_close(struct page_layout *layout, struct error *error);
