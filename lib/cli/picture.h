/* The options and the body that the -show tools share for SVG, PNG and PDF:
 *
 *     struct picture picture = {.style.most_per_page = 6};
 *     options: ..., picture_options(&picture), ...
 *     picture_begin(&picture, PAGE_PDF, output_path);
 *     for each: picture_add(&picture, &scene, NULL, "Puzzle 1");
 *     picture_end(&picture);
 *     return cli_finish();
 */
#pragma once

#include "base/output.h"
#include "cli/options.h"
#include "draw/page_layout.h"

/* For the end of a tool's list of formats; they are in the order of enum page_layout_format. */
#define PICTURE_FORMATS "svg", "png", "pdf"

struct picture {
    struct page_layout_style style; /* its palette serves a tool's coloured text too */
    struct cli_option rows[7];
    struct page_layout *layout;
    const char *pattern; /* of the files' names, when each page has its own */
    struct output file;
    uint64_t count, files;
};

/* --title, --per-page, --paper, --landscape, --pixels and --colours. */
struct cli_option picture_options(struct picture *picture);

/* Takes the place of cli_redirect. A path with %d or %03d in it makes a file for each page. These
 * end the tool on an error. */
void picture_begin(struct picture *picture, enum page_layout_format format, const char *path);
/* `answer` goes in a key after the last page. It and the caption may be NULL. */
void picture_add(struct picture *picture, const struct scene *scene, const struct scene *answer,
                 const char *caption);
void picture_end(struct picture *picture);
