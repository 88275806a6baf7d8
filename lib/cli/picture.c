#include "cli/picture.h"

#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "cli/cli.h"
#include "cli/file_names.h"

static bool parse_palette(const struct cli_value *value, const char *text, struct error *error) {
    return palette_parse(value->target, text, error);
}

struct cli_option picture_options(struct picture *picture) {
    struct page_layout_style *style = &picture->style;
    const struct cli_value colours = {.parse = parse_palette, .target = &style->palette};
    const struct cli_option rows[COUNT_OF(picture->rows)] = {
        {0, "title", "TEXT", "print TEXT at the top of each page or image",
         cli_string(&style->title)},
        {0, "per-page", "N", "put N boards on each page",
         cli_number(&style->per_page, 1, PAGE_SCENES_MAX)},
        {0, "paper", "SIZE", "paper size of a PDF", cli_choice(&style->paper, paper_names)},
        {0, "landscape", NULL, "use landscape orientation", cli_flag(&style->landscape)},
        {0, "pixels", "N", "make an SVG or PNG N pixels wide",
         cli_number(&style->pixels, 16, PAGE_PIXELS_MAX)},
        {0, "colours", "LIST", "change colours, as in ink=navy,mark=#ff8800", colours},
    };
    memcpy(picture->rows, rows, sizeof rows);
    return cli_include(picture->rows);
}

void picture_begin(struct picture *picture, enum page_layout_format format, const char *path) {
    struct text first = {0};
    picture->style.format = format;
    picture->pattern = file_name_expand(path, 1, NULL, &first) ? path : NULL;
    text_free(&first);
    if (picture->pattern)
        return;
    cli_redirect(path);
    if (format != PAGE_SVG && isatty(STDOUT_FILENO))
        cli_usage_error("cannot write a PNG or PDF to a terminal: name a file with -o");
    picture->layout = page_layout_open(&picture->style, stdout);
}

static void begin_file(struct picture *picture) {
    struct text path = {0};
    struct error error;
    file_name_expand(picture->pattern, ++picture->files, NULL, &path);
    const bool opened = output_open(&picture->file, path.bytes, &error);
    text_free(&path);
    if (!opened)
        cli_die(&error);
    picture->layout = page_layout_open(&picture->style, picture->file.stream);
}

static _Noreturn void discard_and_die(struct picture *picture, const struct error *error) {
    output_discard(&picture->file);
    cli_die(error);
}

void picture_add(struct picture *picture, const struct scene *scene, const struct scene *answer,
                 const char *caption) {
    struct error error;
    if (!picture->layout)
        begin_file(picture);
    if (!page_layout_add(picture->layout, scene, answer, caption, &error))
        discard_and_die(picture, &error);
    picture->count++;
    if (picture->pattern && picture->count % MAX(picture->style.per_page, 1) == 0)
        picture_end(picture);
}

void picture_end(struct picture *picture) {
    struct error error;
    if (picture->layout && !page_layout_close(picture->layout, &error))
        discard_and_die(picture, &error);
    if (picture->file.stream && !output_commit(&picture->file, &error))
        cli_die(&error);
    picture->layout = NULL;
}
