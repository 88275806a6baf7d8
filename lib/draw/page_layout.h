/* Scenes laid out with a title, captions and an answer key, as SVG, PNG or PDF. The same scenes
 * give the same bytes. A PDF has pages, and streams; the others are one picture of them all. */
#pragma once

#include <stdio.h>

#include "draw/palette.h"

enum { SHEET_SCENES_MAX = 100, SHEET_PIXELS_MAX = 16384 }; /* in one page or picture; on a side */

enum sheet_format { SHEET_SVG, SHEET_PNG, SHEET_PDF };

extern const char *const paper_names[]; /* "a4" first; ended by NULL */

struct sheet_style {
    enum sheet_format format;
    const char *title; /* may be NULL */
    int paper;         /* counts along paper_names */
    bool landscape;
    uint64_t per_page; /* 0 for as many as there are, up to `most_per_page` */
    uint64_t most_per_page;
    uint64_t pixels; /* the width of a picture; 0 to suit its scenes */
    struct palette palette;
};

/* The style outlives the sheet. Errors in writing are left on the stream. */
struct sheet *sheet_open(const struct sheet_style *style, FILE *out);

/* Copies the scene. `answer`, if not NULL, goes in the key, under the same caption. */
bool sheet_add(struct sheet *sheet, const struct scene *scene, const struct scene *answer,
               const char *caption, struct error *error);

/* Frees the sheet. One with no scenes writes nothing. */
bool sheet_close(struct sheet *sheet, struct error *error);
