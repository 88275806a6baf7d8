/* Draws a grid as a scene, for a picture or a terminal. */
#include "base/memory.h"
#include "games/sudoku/logic/logic.h"
#include "games/sudoku/solve/solve.h"
#include "games/sudoku/sudoku.h"

static const float THIN = 0.002f, THICK = 0.008f; /* line widths, per cell of the side */

/* The spacing of cells along one axis. On a terminal, lengths are in characters. */
struct axis {
    int inside; /* a cell's length between its lines; 0 in a picture, where a cell is one unit */
    int box;    /* cells per box */
    float per_unit;
    int margin; /* before the first line, for the row or column numbers */
};

struct layout {
    struct axis across, down;
    bool thin_lines;
};

/* The coordinate of the grid line before a cell, whether or not that line is drawn. */
static float line_before(const struct layout *layout, const struct axis *axis, int index) {
    const int lines = layout->thin_lines ? index : index / axis->box;
    return (axis->margin + index * axis->inside + lines) / axis->per_unit;
}

static float cell_length(const struct axis *axis) {
    return (axis->inside + 1) / axis->per_unit;
}

static struct point corner_of(const struct layout *layout, int column, int row) {
    return (struct point){line_before(layout, &layout->across, column),
                          line_before(layout, &layout->down, row)};
}

static int number_width(int side) {
    return side > 9 ? 2 : 1;
}

static struct layout choose_layout(const struct sudoku_view *view) {
    const struct sudoku_geometry *geometry = sudoku_geometry(view->grid->side);
    const int width = geometry->box_width, height = geometry->box_height, side = geometry->side;
    if (!view->columns)
        return (struct layout){.across = {.box = width, .per_unit = 1},
                               .down = {.box = height, .per_unit = 1},
                               .thin_lines = true};

    /* Cell sizes, largest first. */
    enum use { ALWAYS, FOR_MARKS, TO_GROW };
    const struct {
        int columns, rows;
        bool thin_lines;
        enum use use;
    } cells[] = {{15, 7, true, TO_GROW},  {11, 5, true, TO_GROW},
                 {7, 3, true, TO_GROW},   {2 * width + 1, height, true, FOR_MARKS},
                 {7, 1, true, FOR_MARKS}, {5, 1, true, FOR_MARKS},
                 {3, 1, true, ALWAYS},    {3, 1, false, ALWAYS},
                 {2, 1, false, ALWAYS}};
    for (size_t i = 0;; i++) {
        const bool holds_marks = cells[i].columns > 2 * width && cells[i].rows >= height;
        if (cells[i].use == TO_GROW && !(view->grows && holds_marks))
            continue;
        if (cells[i].use == FOR_MARKS && !view->marks)
            continue;
        struct layout layout = {.thin_lines = cells[i].thin_lines};
        layout.across = (struct axis){
            .inside = cells[i].columns, .box = width, .per_unit = 4, .margin = number_width(side)};
        layout.down = (struct axis){.inside = cells[i].rows, .box = height, .per_unit = 2};
        const struct point end = corner_of(&layout, side, side);
        const int spare_columns = view->columns - (int)(end.x * layout.across.per_unit) - 1;
        const int spare_rows = view->rows - (int)(end.y * layout.down.per_unit) - 1;
        if ((spare_columns < 0 || spare_rows < 0) && i + 1 < COUNT_OF(cells))
            continue;
        /* With no space to spare, the numbers touch the left line or replace the top line. */
        layout.across.margin += spare_columns != 0;
        layout.down.margin += spare_rows != 0;
        return layout;
    }
}

