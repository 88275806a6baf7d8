#include "term/widgets/theme.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

#include "base/memory.h"

#define PAPER SCENE_COLOUR(0xFFFFFF)
#define OCEAN SCENE_COLOUR(0x005F87)
#define ORANGE SCENE_COLOUR(0xD75F00)

const struct theme theme = {
    .plain = {SCENE_COLOUR(0x1C1C24), PAPER},
    .strong = {OCEAN, PAPER, PEN_BOLD},
    .faint = {SCENE_COLOUR(0x6C6C6C), PAPER},
    .accent = {ORANGE, PAPER, PEN_BOLD},
    .alert = {SCENE_COLOUR(0xD0202A), PAPER, PEN_BOLD},
    .bar = {OCEAN, PAPER, PEN_REVERSE},
    .chosen = {ORANGE, PAPER, PEN_REVERSE | PEN_BOLD},
};

/* A to Z, each as five rows of equal width. */
static const char *const letters[] = {
    ".#.|#.#|###|#.#|#.#",           "##.|#.#|##.|#.#|##.",           ".##|#..|#..|#..|.##",
    "##.|#.#|#.#|#.#|##.",           "###|#..|##.|#..|###",           "###|#..|##.|#..|#..",
    ".##|#..|#.#|#.#|.##",           "#.#|#.#|###|#.#|#.#",           "###|.#.|.#.|.#.|###",
    "..#|..#|..#|#.#|.#.",           "#.#|#.#|##.|#.#|#.#",           "#..|#..|#..|#..|###",
    "#...#|##.##|#.#.#|#...#|#...#", "#..#|##.#|#.##|#..#|#..#",      "###|#.#|#.#|#.#|###",
    "##.|#.#|##.|#..|#..",           "###|#.#|#.#|###|..#",           "##.|#.#|##.|#.#|#.#",
    "###|#..|###|..#|###",           "###|.#.|.#.|.#.|.#.",           "#.#|#.#|#.#|#.#|###",
    "#.#|#.#|#.#|#.#|.#.",           "#...#|#...#|#.#.#|##.##|#...#", "#.#|#.#|.#.|#.#|#.#",
    "#.#|#.#|.#.|.#.|.#.",           "###|..#|.#.|#..|###",
};

const char *theme_symbol(const struct terminal *terminal, const char *unicode, const char *ascii) {
    return terminal->canvas.ascii ? ascii : unicode;
}

int theme_print(struct terminal *terminal, struct area area, struct pen pen, const char *format,
                ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    return canvas_put(&terminal->canvas, area.column, area.row, area.columns, pen, line);
}

void theme_centre(struct terminal *terminal, struct area area, struct pen pen, const char *text) {
    const int spare = MAX(area.columns - canvas_measure(&terminal->canvas, text), 0);
    canvas_put(&terminal->canvas, area.column + spare / 2, area.row, area.columns, pen, text);
}

void theme_shortcuts(struct terminal *terminal, const struct shortcut *shortcuts) {
    struct area bar = {0, terminal->canvas.rows - 1, terminal->canvas.columns, 1};
    struct pen key_pen = theme.bar;
    key_pen.flags |= PEN_BOLD;
    key_pen.ground = SCENE_COLOUR(0xFFD21F);
    canvas_fill(&terminal->canvas, bar, theme.bar);
    for (const struct shortcut *shortcut = shortcuts; shortcut->name; shortcut++) {
        struct area button = bar;
        bar.column += theme_print(terminal, bar, key_pen, " %s", shortcut->name);
        bar.column += theme_print(terminal, bar, theme.bar, " %s ", shortcut->action);
        button.columns = bar.column - button.column;
        terminal_button(terminal, button, shortcut->key, -1);
    }
}

struct area theme_frame(struct terminal *terminal, const char *title, const char *subject,
                        const struct shortcut *shortcuts) {
    terminal_clear(terminal);
    const struct area whole = {0, 0, terminal->canvas.columns, terminal->canvas.rows};
    struct area top = area_row(whole, 0);
    canvas_fill(&terminal->canvas, whole, theme.plain);
    canvas_fill(&terminal->canvas, top, theme.bar);
    top.column += theme_print(terminal, top, theme.chosen, " %s %s ",
                              theme_symbol(terminal, "▚▞", "[]"), title);
    top.column += theme_print(terminal, top, theme.bar, " %s", subject);
    if (top.column < whole.columns - 9)
        canvas_put(&terminal->canvas, whole.columns - 8, 0, 8, theme.bar, "Gamebox");
    theme_shortcuts(terminal, shortcuts);
    return area_inset(whole, 0, 1);
}

static const char *letter_of(char character) {
    const int capital = toupper((unsigned char)character);
    return capital >= 'A' && capital <= 'Z' ? letters[capital - 'A'] : ".|.|.|.|.";
}

void theme_logo(struct terminal *terminal, int row, const char *title) {
    enum { LOGO_COLOURS = 7 };
    int width = -2;
    for (const char *next = title; *next; next++)
        width += 2 * strcspn(letter_of(*next), "|") + 2;
    if (width > terminal->canvas.columns) {
        theme_centre(terminal, (struct area){0, row + 2, terminal->canvas.columns}, theme.accent,
                     title);
        return;
    }
    for (int i = 0, left = (terminal->canvas.columns - width) / 2; title[i]; i++) {
        const char *pixels = letter_of(title[i]);
        const int stride = (int)strcspn(pixels, "|") + 1;
        for (int at = 0; pixels[at]; at++)
            if (pixels[at] == '#')
                canvas_put(&terminal->canvas, left + 2 * (at % stride), row + at / stride, 2,
                           (struct pen){named_colours[i % LOGO_COLOURS].colour},
                           theme_symbol(terminal, "██", "##"));
        left += 2 * stride;
    }
}

/* Takes as many words as fit, or as much of one as does. */
static void take_line(const struct canvas *canvas, const char **text, int columns,
                      struct text *line) {
    const char *start = *text, *end = start, *gap = NULL;
    for (int width = 0; *end && *end != '\n';) {
        char character[5] = {*end};
        for (int i = 1; i < 4 && (end[i] & 0xC0) == 0x80; i++)
            character[i] = end[i];
        gap = *end == ' ' ? end : gap;
        width += canvas_measure(canvas, character);
        if (width > columns && end > start) {
            end = gap ? gap : end;
            break;
        }
        end += strlen(character);
    }
    text_cut(line, 0);
    text_add_bytes(line, start, end - start);
    *text = end + (*end == ' ' || *end == '\n');
}

int theme_wrap(struct terminal *terminal, struct area area, struct pen pen, int skipped,
               const char *text) {
    struct text line = {0};
    int count = 0;
    for (; *text; count++) {
        take_line(&terminal->canvas, &text, area.columns, &line);
        if (count >= skipped && count - skipped < area.rows)
            canvas_put(&terminal->canvas, area.column, area.row + count - skipped, area.columns,
                       pen, text_string(&line));
    }
    text_free(&line);
    return count;
}
