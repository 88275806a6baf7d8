/* Zoomed boards: their size, the cursor and the mouse at every scale, and their colours. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "draw/blocks.h"
#include "draw/contrast.h"
#include "draw/font.h"
#include "draw/render_text.h"
#include "games/catalog.h"
#include "term/background.h"
#include "term/widgets/board_view.h"

#define BLACK (SCENE_COLOUR(0) | COLOUR_DEFAULT_BACKGROUND)
#define WHITE (SCENE_COLOUR(0xFFFFFF) | COLOUR_DEFAULT_BACKGROUND)

static const char *const board_games[] = {"dots", "reversi", "mancala", "craps", "war"};

static void draw_opening(const char *name, int columns, int rows, struct scene *scene) {
    const struct game *game = catalog_game(name);
    const struct rules rules = rules_default(game->settings);
    void *state = game_copy(game, NULL);
    struct rng deal = rng_stream(1, 0);
    game->init(state, &rules, &deal);
    game->draw(&(struct draw_request){.state = state,
                                      .initials = {"A", "B"},
                                      .columns = columns,
                                      .rows = rows,
                                      .blocks = true},
               scene);
    free(state);
}

static void assert_canvas(const struct canvas *canvas, const char *expected) {
    struct text text = {0};
    canvas_write(canvas, false, &text);
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
}

TEST(each_half_of_a_cell_keeps_its_colour) {
    struct canvas canvas = {0};
    canvas_begin(&canvas, 2, 1, false);
    blocks_fill(&canvas, (struct block_box){.left = -5, .top = -3, .width = 9, .height = 9}, 1);
    blocks_fill(&canvas, (struct block_box){.top = 1, .width = 2, .height = 1}, 2);
    blocks_fill(&canvas, (struct block_box){.left = 1, .top = -1, .width = 1, .height = 2}, 3);
    assert_canvas(&canvas, "▀▀\n");
    assert_int_equal(canvas.cells[0].pen.foreground, 1);
    assert_int_equal(canvas.cells[1].pen.foreground, 3);
    assert_int_equal(canvas.cells[0].pen.background, 2);
    assert_int_equal(canvas.cells[1].pen.background, 2);
    canvas_free(&canvas);
}

TEST(a_seam_under_a_curve_has_the_colour_below_it) {
    struct canvas canvas = {0};
    canvas_begin(&canvas, 4, 3, false);
    blocks_fill(&canvas, (struct block_box){.width = 4, .height = 6}, 1);
    blocks_fill(&canvas, (struct block_box){.width = 4, .height = 4, .radius = 2}, 2);
    blocks_hide_seams(&canvas);
    assert_canvas(&canvas, "▘  ▝\n▜  ▛\n\n");
    assert_int_equal(canvas_at(&canvas, 0, 0)->pen.background, 2);
    assert_int_equal(canvas_at(&canvas, 0, 1)->pen.background, 1);
    assert_int_equal(canvas_at(&canvas, 0, 1)->pen.foreground, 2);
    canvas_free(&canvas);
}

TEST(pebbles_are_larger_than_characters_from_120x40) {
    struct scene scene = {0};
    for (int rows = 37; rows <= 57; rows++) {
        int large = 0;
        draw_opening("mancala", 96 + (rows - 37) * 4, rows, &scene);
        for (size_t i = 0; i < scene.shape_count; i++)
            large += scene.shapes[i].kind == SHAPE_DISC &&
                     scene.shapes[i].radius * scene.columns_per_unit > 1.4f;
        assert_int_equal(large, 48);
    }
    scene_free(&scene);
}

TEST(block_letters_show_without_colour) {
    struct canvas canvas = {0};
    canvas_begin(&canvas, 7, 3, false);
    font_draw(&canvas, (struct point){3.5f, 2.5f}, 6, 0, "h7");
    assert_canvas(&canvas, "█ █ ▀▀█\n█▀█   █\n▀ ▀   ▀\n");
    assert_int_equal(font_measure("10", 7), 11);
    assert_int_equal(font_measure("10", 4), 0);
    assert_int_equal(font_measure("小", 20), 0);
    canvas_free(&canvas);
}

TEST(a_board_fits_its_room_and_fills_most_of_one_side) {
    struct scene scene = {0};
    for (size_t game = 0; game < COUNT_OF(board_games); game++)
        for (int rows = 21; rows <= 57; rows++) {
            const int columns = 56 + (rows - 21) * 10 / 3;
            draw_opening(board_games[game], columns, rows, &scene);
            const struct area extent = render_extent(&scene);
            assert_true(extent.columns <= columns && extent.rows <= rows);
            assert_true(3 * extent.columns >= 2 * columns || 3 * extent.rows >= 2 * rows);
        }
    scene_free(&scene);
}

/* Returns how many of the cells that the cursor lights select that spot when clicked. */
static int count_hits(struct board_view *board, const struct canvas *canvas,
                      const struct spot *spot) {
    const uint32_t cursor = palette_cursor(&board->palette, &board->scene);
    int lit = 0, hits = 0;
    for (int i = 0; i < canvas->columns * canvas->rows; i++) {
        const struct pen pen = canvas->cells[i].pen;
        if (pen.foreground != cursor && pen.background != cursor)
            continue;
        lit++;
        hits += board_view_hit_test(board, i % canvas->columns, i / canvas->columns) == spot;
    }
    assert_true(2 * hits >= lit);
    return hits;
}

