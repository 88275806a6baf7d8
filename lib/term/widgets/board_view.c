#include "term/widgets/board_view.h"

#include <math.h>

#include "base/memory.h"
#include "draw/contrast.h"
#include "draw/render_blocks.h"
#include "draw/render_text.h"

static const float epsilon = 0.01f; /* coordinates closer than this are equal */

static struct point centre_of(const struct spot *spot) {
    return (struct point){(spot->a.x + spot->b.x) / 2, (spot->a.y + spot->b.y) / 2};
}

/* The character cells inside a spot, relative to the scene's top left corner. */
static struct area area_of(const struct scene *scene, const struct spot *spot) {
    const struct point centre = centre_of(spot);
    const int across = (int)((centre.x - spot->a.x) * scene->columns_per_unit - epsilon);
    const int down = (int)((centre.y - spot->a.y) * scene->rows_per_unit - epsilon);
    const int top = render_row(scene, centre.y) - down;
    return (struct area){render_column(scene, centre.x) - across, top, 2 * across + 1,
                         MAX(MIN(2 * down + 1, render_row(scene, spot->b.y) - top), 1)};
}

const struct spot *board_view_cursor(const struct board_view *board) {
    const struct spot *nearest = NULL;
    float least = INFINITY;
    for (size_t i = 0; i < board->scene.spot_count; i++) {
        const struct point centre = centre_of(&board->scene.spots[i]);
        const float distance = hypotf(centre.x - board->cursor.x, centre.y - board->cursor.y);
        if (distance < least - epsilon) {
            least = distance;
            nearest = &board->scene.spots[i];
        }
    }
    return nearest;
}

const struct spot *board_view_find(const struct board_view *board, int move) {
    for (size_t i = 0; i < board->scene.spot_count; i++)
        if (board->scene.spots[i].move == move)
            return &board->scene.spots[i];
    return NULL;
}

/* In a zoomed scene spots may share a cell, and the one that covers most of it wins. */
static const struct spot *spot_covering(const struct scene *scene, int column, int row) {
    const struct spot *best = NULL;
    float most = 0.5f; /* of the cell's two pixels */
    for (size_t i = 0; i < scene->spot_count; i++) {
        const struct point a = render_blocks_pixel(scene, scene->spots[i].a);
        const struct point b = render_blocks_pixel(scene, scene->spots[i].b);
        const float width = fminf(b.x, column + 1) - fmaxf(a.x, column);
        const float height = fminf(b.y, 2 * row + 2) - fmaxf(a.y, 2 * row);
        if (width > 0 && width * height > most) {
            most = width * height;
            best = &scene->spots[i];
        }
    }
    return best;
}

const struct spot *board_view_hit_test(const struct board_view *board, int column, int row) {
    if (!area_contains(board->area, column, row))
        return NULL;
    if (scene_is_zoomed(&board->scene))
        return spot_covering(&board->scene, column - board->column, row - board->row);
    for (int slack = 0; slack <= 1; slack++) /* a spot one column wide is hard to hit */
        for (size_t i = 0; i < board->scene.spot_count; i++) {
            const struct area area = area_of(&board->scene, &board->scene.spots[i]);
            if (area_contains(area_inset(area, area.columns == 1 ? -slack : 0, 0),
                              column - board->column, row - board->row))
                return &board->scene.spots[i];
        }
    return NULL;
}

void board_view_reveal(struct board_view *board, const struct spot *spot) {
    if (!spot)
        return;
    board->scroll_target = centre_of(spot);
    board->scroll_pending = true;
}

void board_view_select(struct board_view *board, const struct spot *spot) {
    if (spot)
        board->cursor = centre_of(spot);
    board->has_goal = false;
    board_view_reveal(board, spot);
}

/* Up and down go to the next row that has a spot; left and right stay in the row while they can.
 * This makes every spot reachable, however the spots are scattered. As in a text editor, a run of
 * vertical steps aims at the column where it began. */
void board_view_step(struct board_view *board, int arrow) {
    const struct spot *from = board_view_cursor(board), *best = from;
    if (!from)
        return;
    const struct point start = centre_of(from);
    const bool horizontal = arrow == PRESS_LEFT || arrow == PRESS_RIGHT;
    const bool has_stayed = hypotf(start.x - board->cursor.x, start.y - board->cursor.y) < epsilon;
    const float sign = arrow == PRESS_LEFT || arrow == PRESS_UP ? -1 : 1;
    const float goal_x = !horizontal && board->has_goal && has_stayed ? board->goal_x : start.x;
    float least = INFINITY;
    for (size_t i = 0; i < board->scene.spot_count; i++) {
        const struct point to = centre_of(&board->scene.spots[i]);
        const float advance = sign * (horizontal ? to.x - start.x : to.y - start.y);
        const float cost = 1000 * fabsf(to.y - start.y) + fabsf(to.x - goal_x);
        if (advance > epsilon && cost < least - epsilon) {
            least = cost;
            best = &board->scene.spots[i];
        }
    }
    board_view_select(board, best);
    board->goal_x = goal_x;
    board->has_goal = !horizontal;
}

