#include "draw/page_layout.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/temporary.h"
#include "draw/page_grid.h"

const char *const paper_names[] = {"a4", "letter", "a3", "a5", "legal", NULL};
static const struct point paper_points[] = {
    {595.28f, 841.89f}, {612, 792}, {841.89f, 1190.55f}, {419.53f, 595.28f}, {612, 1008}};

/* Lengths in points. An image is laid out like a page of its own shape, and then scaled. */
enum { PAGE_MARGIN = 40, TITLE_HEIGHT = 44, NAME_LINE_HEIGHT = 36, PICTURE_SIDE = 400 };
enum { PIXELS_PER_POINT = 2, PIXELS_PER_UNIT_MIN = 8, ANSWERS_PER_PAGE = 24 };

/* A board to write on must be this much larger than one that is only read. */
static const double writing_room = 2;

/* A page of wide boards is turned if they then cover this much more. */
static const double turning_gain = 1.3, wide_ratio = 1.2;

struct page_layout {
    const struct page_layout_style *style;
    FILE *out;
    cairo_surface_t *surface; /* NULL until the first page */
    struct painter painter;
    struct page_grid boards, answers;
    FILE *key; /* a temporary file that holds a PDF's answers until the end */
    int pages;
};

static void use_colour(struct page_layout *layout, enum role role) {
    painter_set_colour(&layout->painter, palette_colour(&layout->style->palette, NULL, role, 0));
}

static float heading_height(const struct page_layout_style *style, bool is_key) {
    const int title = style->title || is_key ? TITLE_HEIGHT : 0;
    return (float)(title + (style->has_name_line && !is_key ? NAME_LINE_HEIGHT : 0));
}

/* A label, and a rule to write on that runs to `right`. */
static void draw_blank(struct page_layout *layout, struct point at, double right,
                       const char *label) {
    enum { LABEL_WIDTH = 40, SIZE = 11 };
    cairo_t *cairo = layout->painter.cairo;
    painter_draw_text(&layout->painter, at, SIZE, LABEL_WIDTH, SHAPE_FROM_LEFT, label);
    cairo_move_to(cairo, at.x + LABEL_WIDTH, at.y + SIZE / 2.0);
    cairo_line_to(cairo, right, at.y + SIZE / 2.0);
    cairo_set_line_width(cairo, 0.5);
    cairo_stroke(cairo);
}

/* Draws the title and the name line, from that top left corner. Returns the corner below them. */
static struct point draw_heading(struct page_layout *layout, struct point corner, float width,
                                 bool is_key) {
    const struct page_layout_style *style = layout->style;
    const struct point below = {corner.x, corner.y + heading_height(style, is_key)};
    char heading[512];
    if (style->title)
        snprintf(heading, sizeof heading, "%s%s", style->title, is_key ? ": answers" : "");
    else
        snprintf(heading, sizeof heading, "%s", is_key ? "Answers" : "");
    use_colour(layout, ROLE_INK);
    painter_draw_text(&layout->painter, (struct point){corner.x + width / 2, corner.y + 12}, 22,
                      width, SHAPE_BOLD, heading);
    if (style->has_name_line && !is_key) {
        const struct point name = {corner.x, below.y - NAME_LINE_HEIGHT + 10};
        const struct point date = {corner.x + width * 2 / 3, name.y};
        draw_blank(layout, name, date.x - 10, "Name:");
        draw_blank(layout, date, corner.x + width, "Date:");
    }
    return below;
}

static void draw_background(struct page_layout *layout) {
    use_colour(layout, ROLE_PAPER);
    cairo_paint(layout->painter.cairo);
}

static cairo_status_t write_bytes(void *out, const unsigned char *bytes, unsigned length) {
    fwrite(bytes, 1, length, out);
    return CAIRO_STATUS_SUCCESS;
}

struct page_plan {
    struct point size;
    struct grid_plan grid;
};

static struct page_plan plan_turned(const struct page_layout_style *style,
                                    const struct page_grid *grid, int count, bool is_landscape) {
    const struct point paper = paper_points[style->paper];
    const struct point size = is_landscape ? (struct point){paper.y, paper.x} : paper;
    const float heading = heading_height(style, grid->is_compact);
    const struct grid_plan wanted = {
        .count = count,
        .slots = style->per_page && !grid->is_compact ? (int)style->per_page : count,
        .space = {size.x - 2 * PAGE_MARGIN, size.y - 2 * PAGE_MARGIN - heading}};
    return (struct page_plan){.size = size, .grid = page_grid_plan(grid, wanted)};
}

