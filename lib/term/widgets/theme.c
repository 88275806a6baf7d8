#include "term/widgets/theme.h"

#include <stdarg.h>
#include <string.h>

#include "base/memory.h"
#include "base/unicode.h"
#include "draw/contrast.h"

#define WHITE SCENE_COLOUR(0xFFFFFF)
#define OCEAN SCENE_COLOUR(0x005F87)
#define ORANGE SCENE_COLOUR(0xD75F00)

struct theme theme;

static struct pen pen_on(uint32_t background, uint32_t rgb, uint8_t flags) {
    return (struct pen){.foreground = colour_readable(SCENE_COLOUR(rgb), background),
                        .background = background,
                        .flags = flags};
}

/* The colours for a dark background are mid-tones, since that is also the guess for a terminal
 * that does not say. */
static struct theme theme_for(uint32_t background) {
    const bool is_dark = colour_is_dark(background);
    return (struct theme){
        .plain = {.foreground = colour_terminal_foreground(background), .background = background},
        .strong = pen_on(background, is_dark ? 0x00AFD7 : OCEAN, PEN_BOLD),
        .faint = pen_on(background, is_dark ? 0x949494 : 0x6C6C6C, 0),
        .accent = pen_on(background, is_dark ? 0xFF8700 : ORANGE, PEN_BOLD),
        .alert = pen_on(background, is_dark ? 0xFF5F5F : 0xD0202A, PEN_BOLD),
        .bar = {.foreground = OCEAN, .background = WHITE, .flags = PEN_REVERSE},
        .selected = {.foreground = ORANGE, .background = WHITE, .flags = PEN_REVERSE | PEN_BOLD}};
}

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
    struct canvas *canvas = &terminal->canvas;
    const char *ellipsis =
        canvas_measure(canvas, line) > area.columns ? theme_symbol(terminal, "…", "...") : "";
    const int used = canvas_put(canvas, area.column, area.row,
                                area.columns - canvas_measure(canvas, ellipsis), pen, line);
    return used +
           canvas_put(canvas, area.column + used, area.row, area.columns - used, pen, ellipsis);
}

void theme_centre(struct terminal *terminal, struct area area, struct pen pen, const char *text) {
    const int spare = MAX(area.columns - canvas_measure(&terminal->canvas, text), 0);
    area.column += spare / 2;
    theme_print(terminal, area, pen, "%s", text);
}

void theme_shortcuts(struct terminal *terminal, const struct shortcut *shortcuts) {
    struct area bar = {0, terminal->canvas.rows - 1, terminal->canvas.columns, 1};
    struct pen key_pen = theme.bar;
    key_pen.flags |= PEN_BOLD;
    key_pen.background = SCENE_COLOUR(0xFFD21F);
    canvas_fill(&terminal->canvas, bar, theme.bar);
    for (const struct shortcut *shortcut = shortcuts; shortcut && shortcut->name; shortcut++) {
        struct area button = bar;
        bar.column += theme_print(terminal, bar, key_pen, " %s", shortcut->name);
        if (*shortcut->action) /* otherwise it shares the next one's */
            bar.column += theme_print(terminal, bar, theme.bar, " %s ", shortcut->action);
        button.columns = bar.column - button.column;
        terminal_add_button(terminal, button, shortcut->key, -1);
    }
}

struct area theme_frame(struct terminal *terminal, const char *title, const char *subject,
                        const struct shortcut *shortcuts) {
    terminal_clear(terminal);
    theme = theme_for(terminal->background);
    const struct area whole = {0, 0, terminal->canvas.columns, terminal->canvas.rows};
    struct area top = area_row(whole, 0);
    canvas_fill(&terminal->canvas, whole, theme.plain);
    canvas_fill(&terminal->canvas, top, theme.bar);
    top.column += theme_print(terminal, top, theme.selected, " %s %s ",
                              theme_symbol(terminal, "▚▞", "[]"), title);
    top.column += theme_print(terminal, top, theme.bar, " %s", subject);
    if (top.column < whole.columns - 9)
        canvas_put(&terminal->canvas, whole.columns - 8, 0, 8, theme.bar, "Gamebox");
    theme_shortcuts(terminal, shortcuts);
    return area_inset(whole, 0, 1);
}

int theme_wrap(struct terminal *terminal, struct area area, struct pen pen, int skipped,
               const char *text) {
    struct text printable = {0};
    int count = 0;
    text_add_printable(&printable, text, strlen(text), "\n");
    for (const char *next = text_string(&printable); *next; count++) {
        const char *line = next;
        const int length = (int)unicode_wrap_line(&next, area.columns);
        if (count >= skipped && count - skipped < area.rows)
            theme_print(terminal, area_row(area, count - skipped), pen, "%.*s", length, line);
    }
    text_free(&printable);
    return count;
}

int theme_count_lines(struct terminal *terminal, int columns, const char *text) {
    return theme_wrap(terminal, (struct area){.columns = columns}, theme.plain, 0, text);
}
