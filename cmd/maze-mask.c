#include <errno.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>
#include <pango/pangocairo.h>
#include <stdlib.h>
#include <string.h>

#undef MIN /* GLib has its own */
#undef MAX

#include "base/guard.h"
#include "cli/cli.h"
#include "cli/file_names.h"
#include "games/maze/generate/mask.h"

static const struct cli_tool tool = {
    .operands = "[PICTURE]",
    .summary = "Turn a PNG, a JPEG or a word into a mask, the outline of a maze.",
    .examples = "maze-mask --word MIA | maze-gen --mask - | maze-show -o mia.pdf\n"
                "maze-mask --word '★' -z 25 | maze-gen --mask - | maze-show"};

enum { PIXELS_MAX = 100000000, WORD_MAX = 100, SIDE_MAX = 2000 };
enum { WORKING_SIDE = 1200, LETTER_PIXELS = 160, DEFAULT_CELLS = 2500, CHANNELS = 4, LEVELS = 256 };

/* A bitmap is a grid with a cell for each pixel of ink. */
static struct grid make_bitmap(uint32_t columns, uint32_t rows) {
    struct grid bitmap =
        grid_make(GRID_SQUARE, (struct size){.columns = columns, .rows = rows, .levels = 1});
    bitmap.kinds = allocate(bitmap.cells, 1);
    return bitmap;
}

static bool draw_word(const char *word, const char *font_name, struct grid *bitmap,
                      struct error *error) {
    if (!g_utf8_validate(word, -1, NULL) || g_utf8_strlen(word, -1) > WORD_MAX)
        return fail(error, "--word takes UTF-8 text, up to the limit of %d characters", WORD_MAX);
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    PangoLayout *layout = pango_layout_new(context);
    PangoFontDescription *font = pango_font_description_from_string(font_name);
    pango_font_description_set_absolute_size(font, LETTER_PIXELS * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
    pango_layout_set_text(layout, word, -1);
    PangoRectangle ink;
    pango_layout_get_pixel_extents(layout, &ink, NULL);
    const bool known = pango_layout_get_unknown_glyphs_count(layout) == 0;

    *bitmap = make_bitmap(ink.width + 1, ink.height + 1);
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_A8, ink.width + 1, ink.height + 1);
    cairo_t *cairo = cairo_create(surface);
    cairo_move_to(cairo, -ink.x, -ink.y);
    pango_cairo_show_layout(cairo, layout);
    cairo_surface_flush(surface);
    const uint8_t *pixels = cairo_image_surface_get_data(surface);
    const size_t stride = cairo_image_surface_get_stride(surface), columns = bitmap->size.columns;
    for (uint32_t cell = 0; pixels && cell < bitmap->cells; cell++)
        bitmap->kinds[cell] = pixels[cell / columns * stride + cell % columns] >= LEVELS / 2
                                  ? CELL_PLAIN
                                  : CELL_OUTSIDE;
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    pango_font_description_free(font);
    g_object_unref(layout);
    g_object_unref(context);
    if (!pixels)
        return fail(error, "the word is too wide to draw");
    return known || fail(error, "no installed font has all the characters of '%s'", word);
}

struct decoding {
    bool too_large;
    int rows; /* decoded so far: the loader does not report a file that is cut short */
};

/* Called once the header is read. A size of 0 stops the decoding. */
static void check_size(GdkPixbufLoader *loader, int width, int height, struct decoding *decoding) {
    decoding->too_large = (double)width * height > PIXELS_MAX;
    if (decoding->too_large)
        gdk_pixbuf_loader_set_size(loader, 0, 0);
}

static void count_rows(GdkPixbufLoader *loader, int x, int y, int width, int height,
                       struct decoding *decoding) {
    (void)loader, (void)x, (void)width;
    decoding->rows = MAX(decoding->rows, y + height);
}

/* Returns a copy that is upright, has an alpha channel, and is no larger than the working size. */
static GdkPixbuf *normalise(GdkPixbuf *decoded) {
    GdkPixbuf *upright = gdk_pixbuf_apply_embedded_orientation(decoded);
    const int width = gdk_pixbuf_get_width(check_allocation(upright)),
              height = gdk_pixbuf_get_height(upright);
    const double scale = MIN(1.0, (double)WORKING_SIDE / MAX(width, height));
    GdkPixbuf *scaled = gdk_pixbuf_scale_simple(upright, (int)ceil(width * scale),
                                                (int)ceil(height * scale), GDK_INTERP_NEAREST);
    GdkPixbuf *picture = gdk_pixbuf_add_alpha(check_allocation(scaled), false, 0, 0, 0);
    g_object_unref(scaled);
    g_object_unref(upright);
    return check_allocation(picture);
}

