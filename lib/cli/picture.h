/* SVG, PNG and PDF output and its options, shared by the -show tools:
 *
 *     struct picture picture = {.style.max_per_page = 6};
 *     options: ..., picture_options(&picture), ...
 *     picture_begin(&picture, PAGE_PDF, output_path);
 *     for each: picture_add(&picture, &scene, NULL, "Puzzle 1");
 *     picture_end(&picture);
 *     return cli_finish();
 */
#pragma once

#include "cli/options.h"
#include "draw/page_layout.h"

/* Ends a tool's list of formats, in the order of enum page_layout_format. */
#define PICTURE_FORMATS "svg", "png", "pdf"

struct picture {
    struct page_layout_style style; /* its palette is also used for coloured text */
    const char *key_path;           /* from --key, which implies the tool's --answers */
    struct cli_option rows[10];
    struct page_layout *layout;
    uint64_t count;

    /* A key that has a file of its own. */
    struct page_layout_style key_style;
    struct page_layout *key;
    FILE *key_stream;
    char *key_pdf;
    size_t key_size;
};

/* --title, --per-page, --paper, --key and the rest. */
struct cli_option picture_options(struct picture *picture);

/* For a format that is not a picture: exits if an option that needs one was given. */
void picture_refuse_options(const struct picture *picture);

/* Call this instead of cli_redirect. A path that contains %d or %03d makes one file per page. These
 * functions exit on an error. */
void picture_begin(struct picture *picture, enum page_layout_format format, const char *path);
/* `answer` goes in the answer key, after the last page. `answer` and `caption` may be NULL. */
void picture_add(struct picture *picture, const struct scene *scene, const struct scene *answer,
                 const char *caption);
void picture_begin_section(struct picture *picture, uint64_t max_per_page); /* on a new page */
void picture_end(struct picture *picture);
