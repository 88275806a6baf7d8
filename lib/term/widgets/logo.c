#include "term/widgets/logo.h"

#include "base/memory.h"
#include "draw/contrast.h"
#include "draw/font.h"
#include "draw/render_text.h"

enum { LARGE_COLUMNS = 110, LARGE_ROWS = 36, NAME_HEIGHT = 2 * FONT_HEIGHT_MIN, GAP = 3 };

int logo_rows(const struct terminal *terminal) {
    const struct canvas *canvas = &terminal->canvas;
    const bool is_large = canvas->columns >= LARGE_COLUMNS && canvas->rows >= LARGE_ROWS;
    return is_large && terminal->blocks ? 2 * LOGO_ROWS : LOGO_ROWS;
}

/* The height in pixels at which the name fits in that many columns, or 0. */
static int name_height(const struct terminal *terminal, const char *name, int columns) {
    if (font_measure(name, NAME_HEIGHT) <= columns)
        return NAME_HEIGHT;
    const bool fits = font_measure(name, FONT_HEIGHT_MIN) <= columns;
    return fits && !terminal->canvas.ascii ? FONT_HEIGHT_MIN : 0;
}

void logo_draw(struct terminal *terminal, struct area area, const struct game *game) {
    const struct draw_request request = {.initials = {"", ""},
                                         .columns = area.columns,
                                         .rows = area.rows,
                                         .blocks = terminal->blocks};
    struct scene scene = {0};
    if (game->draw_logo)
        game->draw_logo(&request, &scene);
    const struct area picture = render_extent(&scene);
    const int gap = picture.columns ? GAP : 0;
    const int height = name_height(terminal, game->title, area.columns - picture.columns - gap);
    const int width = font_measure(game->title, height);
    const int left = area.column + (area.columns - picture.columns - (width ? gap + width : 0)) / 2;
    const struct palette palette =
        palette_for_screen(&(struct palette){0}, &scene, terminal->background);
    render_scene(&terminal->canvas, left, area.row + (area.rows - picture.rows + 1) / 2, &scene,
                 &palette);
    const int name_row = area.row + (area.rows - NAME_HEIGHT / 2 + 1) / 2;
    const int half_rows = 2 * name_row + NAME_HEIGHT / 2;
    const struct point centre = {.x = left + picture.columns + gap + width / 2.0f, .y = half_rows};
    font_draw(&terminal->canvas, centre, height, terminal->colour ? theme.strong.foreground : 0,
              game->title);
    scene_free(&scene);
}
