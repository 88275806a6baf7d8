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

/* In points on a page. A picture is laid out as a page of its own shape, then scaled. */
enum { PAGE_MARGIN = 40, GAP = 20, TITLE_ROOM = 44, CAPTION_ROOM = 22, PICTURE_SIDE = 400 };
enum { PIXELS_PER_POINT = 2, PIXELS_PER_UNIT_MIN = 8 };

struct figure {
    struct scene scene;
    char caption[256];
};

/* The scenes that share a page, in a grid of equal places. */
struct group {
    struct figure figures[PAGE_SCENES_MAX];
    int count;
    struct point largest;
    int caption_room;
};

struct page_layout {
    const struct page_layout_style *style;
    FILE *out;
    cairo_surface_t *surface; /* NULL until the first page */
    struct painter painter;
    struct group questions, answers;
    FILE *key; /* a PDF's answers wait in this temporary file */
    int pages, per_page;
};

static struct figure *next_figure(struct group *group) {
    return &group->figures[group->count];
}

static void accept_figure(struct group *group) {
    const struct figure *figure = next_figure(group);
    if (group->count++ == 0)
        group->largest = (struct point){1e-3f, 1e-3f}, group->caption_room = 0;
    group->largest.x = MAX(group->largest.x, figure->scene.width);
    group->largest.y = MAX(group->largest.y, figure->scene.height);
    group->caption_room = figure->caption[0] ? CAPTION_ROOM : group->caption_room;
}

static void add_figure(struct group *group, const struct scene *scene, const char *caption) {
    struct figure *figure = next_figure(group);
    scene_copy(&figure->scene, scene);
    snprintf(figure->caption, sizeof figure->caption, "%s", caption ? caption : "");
    accept_figure(group);
}

static void spool_figure(const struct figure *figure, FILE *file) {
    const struct scene *scene = &figure->scene;
    fwrite(figure, sizeof *figure, 1, file);
    fwrite(scene->shapes, sizeof *scene->shapes, scene->shape_count, file);
    fwrite(scene->texts, 1, scene->text_length, file);
}

static bool unspool_figure(struct figure *figure, FILE *file) {
    struct scene *scene = &figure->scene;
    struct figure stored;
    if (fread(&stored, sizeof stored, 1, file) != 1)
        return false;
    scene_free(scene);
    *figure = stored;
    scene->shapes = allocate(scene->shape_capacity, sizeof *scene->shapes);
    scene->texts = allocate(scene->text_capacity, 1);
    scene->spots = NULL;
    return fread(scene->shapes, sizeof *scene->shapes, scene->shape_count, file) ==
               scene->shape_count &&
           fread(scene->texts, 1, scene->text_length, file) == scene->text_length;
}

static int rows_for(int places, int columns) {
    return (places + columns - 1) / columns;
}

/* How long a unit can be, with that many places and columns in that much room. */
static double scale_for(const struct group *group, int places, int columns, struct point room) {
    const int rows = rows_for(places, columns);
    return fminf(((room.x + GAP) / columns - GAP) / group->largest.x,
                 ((room.y + GAP) / rows - GAP - group->caption_room) / group->largest.y);
}

static void paint_group(struct page_layout *layout, const struct group *group, int places,
                        struct point corner, struct point room) {
    int columns = 1;
    for (int tried = 2; tried <= places; tried++)
        if (scale_for(group, places, tried, room) > scale_for(group, places, columns, room) * 1.001)
            columns = tried;
    const double most = fmax(scale_for(group, places, columns, room), 1e-6);
    const double across = (room.x + GAP) / columns,
                 down = (room.y + GAP) / rows_for(places, columns);
    for (int i = 0; i < group->count; i++) {
        const struct scene *scene = &group->figures[i].scene;
        const int column = i % columns, row = i / columns;
        const double scale =
            most * fminf(group->largest.x / scene->width, group->largest.y / scene->height);
        const double middle = corner.x + (column + 0.5) * across - GAP / 2.0,
                     top = corner.y + row * down;
        painter_set_colour(&layout->painter,
                           palette_colour(&layout->style->palette, NULL, ROLE_INK, 0));
        painter_draw_text(&layout->painter, (struct point){middle, top + 8}, 12, across - GAP, 0,
                          group->figures[i].caption);
        painter_draw_scene(
            &layout->painter,
            (struct point){middle - scene->width * scale / 2, top + group->caption_room}, scale,
            scene);
    }
}