static struct page_plan plan_page(const struct page_layout_style *style,
                                  const struct page_grid *grid, int count) {
    const struct page_plan plan = plan_turned(style, grid, count, style->landscape);
    const struct scene *first = &grid->items[0].scene;
    if (style->landscape || style->portrait || first->width < wide_ratio * first->height)
        return plan;
    const struct page_plan turned = plan_turned(style, grid, count, true);
    return turned.grid.area > turning_gain * plan.grid.area ? turned : plan;
}

/* Writes the grid's first items as a page, and removes them. */
static void write_page(struct page_layout *layout, struct page_grid *grid, int count) {
    if (count == 0)
        return;
    const struct page_plan plan = plan_page(layout->style, grid, count);
    const struct point size = plan.size;
    if (!layout->surface) {
        layout->surface =
            cairo_pdf_surface_create_for_stream(write_bytes, layout->out, size.x, size.y);
        layout->painter = painter_open(layout->surface, &layout->style->palette);
        /* Omit the date, so that the file is reproducible. */
        cairo_pdf_surface_set_metadata(layout->surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
    }
    cairo_pdf_surface_set_size(layout->surface, size.x, size.y);
    if (layout->style->palette.chosen[ROLE_PAPER])
        draw_background(layout);
    const struct point corner = draw_heading(layout, (struct point){PAGE_MARGIN, PAGE_MARGIN},
                                             plan.grid.space.x, grid->is_compact);
    page_grid_draw(grid, plan.grid, corner, &layout->painter);
    char number[16];
    snprintf(number, sizeof number, "%d", ++layout->pages);
    use_colour(layout, ROLE_FAINT);
    painter_draw_text(&layout->painter, (struct point){size.x / 2, size.y - PAGE_MARGIN * 0.6}, 9,
                      size.x, 0, number);
    cairo_show_page(layout->painter.cairo);
    page_grid_drop(grid, count);
}

/* Writes a page if the newest item has filled it, or would make its boards too small. */
static void write_page_if_full(struct page_layout *layout, struct page_grid *grid) {
    const struct page_layout_style *style = layout->style;
    const bool is_key = grid->is_compact, is_fixed = style->per_page && !is_key;
    const uint64_t most = is_key ? ANSWERS_PER_PAGE : style->max_per_page;
    const double needed = is_key ? 1 : writing_room;
    if (!is_fixed && plan_page(style, grid, grid->count).grid.legibility < needed)
        write_page(layout, grid, grid->count - 1);
    if ((uint64_t)grid->count >= (is_fixed ? style->per_page : most))
        write_page(layout, grid, grid->count);
}

static bool write_last_pages(struct page_layout *layout, struct error *error) {
    page_layout_break(layout);
    if (!layout->key)
        return true;
    if (fflush(layout->key) != 0 || ferror(layout->key) || fseek(layout->key, 0, SEEK_SET) != 0)
        return fail(error, "cannot store the answer key in a temporary file: %s", strerror(errno));
    while (page_grid_load(&layout->answers, layout->key))
        write_page_if_full(layout, &layout->answers);
    write_page(layout, &layout->answers, layout->answers.count);
    return true;
}

static bool open_picture(struct page_layout *layout, struct point size, double points_per_unit,
                         struct error *error) {
    const double longest = fmaxf(size.x, size.y);
    const double default_zoom = fmin(fmax(PIXELS_PER_POINT, PIXELS_PER_UNIT_MIN / points_per_unit),
                                     PAGE_PIXELS_MAX / 2.0 / longest);
    const double zoom =
        layout->style->pixels ? layout->style->pixels / (double)size.x : default_zoom;
    const int width = (int)lround(size.x * zoom), height = MAX((int)lround(size.y * zoom), 1);
    if (layout->style->format == PAGE_SVG) {
        layout->surface =
            cairo_svg_surface_create_for_stream(write_bytes, layout->out, width, height);
        cairo_svg_surface_set_document_unit(layout->surface, CAIRO_SVG_UNIT_PX);
    } else if (height <= PAGE_PIXELS_MAX) {
        layout->surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    } else {
        return fail(error, "the picture would be %d pixels high, and the limit is %d", height,
                    PAGE_PIXELS_MAX);
    }
    layout->painter = painter_open(layout->surface, &layout->style->palette);
    draw_background(layout);
    cairo_scale(layout->painter.cairo, zoom, zoom);
    return true;
}

/* Draws one part of an image, with its heading, and returns the corner below it. */
static struct point draw_part(struct page_layout *layout, struct page_grid *grid,
                              struct point corner, struct point space) {
    const struct grid_plan wanted = {
        .count = grid->count, .slots = layout->boards.count, .space = space};
    corner = draw_heading(layout, corner, space.x, grid == &layout->answers);
    page_grid_draw(grid, page_grid_plan(grid, wanted), corner, &layout->painter);
    return (struct point){corner.x, corner.y + space.y + GRID_GAP};
}

static bool write_picture(struct page_layout *layout, struct error *error) {
    const struct page_grid *grid = &layout->boards;
    struct point largest = {1e-3f, 1e-3f};
    int caption_height = 0;
    for (int i = 0; i < grid->count; i++) {
        largest.x = MAX(largest.x, grid->items[i].scene.width);
        largest.y = MAX(largest.y, grid->items[i].scene.height);
        if (grid->items[i].caption[0])
            caption_height = GRID_CAPTION_HEIGHT;
    }
    const double scale = PICTURE_SIDE / fmaxf(largest.x, largest.y);
    const int columns = (int)ceil(sqrt(grid->count)), rows = (grid->count + columns - 1) / columns;
    const struct point space = {
        fmax(columns * (largest.x * scale + GRID_GAP) - GRID_GAP, PICTURE_SIDE / 2.0),
        rows * (largest.y * scale + GRID_GAP + caption_height) - GRID_GAP};
    struct point size = {space.x + 2 * GRID_GAP,
                         space.y + 2 * GRID_GAP + heading_height(layout->style, false)};
    if (layout->answers.count)
        size.y += TITLE_HEIGHT + space.y + GRID_GAP;
    if (!open_picture(layout, size, scale, error))
        return false;
    const struct point below =
        draw_part(layout, &layout->boards, (struct point){GRID_GAP, GRID_GAP}, space);
    if (layout->answers.count)
        draw_part(layout, &layout->answers, below, space);
    if (layout->style->format == PAGE_PNG)
        cairo_surface_write_to_png_stream(layout->surface, write_bytes, layout->out);
    return true;
}

struct page_layout *page_layout_open(const struct page_layout_style *style, FILE *out) {
    struct page_layout *layout = allocate(1, sizeof *layout);
    layout->style = style;
    layout->out = out;
    layout->answers.is_compact = style->format == PAGE_PDF;
    return layout;
}

bool page_layout_add(struct page_layout *layout, const struct scene *scene, const char *caption,
                     struct error *error) {
    if (layout->boards.count == PAGE_SCENES_MAX)
        return fail(
            error,
            "one picture holds at most %d boards: write a PDF, or many files with -o NAME-%%d.%s",
            PAGE_SCENES_MAX, layout->style->format == PAGE_PNG ? "png" : "svg");
    page_grid_add(&layout->boards, scene, caption);
    if (layout->style->format == PAGE_PDF)
        write_page_if_full(layout, &layout->boards);
    return true;
}

bool page_layout_add_answer(struct page_layout *layout, const struct scene *answer,
                            const char *caption, struct error *error) {
    page_grid_add(&layout->answers, answer, caption);
    if (layout->style->format != PAGE_PDF)
        return true;
    if (!layout->key)
        layout->key = temporary_file(error);
    if (layout->key)
        page_grid_store(&layout->answers, layout->key);
    return layout->key != NULL;
}

void page_layout_break(struct page_layout *layout) {
    if (layout->style->format == PAGE_PDF)
        write_page(layout, &layout->boards, layout->boards.count);
}

static void free_layout(struct page_layout *layout) {
    if (layout->surface) {
        painter_close(&layout->painter);
        cairo_surface_finish(layout->surface);
        cairo_surface_destroy(layout->surface);
    }
    if (layout->key)
        fclose(layout->key);
    page_grid_free(&layout->boards);
    page_grid_free(&layout->answers);
    free(layout);
}

bool page_layout_close(struct page_layout *layout, struct error *error) {
    bool ok = true;
    if (layout->style->format == PAGE_PDF)
        ok = write_last_pages(layout, error);
    else if (layout->boards.count)
        ok = write_picture(layout, error);
    const cairo_status_t status =
        layout->surface ? cairo_status(layout->painter.cairo) : CAIRO_STATUS_SUCCESS;
    if (ok && status != CAIRO_STATUS_SUCCESS)
        ok = fail(error, "cannot draw: %s", cairo_status_to_string(status));
    free_layout(layout);
    return ok;
}
