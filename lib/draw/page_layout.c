#include "draw/page_layout.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "draw/render_cairo.h"

const char *const paper_names[] = {"a4", "letter", "a3", "a5", "legal", NULL};
static const struct point paper_points[] = {
    {595.28f, 841.89f}, {612, 792}, {841.89f, 1190.55f}, {419.53f, 595.28f}, {612, 1008}};

/* Lengths in points. An image is laid out like a page of its own shape, and then scaled. */
enum { PAGE_MARGIN = 40, GAP = 20, TITLE_HEIGHT = 44, CAPTION_HEIGHT = 22, PICTURE_SIDE = 400 };
enum { PIXELS_PER_POINT = 2, PIXELS_PER_UNIT_MIN = 8 };

struct page_item {
    struct scene scene;
    char caption[256];
};

/* The scenes that share a page, in a grid of equal slots. */
struct page_grid {
    struct page_item items[PAGE_SCENES_MAX];
    int count;
    struct point largest; /* the greatest width and the greatest height */
    int caption_height;
};

struct page_layout {
    const struct page_layout_style *style;
    FILE *out;
    cairo_surface_t *surface; /* NULL until the first page */
    struct painter painter;
    struct page_grid boards, answers;
    FILE *key; /* a temporary file that holds a PDF's answers until the end */
    int pages, per_page;
};

/* Counts the item after the last, which the caller has filled in. */
static void commit_item(struct page_grid *grid) {
    const struct page_item *item = &grid->items[grid->count];
    if (grid->count++ == 0) {
        grid->largest = (struct point){1e-3f, 1e-3f};
        grid->caption_height = 0;
    }
    grid->largest.x = MAX(grid->largest.x, item->scene.width);
    grid->largest.y = MAX(grid->largest.y, item->scene.height);
    if (item->caption[0])
        grid->caption_height = CAPTION_HEIGHT;
}

static void add_item(struct page_grid *grid, const struct scene *scene, const char *caption) {
    struct page_item *item = &grid->items[grid->count];
    scene_copy(&item->scene, scene);
    snprintf(item->caption, sizeof item->caption, "%s", caption ? caption : "");
    commit_item(grid);
}

static void write_item(const struct page_item *item, FILE *file) {
    const struct scene *scene = &item->scene;
    fwrite(item, sizeof *item, 1, file);
    fwrite(scene->shapes, sizeof *scene->shapes, scene->shape_count, file);
    fwrite(scene->texts, 1, scene->text_length, file);
}

static bool read_item(struct page_item *item, FILE *file) {
    struct scene *scene = &item->scene;
    struct page_item stored;
    if (fread(&stored, sizeof stored, 1, file) != 1)
        return false;
    scene_free(scene);
    *item = stored;
    scene->shapes = allocate(scene->shape_capacity, sizeof *scene->shapes);
    scene->texts = allocate(scene->text_capacity, 1);
    scene->spots = NULL;
    return fread(scene->shapes, sizeof *scene->shapes, scene->shape_count, file) ==
               scene->shape_count &&
           fread(scene->texts, 1, scene->text_length, file) == scene->text_length;
}

static int rows_for(int slots, int columns) {
    return (slots + columns - 1) / columns;
}

/* The largest scale, in points per scene unit, at which that many slots and columns fit the space.
 */
static double scale_for(const struct page_grid *grid, int slots, int columns, struct point space) {
    const int rows = rows_for(slots, columns);
    return fminf(((space.x + GAP) / columns - GAP) / grid->largest.x,
                 ((space.y + GAP) / rows - GAP - grid->caption_height) / grid->largest.y);
}

static void use_colour(struct page_layout *layout, enum role role) {
    painter_set_colour(&layout->painter, palette_colour(&layout->style->palette, NULL, role, 0));
}

static void draw_grid(struct page_layout *layout, const struct page_grid *grid, int slots,
                      struct point corner, struct point space) {
    int columns = 1;
    for (int tried = 2; tried <= slots; tried++)
        if (scale_for(grid, slots, tried, space) > scale_for(grid, slots, columns, space) * 1.001)
            columns = tried;
    const double base_scale = fmax(scale_for(grid, slots, columns, space), 1e-6);
    const double slot_width = (space.x + GAP) / columns,
                 slot_height = (space.y + GAP) / rows_for(slots, columns);
    for (int i = 0; i < grid->count; i++) {
        const struct scene *scene = &grid->items[i].scene;
        const int column = i % columns, row = i / columns;
        const double scale =
            base_scale * fminf(grid->largest.x / scene->width, grid->largest.y / scene->height);
        const double middle = corner.x + (column + 0.5) * slot_width - GAP / 2.0,
                     top = corner.y + row * slot_height;
        use_colour(layout, ROLE_INK);
        painter_draw_text(&layout->painter, (struct point){middle, top + 8}, 12, slot_width - GAP,
                          0, grid->items[i].caption);
        painter_draw_scene(
            &layout->painter,
            (struct point){middle - scene->width * scale / 2, top + grid->caption_height}, scale,
            scene);
    }
}

/* Returns the height that the title takes. */
static int draw_title(struct page_layout *layout, double width, double top, bool is_key) {
    const char *title = layout->style->title;
    char heading[512];
    if (title)
        snprintf(heading, sizeof heading, "%s%s", title, is_key ? ": answers" : "");
    else
        snprintf(heading, sizeof heading, "%s", is_key ? "Answers" : "");
    use_colour(layout, ROLE_INK);
    painter_draw_text(&layout->painter, (struct point){width / 2, top + 12}, 22, width - 2 * GAP,
                      SHAPE_BOLD, heading);
    return heading[0] ? TITLE_HEIGHT : 0;
}

