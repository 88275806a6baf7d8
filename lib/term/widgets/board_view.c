#include "term/widgets/board_view.h"

#include <math.h>

#include "base/memory.h"
#include "draw/render_text.h"

enum { SCROLL_UP, SCROLL_DOWN, SCROLL_LEFT, SCROLL_RIGHT };

static const float hair = 0.01f; /* places nearer than this are the same */

static struct point centre_of(const struct spot *spot) {
    return (struct point){(spot->a.x + spot->b.x) / 2, (spot->a.y + spot->b.y) / 2};
}

/* The characters inside a spot, from the scene's corner. */
static struct area area_of(const struct scene *scene, const struct spot *spot) {
    const struct point centre = centre_of(spot);
    const int across = (int)((centre.x - spot->a.x) * scene->columns_per_unit - hair);
    const int down = (int)((centre.y - spot->a.y) * scene->rows_per_unit - hair);
    const int top = render_row(scene, centre.y) - down;
    return (struct area){render_column(scene, centre.x) - across, top, 2 * across + 1,
                         MAX(MIN(2 * down + 1, render_row(scene, spot->b.y) - top), 1)};
}

const struct spot *board_cursor(const struct board *board) {
    const struct spot *nearest = NULL;
    float least = INFINITY;
    for (size_t i = 0; i < board->scene.spot_count; i++) {
        const struct point centre = centre_of(&board->scene.spots[i]);
        const float distance = hypotf(centre.x - board->cursor.x, centre.y - board->cursor.y);
        if (distance < least - hair)
            least = distance, nearest = &board->scene.spots[i];
    }
    return nearest;
}

const struct spot *board_find(const struct board *board, int move) {
    for (size_t i = 0; i < board->scene.spot_count; i++)
        if (board->scene.spots[i].move == move)
            return &board->scene.spots[i];
    return NULL;
}

const struct spot *board_hit(const struct board *board, int column, int row) {
    if (!area_holds(board->area, column, row))
        return NULL;
    for (int slack = 0; slack <= 1; slack++) /* a spot one column wide is hard to hit */
        for (size_t i = 0; i < board->scene.spot_count; i++) {
            const struct area area = area_of(&board->scene, &board->scene.spots[i]);
            if (area_holds(area_inset(area, area.columns == 1 ? -slack : 0, 0),
                           column - board->column, row - board->row))
                return &board->scene.spots[i];
        }
    return NULL;
}

void board_look_at(struct board *board, const struct spot *spot) {
    if (spot)
        board->sight = centre_of(spot), board->seeking = true;
}

void board_point_at(struct board *board, const struct spot *spot) {
    if (spot)
        board->cursor = centre_of(spot);
    board_look_at(board, spot);
}

/* Up and down go to the next row of spots, and left and right along the row while they can: so
 * every spot can be reached, however they are scattered. */
void board_step(struct board *board, int arrow) {
    const struct spot *from = board_cursor(board), *best = NULL;
    const bool level = arrow == PRESS_LEFT || arrow == PRESS_RIGHT;
    const float sign = arrow == PRESS_LEFT || arrow == PRESS_UP ? -1 : 1, x = board->cursor.x;
    float least = INFINITY;
    for (size_t i = 0; from && i < board->scene.spot_count; i++) {
        const struct point start = centre_of(from), centre = centre_of(&board->scene.spots[i]);
        const float rise = fabsf(centre.y - start.y);
        const float cost = 1000 * rise + fabsf(centre.x - (level ? start.x : x));
        if (sign * (level ? centre.x - start.x : centre.y - start.y) > hair && cost < least - hair)
            least = cost, best = &board->scene.spots[i];
    }
    board_point_at(board, best ? best : from);
    /* Going up and down keeps to one column, where that leaves the cursor on the same spot. */
    const struct point reached = board->cursor;
    board->cursor.x = x;
    if (level || board_cursor(board) != best)
        board->cursor = reached;
}

bool board_scroll(struct board *board, struct event event) {
    const int way = event.key == PRESS_PICK                                         ? event.item
                    : event.key == PRESS_WHEEL_UP || event.key == PRESS_PAGE_UP     ? SCROLL_UP
                    : event.key == PRESS_WHEEL_DOWN || event.key == PRESS_PAGE_DOWN ? SCROLL_DOWN
                    : event.key == PRESS_HOME                                       ? SCROLL_LEFT
                    : event.key == PRESS_END                                        ? SCROLL_RIGHT
                                                                                    : -1;
    board->top += ((way == SCROLL_DOWN) - (way == SCROLL_UP)) * (board->area.rows / 3);
    board->left += ((way == SCROLL_RIGHT) - (way == SCROLL_LEFT)) * (board->area.columns / 3);
    return way >= 0;
}