/* Each digit has a fixed position in the cell. A cell too small for that lists its marks. */
static void draw_marks(const struct sudoku_view *view, const struct layout *layout, int cell,
                       struct point corner, struct scene *scene) {
    const struct axis *across = &layout->across, *down = &layout->down;
    const bool in_picture = !view->columns, in_positions = in_picture || down->inside > 1;
    const float step_x = in_picture ? 0.84f / across->box : (1 + in_positions) / across->per_unit;
    const float step_y = in_picture ? 0.84f / down->box : 1 / down->per_unit;
    struct point first = {corner.x + (in_picture ? 0.08f + step_x / 2 : step_x),
                          corner.y + (in_picture ? 0.08f + step_y / 2 : step_y)};
    if (down->inside > down->box) { /* centre them in a cell that has grown */
        first.x += (across->inside - 2 * across->box - 1) / 2.0f / across->per_unit;
        first.y += (down->inside - down->box) / 2.0f / down->per_unit;
    }
    const bool overflows = !in_positions && set_size(view->marks[cell]) > across->inside;
    int listed = 0;
    foreach (digit, view->marks[cell]) {
        const int column = in_positions ? (digit - 1) % across->box : listed++;
        const int row = in_positions ? (digit - 1) / across->box : 0;
        const bool struck = view->struck && set_has(view->struck[cell], digit);
        const bool last = overflows && listed == across->inside;
        scene_label(scene, first.x + column * step_x, first.y + row * step_y,
                    MIN(0.85f * step_x, 0.26f), struck ? ROLE_ALERT : ROLE_FAINT, "%c",
                    last ? '+' : sudoku_symbol(view->grid, digit))
            ->flags = struck ? SHAPE_BOLD : 0;
        if (last)
            break;
    }
}

static void draw_cell(const struct sudoku_view *view, const struct layout *layout, int cell,
                      struct scene *scene) {
    const struct sudoku *grid = view->grid;
    const struct point corner = corner_of(layout, cell % grid->side, cell / grid->side);
    const float width = cell_length(&layout->across), height = cell_length(&layout->down);
    const struct point centre = {corner.x + width / 2, corner.y + height / 2};
    const float inset_x = view->columns ? 0.5f / layout->across.per_unit : 0;
    const float inset_y = view->columns ? 0.5f / layout->down.per_unit : 0;
    scene_spot(scene, corner.x + inset_x, corner.y + inset_y, width - 2 * inset_x,
               height - 2 * inset_y, cell);
    if (view->highlights && view->highlights[cell])
        scene_box(scene, corner.x, corner.y, width, height, view->highlights[cell]);

    if (grid->cells[cell]) {
        const bool given = !view->givens || view->givens->cells[cell];
        enum role role = given ? ROLE_INK : ROLE_MARK;
        if (sudoku_cell_clashes(grid, cell))
            role = ROLE_ALERT;
        struct shape *digit = scene_label(scene, centre.x, centre.y, 0.64f * MAX(height, 1), role,
                                          "%c", sudoku_symbol(grid, grid->cells[cell]));
        digit->flags = (given && view->givens ? SHAPE_BOLD : 0) | (view->grows ? SHAPE_LARGE : 0);
    } else if (view->marks && view->marks[cell]) {
        draw_marks(view, layout, cell, corner, scene);
    } else if (!layout->thin_lines) {
        scene_label(scene, centre.x, centre.y, 0.64f, ROLE_FAINT, "·")->ascii = ".";
    }
}

static void draw_lines(const struct layout *layout, int side, bool thick, struct scene *scene) {
    const struct point start = corner_of(layout, 0, 0), end = corner_of(layout, side, side);
    const float thickness = (thick ? THICK : THIN) * MIN(side, 16);
    const enum role role = thick ? ROLE_INK : ROLE_FAINT;
    const uint8_t flags = thick && layout->thin_lines ? SHAPE_BOLD : 0;
    for (int i = 0; i <= side; i++) {
        const struct point at = corner_of(layout, i, i);
        if (thick == (i % layout->across.box == 0))
            scene_line(scene, at.x, start.y, at.x, end.y, thickness, role)->flags = flags;
        if (thick == (i % layout->down.box == 0))
            scene_line(scene, start.x, at.y, end.x, at.y, thickness, role)->flags = flags;
    }
}

/* Numbers the rows and columns, because hints name cells as r2c1. Above the narrowest cells only
 * the last digit of a number fits. */
static void draw_numbers(const struct layout *layout, int side, struct scene *scene) {
    for (int i = 0; i < side; i++) {
        const struct point corner = corner_of(layout, i, i);
        scene_label(scene, corner.x + cell_length(&layout->across) / 2, 0, 1, ROLE_FAINT, "%d",
                    layout->across.inside > 2 ? i + 1 : (i + 1) % 10);
        scene_label(scene, 0, corner.y + cell_length(&layout->down) / 2, 1, ROLE_FAINT, "%*d",
                    number_width(side), i + 1)
            ->flags = SHAPE_FROM_LEFT;
    }
}