/* Returns the room that it took. */
static int paint_title(struct page_layout *layout, double width, double top, bool of_key) {
    const char *title = layout->style->title;
    char heading[512];
    snprintf(heading, sizeof heading, "%s%s", title ? title : "",
             !of_key ? ""
             : title ? ": answers"
                     : "Answers");
    painter_set_colour(&layout->painter,
                       palette_colour(&layout->style->palette, NULL, ROLE_INK, 0));
    painter_draw_text(&layout->painter, (struct point){width / 2, top + 12}, 22, width - 2 * GAP,
                      SHAPE_BOLD, heading);
    return heading[0] ? TITLE_ROOM : 0;
}

static void paint_paper(struct page_layout *layout) {
    painter_set_colour(&layout->painter,
                       palette_colour(&layout->style->palette, NULL, ROLE_PAPER, 0));
    cairo_paint(layout->painter.cairo);
}

static cairo_status_t write_bytes(void *out, const unsigned char *bytes, unsigned length) {
    fwrite(bytes, 1, length, out);
    return CAIRO_STATUS_SUCCESS;
}

static void use_surface(struct page_layout *layout, cairo_surface_t *surface) {
    layout->surface = surface;
    layout->painter = painter_open(surface, &layout->style->palette);
}

static void write_page(struct page_layout *layout, struct group *group, bool of_key) {
    const struct point paper = paper_points[layout->style->paper];
    const struct point page = layout->style->landscape ? (struct point){paper.y, paper.x} : paper;
    if (!layout->surface) {
        use_surface(layout,
                    cairo_pdf_surface_create_for_stream(write_bytes, layout->out, page.x, page.y));
        /* With no date in it, a file is the same on every run. */
        cairo_pdf_surface_set_metadata(layout->surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
        layout->per_page = layout->style->per_page ? layout->per_page : group->count;
    }
    if (layout->style->palette.chosen[ROLE_PAPER])
        paint_paper(layout);
    const float top = PAGE_MARGIN + paint_title(layout, page.x, PAGE_MARGIN, of_key);
    paint_group(layout, group, layout->per_page, (struct point){PAGE_MARGIN, top},
                (struct point){page.x - 2 * PAGE_MARGIN, page.y - top - PAGE_MARGIN});
    char number[16];
    snprintf(number, sizeof number, "%d", ++layout->pages);
    painter_set_colour(&layout->painter,
                       palette_colour(&layout->style->palette, NULL, ROLE_FAINT, 0));
    painter_draw_text(&layout->painter, (struct point){page.x / 2, page.y - PAGE_MARGIN * 0.6}, 9,
                      page.x, 0, number);
    cairo_show_page(layout->painter.cairo);
    group->count = 0;
}

static bool write_last_pages(struct page_layout *layout, struct error *error) {
    struct group *answers = &layout->answers;
    if (layout->questions.count)
        write_page(layout, &layout->questions, false);
    if (!layout->key)
        return true;
    if (fflush(layout->key) != 0 || ferror(layout->key) || fseek(layout->key, 0, SEEK_SET) != 0)
        return fail(error, "cannot keep the answer key in a temporary file: %s", strerror(errno));
    while (unspool_figure(next_figure(answers), layout->key)) {
        accept_figure(answers);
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
    const double suited = fmin(fmax(PIXELS_PER_POINT, PIXELS_PER_UNIT_MIN / points_per_unit),
                               PAGE_PIXELS_MAX / 2.0 / longest);
    const double zoom = layout->style->pixels ? layout->style->pixels / (double)size.x : suited;
    const int width = (int)lround(size.x * zoom), height = MAX((int)lround(size.y * zoom), 1);
    if (layout->style->format == PAGE_SVG) {
        use_surface(layout,
                    cairo_svg_surface_create_for_stream(write_bytes, layout->out, width, height));
        cairo_svg_surface_set_document_unit(layout->surface, CAIRO_SVG_UNIT_PX);
    } else if (height <= PAGE_PIXELS_MAX) {
        use_surface(layout, cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height));
    } else {
        return fail(error, "the picture would be %d pixels high, and %d is the most", height,
                    PAGE_PIXELS_MAX);
    }
    paint_paper(layout);
    cairo_scale(layout->painter.cairo, zoom, zoom);
    return true;
}

static bool write_picture(struct page_layout *layout, struct error *error) {
    const struct group *group = &layout->questions;
    const double scale = PICTURE_SIDE / fmaxf(group->largest.x, group->largest.y);
    const int columns = (int)ceil(sqrt(group->count));
    const struct point room = {
        fmax(columns * (group->largest.x * scale + GAP) - GAP, PICTURE_SIDE / 2.0),
        rows_for(group->count, columns) * (group->largest.y * scale + GAP + group->caption_room) -
            GAP};
    const float width = room.x + 2 * GAP;
    const float key_top = 2 * GAP + room.y + (layout->style->title ? TITLE_ROOM : 0);
    const float height = key_top + (layout->answers.count ? TITLE_ROOM + room.y + GAP : 0);
    if (!open_picture(layout, (struct point){width, height}, scale, error))
        return false;
    paint_group(layout, group, group->count,
                (struct point){GAP, GAP + paint_title(layout, width, GAP, false)}, room);
    if (layout->answers.count)
        paint_group(layout, &layout->answers, group->count,
                    (struct point){GAP, key_top + paint_title(layout, width, key_top, true)}, room);
    if (layout->style->format == PAGE_PNG)
        cairo_surface_write_to_png_stream(layout->surface, write_bytes, layout->out);
    return true;
}

struct page_layout *page_layout_open(const struct page_layout_style *style, FILE *out) {
    struct page_layout *layout = allocate(1, sizeof *layout);
    layout->style = style;
    layout->out = out;
    layout->per_page = (int)(style->per_page ? style->per_page : MAX(style->most_per_page, 1));
    return layout;
}

bool page_layout_add(struct page_layout *layout, const struct scene *scene,
                     const struct scene *answer, const char *caption, struct error *error) {
    const bool has_pages = layout->style->format == PAGE_PDF;
    if (layout->questions.count == PAGE_SCENES_MAX)
        return fail(error,
                    "one picture holds at most %d: write a PDF, or many files with -o NAME-%%d.%s",
                    PAGE_SCENES_MAX, layout->style->format == PAGE_PNG ? "png" : "svg");
    if (answer && has_pages && !layout->key && !(layout->key = tmpfile()))
        return fail(error, "cannot keep the answer key in a temporary file: %s", strerror(errno));
    add_figure(&layout->questions, scene, caption);
    if (answer)
        add_figure(&layout->answers, answer, caption);
    if (answer && has_pages)
        spool_figure(&layout->answers.figures[--layout->answers.count], layout->key);
    if (has_pages && layout->questions.count == layout->per_page)
        write_page(layout, &layout->questions, false);
    return true;
}

static void free_sheet(struct page_layout *layout) {
    if (layout->surface) {
        painter_close(&layout->painter);
        cairo_surface_finish(layout->surface);
        cairo_surface_destroy(layout->surface);
    }
    if (layout->key)
        fclose(layout->key);
    for (int i = 0; i < PAGE_SCENES_MAX; i++) {
        scene_free(&layout->questions.figures[i].scene);
        scene_free(&layout->answers.figures[i].scene);
    }
    free(layout);
}

bool page_layout_close(struct page_layout *layout, struct error *error) {
    bool good = layout->style->format == PAGE_PDF
                    ? write_last_pages(layout, error)
                    : !layout->questions.count || write_picture(layout, error);
    const cairo_status_t status =
        layout->surface ? cairo_status(layout->painter.cairo) : CAIRO_STATUS_SUCCESS;
    if (good && status != CAIRO_STATUS_SUCCESS)
        good = fail(error, "cannot draw: %s", cairo_status_to_string(status));
    free_sheet(layout);
    return good;
}