/* Returns NULL on failure. */
static GdkPixbuf *decode_picture(FILE *file, struct error *error) {
    enum { JPEG_FIRST_BYTE = 0xFF };
    const char *type = ungetc(getc(file), file) == JPEG_FIRST_BYTE ? "jpeg" : "png";
    GdkPixbufLoader *loader = gdk_pixbuf_loader_new_with_type(type, NULL);
    if (!loader) {
        error_set(error, "GdkPixbuf has no loader for %s", type);
        return NULL;
    }
    GError *failure = NULL;
    struct decoding decoding = {0};
    uint8_t block[BUFSIZ];
    g_signal_connect(loader, "size-prepared", G_CALLBACK(check_size), &decoding);
    g_signal_connect(loader, "area-updated", G_CALLBACK(count_rows), &decoding);
    for (size_t length;
         !failure && !decoding.too_large && (length = fread(block, 1, sizeof block, file));)
        gdk_pixbuf_loader_write(loader, block, length, &failure);
    const int rows = decoding.rows; /* closing makes up the rest of a JPEG */
    gdk_pixbuf_loader_close(loader, failure ? NULL : &failure);
    GdkPixbuf *decoded = gdk_pixbuf_loader_get_pixbuf(loader), *picture = NULL;
    if (decoding.too_large)
        error_set(error, "the picture is larger than the limit of %d pixels", PIXELS_MAX);
    else if (failure)
        error_set(error, "cannot read this as a PNG or a JPEG: %s", failure->message);
    else if (!decoded || rows < gdk_pixbuf_get_height(decoded))
        error_set(error, "the picture is cut short");
    else
        picture = normalise(decoded);
    g_clear_error(&failure);
    g_object_unref(loader);
    return picture;
}

/* Multiplied by alpha, so that all transparent pixels are alike. */
static int channel_of(const uint8_t *pixel, int channel) {
    return channel == 3 ? pixel[3] : pixel[channel] * pixel[3] / (LEVELS - 1);
}

/* The background is the median colour of the border. */
static void find_background(const uint8_t *pixels, struct size size,
                            int background[static CHANNELS]) {
    uint32_t counts[CHANNELS][LEVELS] = {0}, total = 0;
    for (size_t i = 0; i < (size_t)size.columns * size.rows; i++) {
        if ((i + 1) % size.columns > 1 && (i / size.columns + 1) % size.rows > 1)
            continue;
        total++;
        for (int channel = 0; channel < CHANNELS; channel++)
            counts[channel][channel_of(pixels + i * CHANNELS, channel)]++;
    }
    for (int channel = 0; channel < CHANNELS; channel++) {
        background[channel] = 0;
        for (uint32_t below = counts[channel][0]; 2 * below <= total;)
            below += counts[channel][++background[channel]];
    }
}

/* Otsu's method (1979): the threshold with the most variance between the two classes. */
static int find_threshold(const uint32_t counts[static LEVELS]) {
    double count = 0, sum = 0, low_count = 0, low_sum = 0, best = 0;
    for (int level = 0; level < LEVELS; level++) {
        count += counts[level];
        sum += (double)level * counts[level];
    }
    int first = LEVELS, last = LEVELS; /* the best thresholds; the middle one is taken */
    for (int level = 0; level < LEVELS; level++) {
        low_count += counts[level];
        low_sum += (double)level * counts[level];
        if (low_count == 0 || low_count == count)
            continue;
        const double gap = (sum - low_sum) / (count - low_count) - low_sum / low_count;
        const double variance = low_count * (count - low_count) * gap * gap;
        first = variance > best ? level : first;
        last = variance >= best ? level : last;
        best = MAX(best, variance);
    }
    return (first + last) / 2;
}

/* Ink is whatever differs from the background, so a shape may have any colour. */
static struct grid find_ink(const GdkPixbuf *picture, bool inverted) {
    struct grid bitmap = make_bitmap(gdk_pixbuf_get_width(picture), gdk_pixbuf_get_height(picture));
    const uint8_t *pixels =
        gdk_pixbuf_read_pixels(picture); /* rows of four bytes have no padding */
    uint8_t *contrasts = allocate(bitmap.cells, 1);
    uint32_t counts[LEVELS] = {0};
    int background[CHANNELS];
    find_background(pixels, bitmap.size, background);
    for (size_t i = 0; i < bitmap.cells; i++) {
        for (int channel = 0; channel < CHANNELS; channel++)
            contrasts[i] = MAX(contrasts[i], abs(channel_of(pixels + i * CHANNELS, channel) -
                                                 background[channel]));
        counts[contrasts[i]]++;
    }
    const int threshold = find_threshold(counts);
    for (size_t i = 0; i < bitmap.cells; i++)
        bitmap.kinds[i] = (contrasts[i] > threshold) != inverted ? CELL_PLAIN : CELL_OUTSIDE;
    free(contrasts);
    return bitmap;
}

static bool read_picture(const char *path, bool inverted, struct grid *bitmap,
                         struct error *error) {
    const bool is_stdin = strcmp(path, "-") == 0;
    if (!guard_input(path, error))
        return false;
    FILE *file = is_stdin ? stdin : fopen(path, "rbe");
    if (!file)
        return fail(error, "%s: %s", path, strerror(errno));
    GdkPixbuf *picture = decode_picture(file, error);
    fclose(file);
    if (!picture)
        return fail(error, "%s: %s", is_stdin ? "stdin" : path, error->cause);
    *bitmap = find_ink(picture, inverted);
    g_object_unref(picture);
    mask_drop_specks(bitmap);
    return true;
}