void sudoku_scene(const struct sudoku_view *view, struct scene *scene) {
    const int side = view->grid->side;
    const struct layout layout = choose_layout(view);
    const struct point end = corner_of(&layout, side, side);
    scene_begin(scene, end.x, end.y, 4, 2);
    scene->legible_scale = 10;
    scene->colours[ROLE_MARK] = SCENE_COLOUR(0x2B78E4); /* a ballpoint pen */
    for (int cell = 0; cell < side * side; cell++)
        draw_cell(view, &layout, cell, scene);
    if (layout.thin_lines)
        draw_lines(&layout, side, false, scene);
    draw_lines(&layout, side, true, scene);
    if (view->columns)
        draw_numbers(&layout, side, scene);
}

void sudoku_draw_puzzle(const struct sudoku *puzzle, bool with_marks, struct scene *scene) {
    struct sudoku plain = *puzzle;
    struct sudoku_candidates candidates;
    struct error needs_marks;
    sudoku_candidates_init(&candidates, puzzle);
    with_marks = with_marks || !sudoku_drop_marks(&plain, &needs_marks);
    sudoku_scene(
        &(struct sudoku_view){.grid = puzzle, .marks = with_marks ? candidates.digits : NULL},
        scene);
}

void sudoku_draw(const struct draw_request *request, struct scene *scene) {
    const struct sudoku_state *state = request->state;
    const int cell_count = sudoku_cell_count(&state->grid);
    uint8_t highlights[SUDOKU_PLAY_CELLS_MAX];
    struct sudoku_view view = {.grid = &state->grid,
                               .givens = &state->givens,
                               .highlights = highlights,
                               .columns = request->columns,
                               .rows = request->rows,
                               .grows = request->blocks};
    struct sudoku_explanation why = {0};
    if (request->hinted)
        sudoku_hint_move(state, &why);
    text_free(&why.text);
    for (int cell = 0; cell < cell_count; cell++) {
        highlights[cell] = why.mentioned[cell] ? ROLE_GOOD : ROLE_NONE;
        if (state->marks[cell])
            view.marks = state->marks;
    }
    sudoku_scene(&view, scene);
    scene->colours[ROLE_GOOD] = SCENE_COLOUR(0xD6F8DA); /* a highlighter */
    for (int cell = 0; cell < cell_count; cell++) {     /* a clash must show without colour too */
        const struct spot spot = scene->spots[cell];
        const bool is_tall = view.grows && spot.b.y - spot.a.y > 1;
        const float column = 1 / scene->columns_per_unit;
        const float x = is_tall ? spot.b.x - column / 2 : (spot.a.x + spot.b.x) / 2 + column;
        if (sudoku_cell_clashes(&state->grid, cell))
            scene_label(scene, x, (spot.a.y + spot.b.y) / 2, 1, ROLE_ALERT, "!")->flags =
                SHAPE_TERMINAL_ONLY | SHAPE_BOLD;
    }
}

/* One box of a puzzle, with some digits given and some filled in. */
void sudoku_draw_logo(const struct draw_request *request, struct scene *scene) {
    static const char digits[] = "5 3 7 9 1";
    enum { SIDE = 3, CENTRE = 4 };
    scene_begin(scene, SIDE, SIDE, 4, 2);
    scene_zoom(scene, request, (struct zoom){.to = {SIDE, SIDE}, .min = 4, .max = 8, .step = 4});
    scene->colours[ROLE_BOARD] = SCENE_COLOUR(0x2B78E4);
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        const int x = cell % SIDE, y = cell / SIDE;
        struct shape *square = scene_box(scene, x, y, 1, 1, ROLE_BOARD);
        square->stroke = ROLE_FAINT;
        square->shade = cell % 2 ? 0.4f : 0.8f;
        scene_label(scene, x + 0.5f, y + 0.5f, 0.64f, cell == CENTRE ? ROLE_ALERT : ROLE_INK, "%c",
                    digits[cell])
            ->flags = SHAPE_BOLD | SHAPE_LARGE;
    }
}
