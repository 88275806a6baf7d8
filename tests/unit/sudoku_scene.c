#include "unit.h"

#include "base/memory.h"
#include "draw/render_text.h"
#include "games/sudoku/logic/logic.h"
#include "games/sudoku/solve/solve.h"
#include "games/sudoku/sudoku.h"

static int count_labels(const struct scene *scene, enum role role) {
    int count = 0;
    for (size_t i = 0; i < scene->shape_count; i++)
        count += scene->shapes[i].kind == SHAPE_LABEL && scene->shapes[i].fill == role;
    return count;
}

/* On a terminal of any size, each cell's digit is at the middle of its spot, in line with the last
 * digits of its row's number and its column's. */
TEST(digits_are_centred_on_their_spots) {
    const int sides[] = {4, 6, 9, 12, 16, 25}, rooms[][2] = {{10, 5}, {56, 20}, {200, 60}};
    struct scene scene = {0};
    struct canvas canvas = {0};
    for (size_t i = 0; i < COUNT_OF(sides) * COUNT_OF(rooms); i++) {
        const int *room = rooms[i % COUNT_OF(rooms)];
        struct sudoku grid = {sides[i / COUNT_OF(rooms)]};
        const struct sudoku empty = grid;
        assert_int_equal(sudoku_solve(&empty, 1, &grid), 1);
        sudoku_scene(&(struct sudoku_view){&grid, .columns = room[0], room[1]}, &scene);
        canvas_begin(&canvas, 200, 60, true);
        render_scene(&canvas, 0, 0, &scene, &(struct palette){0});
        assert_int_equal(scene.spot_count, sudoku_cell_count(&grid));
        for (const struct spot *spot = scene.spots; spot < scene.spots + scene.spot_count; spot++) {
            const int column = render_column(&scene, (spot->a.x + spot->b.x) / 2);
            const int row = render_row(&scene, (spot->a.y + spot->b.y) / 2);
            assert_int_equal(canvas_at(&canvas, column, row)->glyph[0],
                             sudoku_symbol(&grid, grid.cells[spot->move]));
            assert_int_equal(canvas_at(&canvas, column, 0)->glyph[0] - '0',
                             (spot->move % grid.side + 1) % 10);
            assert_int_equal(canvas_at(&canvas, grid.side > 9, row)->glyph[0] - '0',
                             (spot->move / grid.side + 1) % 10);
        }
    }
    canvas_free(&canvas);
    scene_free(&scene);
}

TEST(a_classic_grid_fits_the_terminal) {
    const int rooms[][2] = {{23, 13}, {32, 13}, {38, 19}, {39, 20}, {56, 19}, {74, 19}, {74, 37}};
    struct sudoku_candidates marks;
    struct scene scene = {0};
    sudoku_candidates_init(&marks, &(struct sudoku){9});
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        sudoku_scene(&(struct sudoku_view){&marks.grid, .marks = marks.digits,
                                           .columns = rooms[i][0], rooms[i][1]},
                     &scene);
        assert_int_equal(render_extent(&scene).columns, rooms[i][0]);
        assert_int_equal(render_extent(&scene).rows, rooms[i][1]);
    }
    assert_int_equal(count_labels(&scene, ROLE_FAINT), 81 * 9 + 2 * 9); /* marks, and numbers */
    scene_free(&scene);
}

TEST(givens_entries_and_clashes_differ) {
    const struct sudoku givens = {9, .cells = {1, 2, 3}}, grid = {9, .cells = {1, 2, 3, 4, 1}};
    struct scene scene = {0};
    sudoku_scene(&(struct sudoku_view){&grid, &givens}, &scene);
    assert_int_equal(count_labels(&scene, ROLE_INK), 2);
    assert_int_equal(count_labels(&scene, ROLE_MARK), 1);
    assert_int_equal(count_labels(&scene, ROLE_ALERT), 2);
    scene_free(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(digits_are_centred_on_their_spots),
        cmocka_unit_test(a_classic_grid_fits_the_terminal),
        cmocka_unit_test(givens_entries_and_clashes_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