/* Settles how far one axis scrolls, and returns where the scene starts on it. */
static int place(int *scrolled, int extent, int room, bool seeking, int sought) {
    const int margin = room / 5;
    if (seeking)
        *scrolled = MAX(MIN(*scrolled, sought - margin), sought + margin + 1 - room);
    *scrolled = MAX(MIN(*scrolled, extent - room), 0);
    return extent <= room ? (room - extent) / 2 : -*scrolled;
}

/* A game that draws no board of its own is played on one that fills the view. */
static uint32_t ground_for(const struct scene *scene, const struct palette *palette) {
    for (size_t i = 0; i < scene->shape_count; i++)
        if (scene->shapes[i].fill == ROLE_BOARD && !(scene->shapes[i].flags & SHAPE_PICTURE_ONLY))
            return theme.plain.ground;
    if (scene->colours[ROLE_BOARD] || palette->chosen[ROLE_BOARD])
        return palette_colour(palette, scene, ROLE_BOARD, 0);
    return theme.plain.ground;
}

/* Returns whether there was anything to underline. */
static bool underline(struct canvas *view, int column, int row, int count) {
    bool any = false;
    for (int i = 0; i < count; i++) {
        struct canvas_cell *cell = canvas_at(view, column + i, row);
        if (cell && cell->glyph[0] != ' ')
            cell->pen.flags |= PEN_UNDERLINE, any = true;
    }
    return any;
}

static void mark_spots(struct board *board, int column, int row) {
    for (size_t i = 0; i < board->scene.spot_count; i++) {
        const struct area area = area_of(&board->scene, &board->scene.spots[i]);
        const int x = column + area.column + area.columns / 2, y = row + area.row + area.rows / 2;
        const struct canvas_cell *cell = canvas_at(&board->view, x, y);
        if (cell && !underline(&board->view, column + area.column, y, area.columns))
            canvas_put(&board->view, x, y, 1,
                       (struct pen){colour_legible(SCENE_COLOUR(0xA8A8A8), cell->pen.ground)},
                       board->view.ascii ? "." : "·");
    }
}

/* Enter must never play what has scrolled out of sight. */
static void keep_cursor_in_view(struct board *board) {
    const struct scene *scene = &board->scene;
    const struct spot *spot = board_cursor(board);
    const struct point at = spot ? centre_of(spot) : board->cursor;
    const struct area area = board->area;
    if (!area_holds(area, board->column + render_column(scene, at.x),
                    board->row + render_row(scene, at.y)))
        board->cursor = (struct point){
            (area.column + area.columns / 2.0f - board->column) / scene->columns_per_unit,
            (area.row + area.rows / 2.0f - board->row) / scene->rows_per_unit};
}

static void mark_cursor(struct board *board, int column, int row) {
    const struct spot *spot = board_cursor(board);
    const struct area area = spot ? area_of(&board->scene, spot) : (struct area){0};
    for (int i = 0; i < area.columns * area.rows; i++) {
        struct canvas_cell *cell = canvas_at(&board->view, column + area.column + i % area.columns,
                                             row + area.row + i / area.columns);
        if (cell) /* reversed, so that it shows without colour too */
            cell->pen = (struct pen){SCENE_COLOUR(0xFFD21F),
                                     colour_legible(cell->pen.ink, SCENE_COLOUR(0xFFD21F)),
                                     cell->pen.flags | PEN_REVERSE};
    }
}