bool board_view_scroll(struct board_view *board, struct terminal_event event) {
    const int key = event.key == PRESS_SELECT ? event.item : event.key; /* see draw_arrow */
    const int down = (key == PRESS_PAGE_DOWN || key == PRESS_WHEEL_DOWN) -
                     (key == PRESS_PAGE_UP || key == PRESS_WHEEL_UP);
    const int right = (key == PRESS_END) - (key == PRESS_HOME);
    board->top += down * (board->area.rows / 3);
    board->left += right * (board->area.columns / 3);
    return down || right;
}

/* Clamps the scroll offset of one axis, and returns the position of the scene on that axis. */
static int scroll_axis(int *scrolled, int extent, int room, bool scroll_pending, int target) {
    const int margin = room / 5;
    if (scroll_pending)
        *scrolled = MAX(MIN(*scrolled, target - margin), target + margin + 1 - room);
    *scrolled = MAX(MIN(*scrolled, extent - room), 0);
    return extent <= room ? (room - extent) / 2 : -*scrolled;
}

static struct pen background_pen(const struct board_view *board, const struct terminal *terminal) {
    return (struct pen){.foreground = theme.plain.foreground,
                        .background =
                            palette_backdrop(&board->palette, &board->scene, terminal->background)};
}

/* Returns whether there was anything to underline. */
static bool underline(struct canvas *canvas, int column, int row, int count) {
    bool any = false;
    for (int i = 0; i < count; i++) {
        struct canvas_cell *cell = canvas_at(canvas, column + i, row);
        if (cell && cell->glyph[0] != ' ') {
            cell->pen.flags |= PEN_UNDERLINE;
            any = true;
        }
    }
    return any;
}

static void mark_spots(struct board_view *board, int column, int row) {
    for (size_t i = 0; i < board->scene.spot_count; i++) {
        const struct area area = area_of(&board->scene, &board->scene.spots[i]);
        const int x = column + area.column + area.columns / 2, y = row + area.row + area.rows / 2;
        const struct canvas_cell *cell = canvas_at(&board->canvas, x, y);
        if (cell && !underline(&board->canvas, column + area.column, y, area.columns))
            canvas_put(&board->canvas, x, y, 1,
                       (struct pen){.foreground = colour_legible(SCENE_COLOUR(0xA8A8A8),
                                                                 cell->pen.background)},
                       board->canvas.ascii ? "." : "·");
    }
}

/* Enter must never play a move that has scrolled out of view. */
static void keep_cursor_in_view(struct board_view *board) {
    const struct scene *scene = &board->scene;
    const struct spot *spot = board_view_cursor(board);
    const struct point at = spot ? centre_of(spot) : board->cursor;
    const struct area area = board->area;
    const int column = board->column + render_column(scene, at.x);
    const int row = board->row + render_row(scene, at.y);
    if (!area_contains(area, column, row))
        board->cursor = (struct point){
            at.x + (area.column + area.columns / 2.0f - column) / scene->columns_per_unit,
            at.y + (area.row + area.rows / 2.0f - row) / scene->rows_per_unit};
}

/* Replaces the spot's background, which a block character may have as its foreground. */
static void mark_cursor(struct board_view *board, struct area area, bool has_colour) {
    const uint32_t colour = palette_cursor(&board->palette, &board->scene);
    const struct canvas_cell *first =
        canvas_at(&board->canvas, MAX(area.column, 0), MAX(area.row, 0));
    const uint32_t background = first ? first->pen.background : 0;
    for (int i = 0; i < area.columns * area.rows; i++) {
        struct canvas_cell *cell =
            canvas_at(&board->canvas, area.column + i % area.columns, area.row + i / area.columns);
        if (!cell)
            continue;
        struct pen *pen = &cell->pen;
        pen->foreground =
            pen->foreground == background ? colour : colour_readable(pen->foreground, colour);
        pen->background =
            pen->background == background ? colour : colour_readable(pen->background, colour);
        pen->flags |= has_colour ? 0 : PEN_REVERSE;
    }
}

/* Marks an edge beyond which the scene continues. A click scrolls as `key` does. */
static void draw_arrow(struct terminal *terminal, struct area area, int key, const char *unicode,
                       const char *ascii) {
    theme_print(terminal, area, theme.bar, "%s", theme_symbol(terminal, unicode, ascii));
    terminal_add_button(terminal, area, PRESS_SELECT, key);
}