/* The smallest rectangle of pixels that holds all the ink. It is empty if there is none. */
struct bounds {
    uint32_t left, top, right, bottom;
};

static struct bounds bounds_of_ink(const struct grid *bitmap) {
    struct bounds ink = {.left = UINT32_MAX, .top = UINT32_MAX};
    for (uint32_t cell = 0; cell < bitmap->cells; cell++) {
        const uint32_t x = cell % bitmap->size.columns, y = cell / bitmap->size.columns;
        if (grid_has(bitmap, cell))
            ink = (struct bounds){.left = MIN(ink.left, x),
                                  .top = MIN(ink.top, y),
                                  .right = MAX(ink.right, x + 1),
                                  .bottom = y + 1};
    }
    return ink;
}

/* Scales the ink to fit the box, keeping its proportions. A cell needs ink in a third of its
 * pixels, which keeps thin strokes and points; the inkiest cell is always kept. */
static struct grid scale_ink(const struct grid *bitmap, struct bounds ink, struct size box) {
    const double width = ink.right - ink.left, height = ink.bottom - ink.top;
    const double scale = box.columns ? MIN(box.columns / width, box.rows / height)
                                     : sqrt(DEFAULT_CELLS / (width * height));
    struct grid mask = make_bitmap(MAX(lround(width * scale), 1), MAX(lround(height * scale), 1));
    const double across = width / mask.size.columns, down = height / mask.size.rows;
    double most = -1;
    uint32_t inkiest = 0;
    for (uint32_t cell = 0; cell < mask.cells; cell++) {
        const uint32_t column = cell % mask.size.columns, row = cell / mask.size.columns;
        const uint32_t left = (uint32_t)(column * across), top = (uint32_t)(row * down);
        const uint32_t right = MAX((uint32_t)((column + 1) * across), left + 1),
                       bottom = MAX((uint32_t)((row + 1) * down), top + 1);
        double inked = 0;
        for (uint32_t y = top; y < bottom; y++)
            for (uint32_t x = left; x < right; x++)
                inked += grid_has(bitmap, (ink.top + y) * bitmap->size.columns + ink.left + x);
        inked /= (right - left) * (bottom - top);
        mask.kinds[cell] = 3 * inked >= 1 ? CELL_PLAIN : CELL_OUTSIDE;
        inkiest = inked > most ? cell : inkiest;
        most = MAX(most, inked);
    }
    mask.kinds[inkiest] = CELL_PLAIN;
    return mask;
}

static void write_pbm(const struct grid *mask) {
    printf("P1\n%u %u\n", mask->size.columns, mask->size.rows);
    for (uint32_t cell = 0; cell < mask->cells; cell++) {
        putchar(grid_has(mask, cell) ? '1' : '0');
        if ((cell + 1) % mask->size.columns == 0)
            putchar('\n');
    }
}

int main(int argc, char **argv) {
    const char *word = NULL, *font = NULL, *output_path = NULL;
    struct size box = {0};
    bool inverted = false;
    const struct cli_option options[] = {
        {0, "word", "TEXT", "draw this text in place of a picture", cli_string(&word),
         .since = RELEASE_1_1},
        {0, "font", "NAME", "the font for --word (default DejaVu Sans Bold)", cli_string(&font),
         .since = RELEASE_1_1},
        {'z', "size", "SIZE", "fit the mask into COLUMNSxROWS cells, keeping its proportions",
         cli_size(&box), .since = RELEASE_1_1},
        {0, "invert", NULL, "take the picture's background for the shape", cli_flag(&inverted),
         .since = RELEASE_1_1},
        cli_output_option(&output_path),
        {0},
    };
    const struct cli_operands files = cli_parse(argc, argv, &tool, options);
    if (files.count > (word ? 0 : 1))
        cli_usage_error("give one picture, or --word");
    if (word ? inverted : font != NULL)
        cli_usage_error("--font is for --word, and --invert is for a picture");
    if (MAX(box.columns, box.rows) > SIDE_MAX || box.levels > 1)
        cli_usage_error("a mask is flat, and the limit is %d cells along a side", SIDE_MAX);
    if (file_name_extension(output_path,
                            (const char *const[]){"png", "jpg", "jpeg", "svg", "pdf", NULL}) >= 0)
        cli_usage_error("a mask is a PBM: name it as in -o mask.pbm");

    struct grid bitmap = {0};
    struct error error;
    if (word ? !draw_word(word, font ? font : "DejaVu Sans Bold", &bitmap, &error)
             : !read_picture(files.count ? files.words[0] : "-", inverted, &bitmap, &error))
        cli_die(&error);
    const struct bounds ink = bounds_of_ink(&bitmap);
    if (ink.right == 0) {
        error_set(&error, word ? "the word has nothing to draw"
                               : "the picture is all one colour, so it shows no shape");
        cli_die(&error);
    }
    struct grid mask = scale_ink(&bitmap, ink, box);
    mask_join_pieces(&mask);
    cli_redirect_report(output_path);
    write_pbm(&mask);
    free(bitmap.kinds);
    free(mask.kinds);
    return cli_finish();
}