/* Arrows on the edges beyond which there is more. They are buttons too. */
static void draw_arrows(struct board *board, struct terminal *terminal, struct area extent) {
    const struct area area = board->area;
    const int middle = area.column + area.columns / 2 - 1, waist = area.row + area.rows / 2;
    const struct {
        bool shown;
        struct area area;
        const char *unicode, *ascii;
    } arrows[] = {
        [SCROLL_UP] = {board->top > 0, {middle, area.row, 3, 1}, " ▴ ", " ^ "},
        [SCROLL_DOWN] = {board->top + area.rows < extent.rows,
                         {middle, area.row + area.rows - 1, 3, 1},
                         " ▾ ",
                         " v "},
        [SCROLL_LEFT] = {board->left > 0, {area.column, waist, 2, 1}, "◂ ", "< "},
        [SCROLL_RIGHT] = {board->left + area.columns < extent.columns,
                          {area.column + area.columns - 2, waist, 2, 1},
                          " ▸",
                          " >"},
    };
    for (size_t way = 0; way < COUNT_OF(arrows); way++) {
        if (!arrows[way].shown)
            continue;
        theme_print(terminal, arrows[way].area, theme.bar, "%s",
                    theme_symbol(terminal, arrows[way].unicode, arrows[way].ascii));
        terminal_button(terminal, arrows[way].area, PRESS_PICK, (int)way);
    }
}

/* Counts the scene's empty margins if there is room, so it stays put as shapes come and go. */
static struct area steady_extent(const struct scene *scene, struct area room) {
    struct area extent = render_extent(scene);
    extent.columns = MAX(extent.columns, MIN(render_column(scene, scene->width), room.columns));
    extent.rows = MAX(extent.rows, MIN(render_row(scene, scene->height), room.rows));
    return extent;
}

/* Starts the view afresh, with the part of the scene that falls in the area of the screen when the
 * scene's corner is at that column and row. */
static void render_part(struct board *board, const struct terminal *terminal, struct area area,
                        int column, int row, const struct palette *palette) {
    canvas_begin(&board->view, area.columns, area.rows, terminal->canvas.ascii);
    canvas_fill(&board->view, (struct area){0, 0, area.columns, area.rows},
                (struct pen){theme.plain.ink, ground_for(&board->scene, palette)});
    render_scene(&board->view, column - area.column, row - area.row, &board->scene, palette);
}

/* The margins lie above and to the left of board->area. Each scrolls only along itself. */
static void draw_margins(struct board *board, struct terminal *terminal, struct area whole,
                         const struct palette *palette) {
    const struct area area = board->area;
    const struct area top = {area.column, whole.row, area.columns, area.row - whole.row};
    const struct area left = {whole.column, area.row, area.column - whole.column, area.rows};
    canvas_fill(&terminal->canvas, whole,
                (struct pen){theme.plain.ink, ground_for(&board->scene, palette)});
    render_part(board, terminal, top, board->column, whole.row, palette);
    canvas_paste(&terminal->canvas, top.column, top.row, &board->view);
    render_part(board, terminal, left, whole.column, board->row, palette);
    canvas_paste(&terminal->canvas, left.column, left.row, &board->view);
}

/* Settles where the scene lies. Returns the size of the part that scrolls. */
static struct area lay_out(struct board *board, struct area whole) {
    const struct scene *scene = &board->scene;
    const struct area margins = render_margins(scene);
    struct area extent = steady_extent(scene, whole);
    const int left = extent.columns > whole.columns ? margins.columns : 0;
    const int top = extent.rows > whole.rows ? margins.rows : 0;
    const struct area area = {whole.column + left, whole.row + top, whole.columns - left,
                              whole.rows - top};
    const bool seeking =
        board->seeking || area.columns != board->area.columns || area.rows != board->area.rows;
    extent.columns -= left;
    extent.rows -= top;
    board->column = whole.column + place(&board->left, extent.columns, area.columns, seeking,
                                         render_column(scene, board->sight.x) - left);
    board->row = whole.row + place(&board->top, extent.rows, area.rows, seeking,
                                   render_row(scene, board->sight.y) - top);
    board->seeking = false;
    board->area = area;
    return extent;
}

void board_draw(struct board *board, struct terminal *terminal, struct area whole,
                const struct palette *palette, unsigned flags) {
    const struct area extent = lay_out(board, whole), area = board->area;
    const int column = board->column - area.column, row = board->row - area.row;
    draw_margins(board, terminal, whole, palette);
    render_part(board, terminal, area, board->column, board->row, palette);
    if (flags & BOARD_SPOTS)
        mark_spots(board, column, row);
    if (flags & BOARD_CURSOR) {
        keep_cursor_in_view(board);
        mark_cursor(board, column, row);
    }
    canvas_paste(&terminal->canvas, area.column, area.row, &board->view);
    draw_arrows(board, terminal, extent);
}

void board_free(struct board *board) {
    scene_free(&board->scene);
    canvas_free(&board->view);
}
