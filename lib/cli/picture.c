#include "cli/picture.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/guard.h"
#include "base/memory.h"
#include "base/output.h"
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
        {0, "portrait", NULL, "use portrait orientation, even for wide boards",
         cli_flag(&style->portrait), .since = RELEASE_1_1},
        {0, "name-line", NULL, "print a line for a name and a date",
         cli_flag(&style->has_name_line), .since = RELEASE_1_1},
        {0, "key", "FILE", "write the answer key to a PDF of its own",
         cli_string(&picture->key_path), .since = RELEASE_1_1},
        {0, "pixels", "N", "make an SVG or PNG N pixels wide",
         cli_number(&style->pixels, 16, PAGE_PIXELS_MAX)},
        {0, "colours", "LIST", "change colours, as in ink=navy,mark=#ff8800", colours},
    };
    memcpy(picture->rows, rows, sizeof rows);
    return cli_include(picture->rows);
}

/* The key is built in memory, so that the old file stays until the boards are all drawn. */
static void begin_key(struct picture *picture) {
    static const char *const pdf[] = {"pdf", NULL};
    struct error error;
    if (file_name_extension(picture->key_path, pdf) < 0)
        cli_usage_error("--key: the key is a PDF, so give it a name that ends in .pdf");
    if (!guard_claim_output(picture->key_path, &error))
        cli_die(&error);
    picture->key_style = picture->style;
    picture->key_style.format = PAGE_PDF;
    picture->key_stream = check_allocation(open_memstream(&picture->key_pdf, &picture->key_size));
    picture->key = page_layout_open(&picture->key_style, picture->key_stream);
}

void picture_begin(struct picture *picture, enum page_layout_format format, const char *path) {
    picture->style.format = format;
    if (picture->style.landscape && picture->style.portrait)
        cli_usage_error("give either --landscape or --portrait");
    cli_redirect_report(path);
    if (format != PAGE_SVG && isatty(STDOUT_FILENO))
        cli_usage_error("cannot write a PNG or PDF to a terminal: name a file with -o");
    if (picture->key_path)
        begin_key(picture);
}

void picture_refuse_options(const struct picture *picture) {
    if (picture->key_path || picture->style.has_name_line)
        cli_usage_error("--key and --name-line need a picture format, such as -o book.pdf");
}

static void close_layout(struct page_layout **layout) {
    struct error error;
    if (*layout && !page_layout_close(*layout, &error))
        cli_die(&error);
    *layout = NULL;
}

void picture_add(struct picture *picture, const struct scene *scene, const struct scene *answer,
                 const char *caption) {
    struct error error;
    if (!picture->layout) {
        cli_begin_item();
        picture->layout = page_layout_open(&picture->style, stdout);
    }
    struct page_layout *key = picture->key ? picture->key : picture->layout;
    if (!page_layout_add(picture->layout, scene, caption, &error))
        cli_die(&error);
    if (answer && !page_layout_add_answer(key, answer, caption, &error))
        cli_die(&error);
    picture->count++;
    if (cli_numbers_files() && picture->count % MAX(picture->style.per_page, 1) == 0)
        close_layout(&picture->layout);
}

void picture_begin_section(struct picture *picture, uint64_t max_per_page) {
    if (picture->layout)
        page_layout_break(picture->layout);
    picture->style.max_per_page = max_per_page;
}

void picture_end(struct picture *picture) {
    struct error error;
    close_layout(&picture->layout);
    if (!picture->key)
        return;
    close_layout(&picture->key);
    fclose(picture->key_stream);
    guard_release(picture->key_path);
    if (picture->key_size == 0) {
        cli_note("%s is not written, since there are no answers", picture->key_path);
        cli_raise_status(STATUS_NO);
    } else if (!write_file(picture->key_path, picture->key_pdf, picture->key_size, &error)) {
        cli_die(&error);
    }
    free(picture->key_pdf);
}