void board_view_draw_arrows(const struct board_view *board, struct terminal *terminal) {
    const struct area area = board->area, extent = board->extent;
    const int x = area.column + area.columns / 2 - 1, y = area.row + area.rows / 2;
    const int right = area.column + area.columns - 2, bottom = area.row + area.rows - 1;
    if (board->top > 0)
        draw_arrow(terminal, (struct area){x, area.row, 3, 1}, PRESS_PAGE_UP, " ▴ ", " ^ ");
    if (board->top + area.rows < extent.rows)
        draw_arrow(terminal, (struct area){x, bottom, 3, 1}, PRESS_PAGE_DOWN, " ▾ ", " v ");
    if (board->left > 0)
        draw_arrow(terminal, (struct area){area.column, y, 2, 1}, PRESS_HOME, "◂ ", "< ");
    if (board->left + area.columns < extent.columns)
        draw_arrow(terminal, (struct area){right, y, 2, 1}, PRESS_END, " ▸", " >");
}

/* Includes the scene's empty margins if they fit, so that it does not shift as shapes change. */
static struct area stable_extent(const struct scene *scene, struct area room) {
    struct area extent = render_extent(scene);
    if (scene_is_zoomed(scene))
        return extent;
    extent.columns = MAX(extent.columns, MIN(render_column(scene, scene->width), room.columns));
    extent.rows = MAX(extent.rows, MIN(render_row(scene, scene->height), room.rows));
    return extent;
}

/* Renders into board->canvas the part of the scene that falls in a screen area, when the scene's
 * corner is at that column and row. */
static void render_part(struct board_view *board, const struct terminal *terminal, struct area area,
                        int column, int row) {
    canvas_begin(&board->canvas, area.columns, area.rows, terminal->canvas.ascii);
    canvas_fill(&board->canvas, (struct area){0, 0, area.columns, area.rows},
                background_pen(board, terminal));
    render_scene(&board->canvas, column - area.column, row - area.row, &board->scene,
                 &board->palette);
}

/* Draws the coordinates above and left of board->area. Each scrolls only along its length. */
static void draw_margins(struct board_view *board, struct terminal *terminal, struct area whole) {
    const struct area area = board->area;
    const struct area top = {area.column, whole.row, area.columns, area.row - whole.row};
    const struct area left = {whole.column, area.row, area.column - whole.column, area.rows};
    canvas_fill(&terminal->canvas, whole, background_pen(board, terminal));
    render_part(board, terminal, top, board->column, whole.row);
    canvas_paste(&terminal->canvas, top.column, top.row, &board->canvas);
    render_part(board, terminal, left, whole.column, board->row);
    canvas_paste(&terminal->canvas, left.column, left.row, &board->canvas);
}

/* Positions the scene. */
static void lay_out(struct board_view *board, struct area whole) {
    const struct scene *scene = &board->scene;
    const struct area margins = render_margins(scene);
    struct area extent = stable_extent(scene, whole);
    const int left = extent.columns > whole.columns ? margins.columns : 0;
    const int top = extent.rows > whole.rows ? margins.rows : 0;
    const struct area area = {whole.column + left, whole.row + top, whole.columns - left,
                              whole.rows - top};
    const bool scroll_pending = board->scroll_pending || area.columns != board->area.columns ||
                                area.rows != board->area.rows;
    extent.columns -= left;
    extent.rows -= top;
    board->column =
        whole.column + scroll_axis(&board->left, extent.columns, area.columns, scroll_pending,
                                   render_column(scene, board->scroll_target.x) - left);
    board->row = whole.row + scroll_axis(&board->top, extent.rows, area.rows, scroll_pending,
                                         render_row(scene, board->scroll_target.y) - top);
    board->scroll_pending = false;
    board->area = area;
    board->extent = extent;
}

void board_view_draw(struct board_view *board, struct terminal *terminal, struct area whole,
                     const struct palette *palette, unsigned flags) {
    lay_out(board, whole);
    const struct area area = board->area;
    const int column = board->column - area.column, row = board->row - area.row;
    struct scene *scene = &board->scene;
    if (flags & BOARD_VIEW_CURSOR)
        keep_cursor_in_view(board);
    const struct spot *spot = flags & BOARD_VIEW_CURSOR ? board_view_cursor(board) : NULL;
    scene->lit_spot = spot ? (uint16_t)(spot - scene->spots + 1) : 0;
    board->palette = palette_for_screen(palette, scene, terminal->background);
    draw_margins(board, terminal, whole);
    render_part(board, terminal, area, board->column, board->row);
    /* A zoomed scene shows its own legal moves, and lights the one under the cursor. */
    if (flags & BOARD_VIEW_SPOTS && !scene_is_zoomed(scene) && !scene->plain_spots)
        mark_spots(board, column, row);
    if (spot && !scene_is_zoomed(scene)) {
        struct area cursor = area_of(scene, spot);
        cursor.column += column;
        cursor.row += row;
        mark_cursor(board, cursor, terminal->colour);
    }
    canvas_paste(&terminal->canvas, area.column, area.row, &board->canvas);
    board_view_draw_arrows(board, terminal);
}