static void draw_background(struct page_layout *layout) {
    use_colour(layout, ROLE_PAPER);
    cairo_paint(layout->painter.cairo);
}

static cairo_status_t write_bytes(void *out, const unsigned char *bytes, unsigned length) {
    fwrite(bytes, 1, length, out);
    return CAIRO_STATUS_SUCCESS;
}

static void write_page(struct page_layout *layout, struct page_grid *grid, bool is_key) {
    const struct point paper = paper_points[layout->style->paper];
    const struct point page = layout->style->landscape ? (struct point){paper.y, paper.x} : paper;
    if (!layout->surface) {
        layout->surface =
            cairo_pdf_surface_create_for_stream(write_bytes, layout->out, page.x, page.y);
        layout->painter = painter_open(layout->surface, &layout->style->palette);
        /* Omit the date, so that the file is reproducible. */
        cairo_pdf_surface_set_metadata(layout->surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
        if (!layout->style->per_page)
            layout->per_page = grid->count;
    }
    if (layout->style->palette.chosen[ROLE_PAPER])
        draw_background(layout);
    const float top = PAGE_MARGIN + draw_title(layout, page.x, PAGE_MARGIN, is_key);
    draw_grid(layout, grid, layout->per_page, (struct point){PAGE_MARGIN, top},
              (struct point){page.x - 2 * PAGE_MARGIN, page.y - top - PAGE_MARGIN});
    char number[16];
    snprintf(number, sizeof number, "%d", ++layout->pages);
    use_colour(layout, ROLE_FAINT);
    painter_draw_text(&layout->painter, (struct point){page.x / 2, page.y - PAGE_MARGIN * 0.6}, 9,
                      page.x, 0, number);
    cairo_show_page(layout->painter.cairo);
    grid->count = 0;
}

static bool write_last_pages(struct page_layout *layout, struct error *error) {
    struct page_grid *answers = &layout->answers;
    if (layout->boards.count)
        write_page(layout, &layout->boards, false);
    if (!layout->key)
        return true;
    if (fflush(layout->key) != 0 || ferror(layout->key) || fseek(layout->key, 0, SEEK_SET) != 0)
        return fail(error, "cannot store the answer key in a temporary file: %s", strerror(errno));
    while (read_item(&answers->items[answers->count], layout->key)) {
        commit_item(answers);
        if (answers->count == layout->per_page)
            write_page(layout, answers, true);
    }
    if (answers->count)
        write_page(layout, answers, true);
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

static bool write_picture(struct page_layout *layout, struct error *error) {
    const struct page_grid *grid = &layout->boards;
    const double scale = PICTURE_SIDE / fmaxf(grid->largest.x, grid->largest.y);
    const int columns = (int)ceil(sqrt(grid->count));
    const struct point space = {
        fmax(columns * (grid->largest.x * scale + GAP) - GAP, PICTURE_SIDE / 2.0),
        rows_for(grid->count, columns) * (grid->largest.y * scale + GAP + grid->caption_height) -
            GAP};
    const float width = space.x + 2 * GAP;
    const float key_top = 2 * GAP + space.y + (layout->style->title ? TITLE_HEIGHT : 0);
    const float height = key_top + (layout->answers.count ? TITLE_HEIGHT + space.y + GAP : 0);
    if (!open_picture(layout, (struct point){width, height}, scale, error))
        return false;
    draw_grid(layout, grid, grid->count,
              (struct point){GAP, GAP + draw_title(layout, width, GAP, false)}, space);
    if (layout->answers.count)
        draw_grid(layout, &layout->answers, grid->count,
                  (struct point){GAP, key_top + draw_title(layout, width, key_top, true)}, space);
    if (layout->style->format == PAGE_PNG)
        cairo_surface_write_to_png_stream(layout->surface, write_bytes, layout->out);
    return true;
}

struct page_layout *page_layout_open(const struct page_layout_style *style, FILE *out) {
    struct page_layout *layout = allocate(1, sizeof *layout);
    layout->style = style;
    layout->out = out;
    layout->per_page = (int)(style->per_page ? style->per_page : MAX(style->max_per_page, 1));
    return layout;
}

bool page_layout_add(struct page_layout *layout, const struct scene *scene,
                     const struct scene *answer, const char *caption, struct error *error) {
    const bool is_pdf = layout->style->format == PAGE_PDF;
    if (layout->boards.count == PAGE_SCENES_MAX)
        return fail(
            error,
            "one picture holds at most %d boards: write a PDF, or many files with -o NAME-%%d.%s",
            PAGE_SCENES_MAX, layout->style->format == PAGE_PNG ? "png" : "svg");
    if (answer && is_pdf && !layout->key)
        layout->key = tmpfile();
    if (answer && is_pdf && !layout->key)
        return fail(error, "cannot store the answer key in a temporary file: %s", strerror(errno));
    add_item(&layout->boards, scene, caption);
    if (answer)
        add_item(&layout->answers, answer, caption);
    if (answer && is_pdf)
        write_item(&layout->answers.items[--layout->answers.count], layout->key);
    if (is_pdf && layout->boards.count == layout->per_page)
        write_page(layout, &layout->boards, false);
    return true;
}

static void free_layout(struct page_layout *layout) {
    if (layout->surface) {
        painter_close(&layout->painter);
        cairo_surface_finish(layout->surface);
        cairo_surface_destroy(layout->surface);
    }
    if (layout->key)
        fclose(layout->key);
    for (int i = 0; i < PAGE_SCENES_MAX; i++) {
        scene_free(&layout->boards.items[i].scene);
        scene_free(&layout->answers.items[i].scene);
    }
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
