#include "unit.h"

#include <string.h>

#include "draw/render_text.h"

static void assert_rendered(const struct scene *scene, bool ascii, const char *expected) {
    struct text text = {0};
    render_text(scene, &(struct render_style){.ascii = ascii}, &text);
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
}

TEST(lines_join_in_either_weight) {
    struct scene scene = {0};
    scene_begin(&scene, 2, 2, 2, 1);
    scene_line(&scene, 0, 1, 2, 1, 0.1f, ROLE_INK)->flags = SHAPE_BOLD;
    scene_line(&scene, 1, 2, 1, 0, 0.1f, ROLE_INK);
    scene_line(&scene, 2, 1, 2, 2, 0.1f, ROLE_INK);
    assert_rendered(&scene, false, "  ╷\n╺━┿━┑\n  ╵ ╵\n");
    assert_rendered(&scene, true, "  |\n==+=+\n  | |\n");
    scene_free(&scene);
}

TEST(a_box_covers_only_what_is_strictly_inside_it) {
    struct scene scene = {0};
    scene_begin(&scene, 5, 2, 1, 1);
    for (int y = 0; y < 3; y++)
        scene_label(&scene, 0, y, 1, ROLE_INK, "abcde")->flags = SHAPE_FROM_LEFT;
    scene_box(&scene, 0, 0, 3, 2, ROLE_PAPER);
    scene_disc(&scene, 4, 0, 1, ROLE_INK)->flags = SHAPE_PICTURE_ONLY;
    assert_rendered(&scene, true, "abcde\na  de\nabcde\n");
    scene_free(&scene);
}

TEST(a_scene_taller_than_a_band_has_no_seam) {
    enum { SIDE = 1500 };
    struct scene scene = {0};
    struct text text = {0};
    scene_begin(&scene, SIDE, SIDE, 1, 1);
    scene_line(&scene, 0, 0, SIDE, 0, 1, ROLE_INK);
    scene_line(&scene, 0, 0, 0, SIDE, 1, ROLE_INK);
    render_text(&scene, &(struct render_style){0}, &text);
    const char *line = strchr(text.bytes, '\n') + 1;
    for (int row = 1; row < SIDE; row++, line += strlen("│\n"))
        assert_memory_equal(line, "│\n", strlen("│\n"));
    assert_string_equal(line, "╵\n");
    text_free(&text);
    scene_free(&scene);
}

TEST(wide_characters_are_never_cut_in_half) {
    struct canvas canvas = {0};
    struct text text = {0};
    canvas_begin(&canvas, 5, 3, false);
    assert_int_equal(canvas_put(&canvas, 0, 0, 3, (struct pen){0}, "小明"), 2);
    canvas_put(&canvas, 0, 1, 9, (struct pen){0}, "小明小");
    canvas_put(&canvas, 1, 1, 9, (struct pen){0}, "x");
    assert_int_equal(canvas_put(&canvas, 0, 2, 9, (struct pen){0}, "e\u0301\033"), 5);
    canvas_write(&canvas, false, &text);
    assert_string_equal(text.bytes, "小\n x明\ne\u0301\\x1b\n");
    text_free(&text);
    canvas_free(&canvas);
}

TEST(a_terminals_own_colours_map_to_themselves) {
    static const uint32_t levels[] = {0, 0x5F, 0x87, 0xAF, 0xD7, 0xFF};
    for (int i = 0; i < 216; i++)
        assert_int_equal(
            colour_index(levels[i / 36] << 16 | levels[i / 6 % 6] << 8 | levels[i % 6]), 16 + i);
    for (uint32_t i = 0; i < 24; i++)
        assert_int_equal(colour_index((8 + 10 * i) * 0x010101), 232 + i);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_join_in_either_weight),
        cmocka_unit_test(a_box_covers_only_what_is_strictly_inside_it),
        cmocka_unit_test(a_scene_taller_than_a_band_has_no_seam),
        cmocka_unit_test(wide_characters_are_never_cut_in_half),
        cmocka_unit_test(a_terminals_own_colours_map_to_themselves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
