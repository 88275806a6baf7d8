#include "draw/font.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

#include "base/memory.h"
#include "base/unicode.h"
#include "draw/blocks.h"

struct letter {
    int32_t code;
    const char *rows; /* of equal width */
};

static const struct letter five_high[] = {
    {'A', ".#.|#.#|###|#.#|#.#"},
    {'B', "##.|#.#|##.|#.#|##."},
    {'C', ".##|#..|#..|#..|.##"},
    {'D', "##.|#.#|#.#|#.#|##."},
    {'E', "###|#..|##.|#..|###"},
    {'F', "###|#..|##.|#..|#.."},
    {'G', ".##|#..|#.#|#.#|.##"},
    {'H', "#.#|#.#|###|#.#|#.#"},
    {'I', "###|.#.|.#.|.#.|###"},
    {'J', "..#|..#|..#|#.#|.#."},
    {'K', "#.#|#.#|##.|#.#|#.#"},
    {'L', "#..|#..|#..|#..|###"},
    {'M', "#...#|##.##|#.#.#|#...#|#...#"},
    {'N', "#..#|##.#|#.##|#..#|#..#"},
    {'O', "###|#.#|#.#|#.#|###"},
    {'P', "##.|#.#|##.|#..|#.."},
    {'Q', ".##.|#..#|#..#|#.#.|.#.#"},
    {'R', "##.|#.#|##.|#.#|#.#"},
    {'S', "###|#..|###|..#|###"},
    {'T', "###|.#.|.#.|.#.|.#."},
    {'U', "#.#|#.#|#.#|#.#|###"},
    {'V', "#.#|#.#|#.#|#.#|.#."},
    {'W', "#...#|#...#|#.#.#|##.##|#...#"},
    {'X', "#.#|#.#|.#.|#.#|#.#"},
    {'Y', "#.#|#.#|.#.|.#.|.#."},
    {'Z', "###|..#|.#.|#..|###"},
    {'0', "###|#.#|#.#|#.#|###"},
    {'1', ".#.|##.|.#.|.#.|###"},
    {'2', "###|..#|###|#..|###"},
    {'3', "###|..#|.##|..#|###"},
    {'4', "#.#|#.#|###|..#|..#"},
    {'5', "###|#..|###|..#|###"},
    {'6', "###|#..|###|#.#|###"},
    {'7', "###|..#|..#|..#|..#"},
    {'8', "###|#.#|###|#.#|###"},
    {'9', "###|#.#|###|..#|###"},
    {U'♣', ".###.|#.#.#|#####|#.#.#|..#.."},
    {U'♦', "..#..|.###.|#####|.###.|..#.."},
    {U'♥', ".#.#.|#####|#####|.###.|..#.."},
    {U'♠', "..#..|.###.|#####|#####|..#.."},
    {' ', ".|.|.|.|."},
    {0},
};

static const struct letter seven_high[] = {
    {'0', ".###.|#...#|#...#|#...#|#...#|#...#|.###."},
    {'1', "..#..|.##..|..#..|..#..|..#..|..#..|.###."},
    {'2', ".###.|#...#|....#|...#.|..#..|.#...|#####"},
    {'3', ".###.|#...#|....#|..##.|....#|#...#|.###."},
    {'4', "...#.|..##.|.#.#.|#..#.|#####|...#.|...#."},
    {'5', "#####|#....|####.|....#|....#|#...#|.###."},
    {'6', ".###.|#....|#....|####.|#...#|#...#|.###."},
    {'7', "#####|....#|...#.|..#..|..#..|..#..|..#.."},
    {'8', ".###.|#...#|#...#|.###.|#...#|#...#|.###."},
    {'9', ".###.|#...#|#...#|.####|....#|....#|.###."},
    {U'♣', "..###..|..###..|##.#.##|#######|##.#.##|...#...|..###.."},
    {U'♦', "...#...|..###..|.#####.|#######|.#####.|..###..|...#..."},
    {U'♥', ".##.##.|#######|#######|#######|.#####.|..###..|...#..."},
    {U'♠', "...#...|..###..|.#####.|#######|#######|...#...|..###.."},
    {0},
};

struct font {
    const struct letter *letters;
    int height; /* before scaling */
    int scale;
};

static const char *rows_of(const struct font *font, int32_t code) {
    for (const struct letter *letter = font->letters; letter->code; letter++)
        if (letter->code == utf8proc_toupper(code))
            return letter->rows;
    return NULL;
}

/* Returns 0 if the font lacks a character. */
static int width_in(const struct font *font, const char *text) {
    int width = 0;
    while (*text) {
        const char *rows = rows_of(font, unicode_next(&text));
        if (!rows)
            return 0;
        width += (int)strcspn(rows, "|") + (*text != '\0');
    }
    return width * font->scale;
}

static struct font choose_font(const char *text, int height) {
    const struct font small = {.letters = five_high, .height = 5, .scale = height / 5};
    const struct font large = {.letters = seven_high, .height = 7, .scale = height / 7};
    const bool is_taller = large.height * large.scale > small.height * small.scale;
    return is_taller && width_in(&large, text) ? large : small;
}

int font_measure(const char *text, int height) {
    const struct font font = choose_font(text, height);
    return width_in(&font, text);
}

static void plot(struct canvas *canvas, int x, int y, uint32_t colour) {
    const struct canvas_cell *cell = y < 0 ? NULL : canvas_at(canvas, x, y / 2);
    if (!cell)
        return;
    if (colour && !canvas->ascii) {
        blocks_fill(canvas, (struct block_box){.left = x, .top = y, .width = 1, .height = 1},
                    colour);
        return;
    }
    const char *lower = strcmp(cell->glyph, "▀") == 0 ? "█" : "▄";
    const char *glyph = y % 2 ? lower : "▀";
    canvas_put(canvas, x, y / 2, 1, (struct pen){.foreground = colour},
               canvas->ascii ? "#" : glyph);
}

void font_draw(struct canvas *canvas, struct point centre, int height, uint32_t colour,
               const char *text) {
    const struct font font = choose_font(text, height);
    const int width = width_in(&font, text), scale = font.scale;
    const int top = (int)floorf(centre.y - font.height * scale / 2.0f + 0.51f);
    int left = (int)floorf(centre.x - width / 2.0f + 0.51f);
    while (width && *text) {
        const char *rows = rows_of(&font, unicode_next(&text));
        const int stride = (int)strcspn(rows, "|") + 1;
        for (int y = 0; y < font.height * scale; y++)
            for (int x = 0; x < (stride - 1) * scale; x++)
                if (rows[y / scale * stride + x / scale] == '#')
                    plot(canvas, left + x, top + y, colour);
        left += stride * scale;
    }
}