TEST(the_cursor_shows_and_a_click_on_it_selects_it_at_every_scale) {
    struct terminal terminal = {.colour = true, .blocks = true, .background = BLACK};
    struct board_view board = {0};
    for (size_t game = 0; game < COUNT_OF(board_games); game++)
        for (int rows = 9; rows <= 57; rows += 4) {
            const struct area room = {.columns = 3 * rows, .rows = rows};
            draw_opening(board_games[game], room.columns, room.rows, &board.scene);
            assert_true(board.scene.spot_count > 0);
            for (size_t i = 0; i < board.scene.spot_count; i += 1 + i / 4) {
                canvas_begin(&terminal.canvas, room.columns, room.rows, false);
                terminal.button_count = 0;
                board_view_select(&board, &board.scene.spots[i]);
                board_view_draw(&board, &terminal, room, &(struct palette){0}, BOARD_VIEW_CURSOR);
                assert_true(count_hits(&board, &terminal.canvas, &board.scene.spots[i]) > 0);
            }
        }
    scene_free(&board.scene);
    canvas_free(&board.canvas);
    canvas_free(&terminal.canvas);
    free(terminal.buttons);
}

/* Some channel differs by at least a step of the terminal's colour cube. */
static void assert_apart(uint32_t first, uint32_t second) {
    int gap = 0;
    for (int channel = 0; channel < 3; channel++)
        gap = MAX(gap, abs(colour_channel(first, channel) - colour_channel(second, channel)));
    if (gap < 40 || colour_index(first) == colour_index(second))
        fail_msg("#%06x hides #%06x", first & 0xFFFFFF, second & 0xFFFFFF);
}

static void check_palette(const struct palette *chosen, const struct scene *scene,
                          uint32_t background) {
    const struct palette shown = palette_for_screen(chosen, scene, background);
    const uint32_t board = shown.chosen[ROLE_BOARD] ? shown.chosen[ROLE_BOARD] : background;
    const uint32_t first = palette_colour(&shown, scene, ROLE_PLAYER1, 0);
    const uint32_t second = palette_colour(&shown, scene, ROLE_PLAYER2, 0);
    assert_apart(first, second);
    assert_apart(first, board);
    assert_apart(second, board);
    assert_apart(palette_cursor(&shown, scene), board);
}

TEST(no_choice_of_colours_hides_the_pieces) {
    struct scene scene = {0};
    for (size_t game = 0; game < COUNT_OF(board_games); game++) {
        draw_opening(board_games[game], 56, 21, &scene);
        const struct palette standard = palette_for_screen(&(struct palette){0}, &scene, WHITE);
        if (scene.colours[ROLE_BOARD])
            assert_int_equal(standard.chosen[ROLE_BOARD], scene.colours[ROLE_BOARD]);
        /* Each loop ends with the colour 0, which is no choice. */
        for (const struct named_colour *piece = named_colours;; piece++) {
            for (const struct named_colour *board = named_colours;; board++) {
                const struct palette chosen = {
                    .chosen = {[ROLE_PLAYER1] = piece->colour, [ROLE_BOARD] = board->colour}};
                check_palette(&chosen, &scene, BLACK);
                check_palette(&chosen, &scene, WHITE);
                if (!board->name)
                    break;
            }
            if (!piece->name)
                break;
        }
    }
    scene_free(&scene);
}

TEST(the_background_comes_from_a_report_or_from_the_environment) {
    uint32_t background = background_guess(NULL);
    assert_int_equal(background, BLACK);
    assert_int_equal(background_guess("15;default;0"), BLACK);
    assert_int_equal(background_guess("0;15"), WHITE);
    background_parse("rgb:fdfd/f6/e\033", &background);
    assert_int_equal(background, SCENE_COLOUR(0xFDF6EE) | COLOUR_DEFAULT_BACKGROUND);
    background_parse("rgb:00/00", &background);
    assert_int_equal(background, SCENE_COLOUR(0xFDF6EE) | COLOUR_DEFAULT_BACKGROUND);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_half_of_a_cell_keeps_its_colour),
        cmocka_unit_test(a_seam_under_a_curve_has_the_colour_below_it),
        cmocka_unit_test(pebbles_are_larger_than_characters_from_120x40),
        cmocka_unit_test(block_letters_show_without_colour),
        cmocka_unit_test(a_board_fits_its_room_and_fills_most_of_one_side),
        cmocka_unit_test(the_cursor_shows_and_a_click_on_it_selects_it_at_every_scale),
        cmocka_unit_test(no_choice_of_colours_hides_the_pieces),
        cmocka_unit_test(the_background_comes_from_a_report_or_from_the_environment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
